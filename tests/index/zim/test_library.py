from contextlib import closing

import pytest

from tests.index.dumps import build, opened
from tests.index.zim.conftest import PAGES
from tests.index.zim.writing import article, write_zim
from wikitrail.index.build.pipeline import build_library
from wikitrail.index.search.guided import guided_search
from wikitrail.index.shelf.libraries import open_library
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish
from wikitrail.index.text.analysis import name_key
from wikitrail.index.zim.reader import Reader
from wikitrail.index.zim.searches import Searches


@pytest.fixture(scope="module", params=["in place", "built"])
def library(request, indexed, tmp_path_factory):
    """What holds for a library built from the file must hold for the file itself."""
    path = indexed
    if request.param == "built":
        path = tmp_path_factory.mktemp("built") / "wiki"
        finish(build_library([indexed], path, jobs=1, backend="tantivy"))
    with closing(open_library(str(path))) as opened:
        yield opened


def test_a_redirect_to_a_section_is_no_article(library):
    info = library.info
    assert (info.articles, info.redirects) == (len(PAGES), 2)
    assert (info.wiki, info.language, info.dump_date) == ("Test wiki", "en", "2024-05-06")


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("Lune", "Lune"),
        ("harwick_bridge", "Harwick Bridge"),
        ("mcallister hall", "McAllister Hall"),
        ("ac/dc MOTOR", "AC/DC motor"),
        ("old span", "Harwick Bridge"),
        ("Lune estuary", "Lune"),
    ],
)
def test_pages_by_title(library, asked, title):
    page = library.page(asked)
    assert (page.title, page.text) == (title, PAGES[title])


@pytest.mark.parametrize("text", ["", " ", "Harwick", "Counter", '"', "\0", "\ud800", "x" * 5000])
def test_odd_text_is_no_title_and_no_crash(library, text):
    assert library.page(text) is None
    assert set(library.similar_titles(text, 3)) <= set(PAGES)


def test_every_title_is_found_by_its_name(library):
    keys = {name_key(title) for title in PAGES}
    prefixes = {" ".join(key.split()[:n]) for key in keys for n in range(1, 5)}
    named = library.titles_named(prefixes | {"old span", "bridge"})
    assert named.pop("lune") == ["Lune", "Lune (poem)"]
    assert named.pop("old span") == ["Harwick Bridge"]
    assert named == {name_key(t): [t] for t in PAGES if name_key(t) != "lune"}


@pytest.mark.parametrize(
    ("asked", "title"),
    [
        ("Harwik Bridge", "Harwick Bridge"),
        ("Bridge Harwick", "Harwick Bridge"),
        ("Lnue", "Lune"),
        ("mcalister hal", "McAllister Hall"),
        ("Old Spam", "Harwick Bridge"),
    ],
)
def test_near_misses(library, asked, title):
    assert library.similar_titles(asked, 1) == [title]


def test_no_word_is_required(library):
    hits = library.rank("which engineer from Ghent liked xylophones or a theatre", 5)
    assert [hit.title for hit in hits] == ["Edith O'Malley", "McAllister Hall"]
    assert hits[0].score > hits[1].score > 0


def test_a_term_is_not_stemmed_twice(library):
    terms = library.analyzer.query_terms("university river xylophone")
    assert library.page_frequencies(terms) == [2, 2, 0]


def test_guided_search_follows_a_name(library):
    found = guided_search(library, "Where did the designer of Harwick Bridge study?", 2)
    assert [each.page.title for each in found] == ["Harwick Bridge", "Edith O'Malley"]


def test_a_file_so_large_that_every_word_is_common(indexed, monkeypatch):
    for module in ("ranking", "titles"):
        monkeypatch.setattr(f"wikitrail.index.zim.{module}.COMMON_WORD_PAGES", 0)
    with closing(open_library(str(indexed))) as library:
        searches = Searches(Reader(indexed, lambda: None), library.info)
    assert searches.rank("engineer in Ghent", 1)[0].title == "Edith O'Malley"
    named = searches.titles_named({"tower", "tower of", "tower of the winds"})
    assert named == {"tower of the winds": ["Tower of the Winds"]}


