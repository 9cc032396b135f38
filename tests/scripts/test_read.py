import json

from tests.desktop.driving import build
from wikitrail.engine.user.settings import Settings, load_settings, save_settings
from wikitrail.index.shelf.libraries import library_path


def test_search(wikitrail):
    done = wikitrail("search", "river in the city where Marie Curie was born", "-k", 2, "--json")
    results = json.loads(done.stdout)["results"]
    assert {result["title"] for result in results} == {"Marie Curie", "Warsaw"}
    assert any("Vistula" in result["snippet"] for result in results)


def test_search_takes_a_title_of_signs(wikitrail):
    build(library_path("signs"), {"&": "An album.", "Tea": "Tea is a drink."})
    done = wikitrail("search", "&", "--library", "signs", "--json")
    assert json.loads(done.stdout)["results"][0]["title"] == "&"
    assert "The query is empty" in wikitrail("search", " ", "--library", "signs").stderr


def test_search_takes_a_file(wikitrail, tmp_path):
    file = tmp_path / "queries"
    file.write_text('{"id": 5, "question": "富士山の噴火"}\n{"id": 6}\n', encoding="utf-8")
    done = wikitrail("search", "--file", file, "--library", "sample-ja", "--plain", "--json")
    good, bad = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, good["id"], good["results"][0]["title"]) == (3, 5, "富士山")
    assert set(bad) == {"id", "error"}


def test_page_and_lookup(wikitrail):
    page = json.loads(wikitrail("page", "carlo rovelli", "--lookup", "2000", "--json").stdout)
    assert page["title"] == "Carlo Rovelli"
    assert page["matches"]
    assert all("2000" in match and match in page["text"] for match in page["matches"])
    printed = wikitrail("page", "Carlo Rovelli", "--lookup", "2000").stdout
    assert printed.startswith(f"(Result 1 / {len(page['matches'])}) ")


def test_a_missing_page_is_told_with_similar_titles(wikitrail):
    done = wikitrail("page", "Karlo Roveli")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Similar titles: Carlo Rovelli" in done.stderr


def test_removing_the_chosen_library_goes_back_to_the_sample(wikitrail):
    build(library_path("tea"), {"Tea": "Tea is a drink."})
    save_settings(Settings("tea", private=True))
    assert wikitrail("libraries", "remove", "tea").returncode == 0
    assert load_settings() == Settings(private=True)