def test_names_keep_their_signs_and_letters(tmp_path):
    pages = {
        "C": "C was designed by Odile Varn.",
        "C++": "C++ has classes. It was designed by Benno Tresk.",
        "Łabno": "Łabno is a town with a brick church.",
        "Łabno Brewery": "Łabno Brewery is in Łabno.",
    }
    path = write_zim(tmp_path / "wiki.zim", [(t, article(t, text)) for t, text in pages.items()])
    questions = ("Who designed C++?", "Who designed C?", "Where is Łabno?")
    with closing(open_library(str(path))) as library:
        found = [guided_search(library, question, 1)[0].page.title for question in questions]
        assert [hit.title for hit in library.rank("C++", 5)] == ["C++"]
    assert found == ["C++", "C", "Łabno"]


def test_a_damaged_file_does_not_replace_a_library(indexed, tmp_path):
    finish(build_library([indexed], tmp_path / "wiki"))
    content = indexed.read_bytes()
    (tmp_path / "bad.zim").write_bytes(content[:-4] + bytes(255 - byte for byte in content[-4:]))
    with pytest.raises(WikitrailError, match="was left as it is"):
        finish(build_library([tmp_path / "bad.zim"], tmp_path / "wiki", force=True))


def test_japanese(tmp_path, capfd):
    pages = {
        "霧のカモメ橋": "霧のカモメ橋は1932年に開通したアーチ橋である。",
        "青葉川": "青葉川は北へ流れる川である。",
        "国道9号": "国道9号は道路である。",
        "ガラス": "ガラスは透明な材料である。",
    }
    written = [(title, article(title, text)) for title, text in pages.items()]
    path = write_zim(tmp_path / "ja.zim", written, language="jpn")
    capfd.readouterr()
    with closing(open_library(str(path))) as library:
        assert library.rank("そのアーチはいつできましたか", 1)[0].title == "霧のカモメ橋"
        assert [hit.title for hit in library.rank("北", 5)] == ["青葉川"]
        keys = {name_key(title): [title] for title in pages}
        prefixes = {key[:end].strip() for key in keys for end in range(1, len(key) + 1)}
        assert library.titles_named(prefixes) == keys
        assert library.similar_titles("青葉河", 1) == ["青葉川"]
    assert capfd.readouterr() == ("", "")


def test_the_real_file_with_new_namespaces(shared_data):
    path = shared_data / "dumps/wikibooks_be_all_nopic_2017-02.zim"
    with closing(open_library(str(path))) as library:
        assert (library.info.articles, library.info.language) == (66, "be")
        page = library.page("эспэранта/суфіксы")
        assert page.revision == 2756
        assert page.url.startswith("https://be.wikibooks.org/wiki/%D0%AD")
        assert page.text.endswith("Займацца гэтым.")
        assert library.rank("халупа кляча xylophone", 1)[0].title == page.title


def test_the_real_file_with_old_namespaces_and_no_index(shared_data, tmp_path):
    path = shared_data / "dumps/wikipedia_en_ray_charles_2015-06.zim"
    info = finish(build_library([path], tmp_path / "ray", backend="tantivy")).info
    assert (info.articles, info.redirects, info.skipped) == (85, 151, 0)
    with closing(open_library(str(info.path))) as library:
        page = library.page("Baby Grand")
        assert library.page("Georgia on my Mind").title == "Georgia on My Mind"
    assert (page.url, page.revision) == ("http://en.wikipedia.org/wiki/Baby_Grand", 645108295)
    assert "\nProducer(s): Phil Ramone\n" in page.text
    assert "began in early 1986. Joel considered" in page.text
    assert page.text.endswith("Contemporary Tracks | Peak position: 3")


@pytest.mark.parametrize("backend", ["auto", "tantivy"])
def test_names_are_found_as_typed_and_namesakes_are_both_kept(tmp_path, backend):
    typed = {"Labno": "Łabno", "Aebelo": "Æbelø", "Wroclaw Glowny": "Wrocław Główny"}
    typed |= {"OHarra": "O'Harra", "Weissbach": "Weißbach", "Bronte": "Brontë"}
    pages = [(title, article(title, f"{title} is here.")) for title in [*typed.values(), "Müller"]]
    pages += [("Joe", article("Joe", f"Joe is a {job}."), f"u/{job}") for job in ("cook", "sailor")]
    source = write_zim(tmp_path / "a.zim", pages)
    build(tmp_path / "wiki", source, backend=backend)
    with opened(tmp_path / "wiki") as library:
        for name, title in typed.items():
            assert library.page(name).title == library.rank(name, 1)[0].title == title
            assert library.titles_named([name.lower()]) == {name.lower(): [title]}
        assert library.titles_named(["mueller"]) == {"mueller": ["Müller"]}
        texts = {library.page(hit.title).text for hit in library.rank("Joe", 5)}
        assert texts == {"Joe is a cook.", "Joe is a sailor."}
