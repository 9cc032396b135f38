import html
import math
import random
import re

import pytest

from tests.index.dumps import build, dump, invented_words, lines, opened, page, redirect, saved
from wikitrail.index.text.page import Link
from wikitrail.index.titles import sorting

ENGLISH = dump(
    page("Pear", "Pears grow on [[tree]]s.\n== Uses ==\nPeople are baking pears.", number=5),
    page("Apple", "{{Infobox fruit\n| origin = Asia\n}}\nApples grow on trees, as pears do."),
    page("Café Müller", "A dance by Pina Bausch."),
    page("Mercury", "A name.\n{{disambiguation}}"),
    page("Mercury (element)", "A metal."),
    page("Mercury (planet)", "The planet that is nearest to the Sun."),
    page("RAM", "Memory."),
    page("Ram", "A sheep."),
    page("AC/DC & friends?", "A band."),
    page("Twin one", "Quince."),
    page("Twin two", "Quince."),
    page("Blank", ""),
    page("Seven Brief Lessons on Physics", "A book."),
    redirect("Pyrus", "Pear", "#Uses"),
    redirect("Perry fruit", "Pyrus"),
    redirect("Quicksilver", "Mercury (element)"),
    redirect("APPLE", "Gone"),
    redirect("Loop", "Pool"),
    redirect("Pool", "Loop"),
)
JAPANESE = dump(
    page("東京都", "日本の首都である。人口が最も多い。"),
    page("京都市", "古い都で、寺が多い。"),
    page("ネコ", "猫は小さな動物で、ペットとして飼われる。ＤＮＡも調べられた。"),
    language="ja",
)


def library_of(content, backend, tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(folder / "home"))
        build(folder / "library", saved(folder / "dump", content), backend=backend)
        return opened(folder / "library")


@pytest.fixture(scope="module", params=["whoosh", "tantivy"])
def english(request, tmp_path_factory):
    with library_of(ENGLISH, request.param, tmp_path_factory) as library:
        assert library.info.backend == request.param
        yield library


@pytest.fixture(scope="module", params=["whoosh", "tantivy"])
def japanese(request, tmp_path_factory):
    with library_of(JAPANESE, request.param, tmp_path_factory) as library:
        yield library


def ranked(library, query, limit=5):
    return [hit.title for hit in library.rank(query, limit)]


def test_a_page_comes_back_with_its_structure_and_origin(english):
    pear = english.page("Pear")
    assert pear.text == "Pears grow on trees.\nUses\nPeople are baking pears."
    assert [block.kind for block in pear.blocks] == ["paragraph", "heading", "paragraph"]
    assert (pear.blocks[0].links, pear.blocks[1].level) == ((Link(14, 19, "tree"),), 2)
    assert (pear.page_id, pear.revision, pear.timestamp) == (5, 5, "2020-01-02T03:04:05Z")
    assert [cell for block in english.page("Apple").blocks for cell in block.cells] == [
        ("origin", "Asia")
    ]
    assert english.page("Mercury").is_disambiguation and not pear.is_disambiguation
    assert english.page("Blank").blocks == ()
    url = english.page("AC/DC & friends?").url
    assert url == "https://orchard.example/wiki/AC/DC_%26_friends%3F"


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("RAM", "RAM"),
        ("Ram", "Ram"),
        ("ram", "Ram"),
        ("CAFÉ  MÜLLER ", "Café Müller"),
        ("Cafe\u0301 Mu\u0308ller", "Café Müller"),
        ("mercury_(PLANET)", "Mercury (planet)"),
        ("perry fruit", "Pear"),
        ("APPLE", "Apple"),
        ("Loop", None),
        ("Mercury (god)", None),
        ("", None),
        ("\0\ud800'", None),
    ],
)
def test_titles_are_found_exactly_then_in_any_case(english, asked, found):
    page = english.page(asked)
    assert (page and page.title) == found


def test_names_lead_to_articles_with_the_unqualified_first(english):
    assert english.titles_named(["mercury", "quicksilver", "cafe muller", "loop", "venus"]) == {
        "mercury": ["Mercury", "Mercury (planet)", "Mercury (element)"],
        "quicksilver": ["Mercury (element)"],
        "cafe muller": ["Café Müller"],
    }


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("Sveen Brief Lesons on Physics", "Seven Brief Lessons on Physics"),
        ("Brief Lessons", "Seven Brief Lessons on Physics"),
        ("Physics: Seven Brief Lessons", "Seven Brief Lessons on Physics"),
        ("Mercury planet", "Mercury (planet)"),
        ("Mercury (the element)", "Mercury (element)"),
        ("Kuicksilver", "Mercury (element)"),
        ("Cafe Muller", "Café Müller"),
        ("Bausch", "Café Müller"),
    ],
)
def test_a_near_miss_finds_its_article_first(english, asked, found):
    assert english.similar_titles(asked, 5)[0] == found


def test_nothing_is_similar_to_nonsense(english):
    assert english.similar_titles("zzzzqqqq", 5) == english.similar_titles(" ", 5) == []


def test_ranking_stems_folds_and_requires_no_word(english):
    assert ranked(english, "pear") == ["Pear", "Apple"]
    assert ranked(english, "who baked an unheard-of thing?") == ["Pear"]
    assert ranked(english, "MULLER") == ["Café Müller"]
    assert ranked(english, 'text:(sheep AND "') == ["Ram"]
    assert ranked(english, "quince", limit=1) == ["Twin one"]
    assert ranked(english, "the") == ranked(english, "") == ranked(english, "pear", limit=0) == []


def test_scores_are_bm25_over_title_and_text(english):
    titles = re.findall("<title>(.*)</title>", html.unescape(ENGLISH.decode()))[:13]
    lengths = [len(english.analyzer.terms(f"{t} {english.page(t).text}")) for t in titles]
    # "sheep" is once in one page of 13, and that page has 2 terms.
    rarity = math.log(1 + 12.5 / 1.5)
    weight = 2.2 / (1 + 1.2 * (0.25 + 0.75 * 2 / (sum(lengths) / 13)))
    assert english.rank("sheep", 1)[0].score == pytest.approx(rarity * weight, abs=0.001)
    assert english.page_frequencies(["tree", "sheep", "absent"]) == [2, 1, 0]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("日本の首都はどこですか", "東京都"),
        ("京都の寺", "京都市"),
        ("猫", "ネコ"),
        ("ねこ", "ネコ"),
        ("ﾍﾟｯﾄ", "ネコ"),
        ("dna", "ネコ"),
    ],
)
def test_japanese_is_searchable(japanese, query, first):
    assert ranked(japanese, query)[0] == first


def test_japanese_titles_fold_and_nearly_match(japanese):
    assert japanese.page("ﾈｺ").title == japanese.page("ねこ").title == "ネコ"
    assert japanese.similar_titles("東京", 5)[0] == "東京都"


def test_any_single_slip_is_found_in_a_crowd_of_titles_that_begin_and_end_alike(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sorting, "_RUN_LENGTH", 400)
    words = list(dict.fromkeys(invented_words(3000)))
    # Redirects, so that full-text search cannot help.
    titles = {f"List of {word} in the north": f"Article {n}" for n, word in enumerate(words)}
    content = lines(
        *({"title": article, "text": "Text."} for article in titles.values()),
        *({"title": title, "redirect": article} for title, article in titles.items()),
    )
    report = build(tmp_path / "library", saved(tmp_path / "pages", content))
    assert (report.info.articles, report.info.redirects) == (len(titles), len(titles))
    chance = random.Random(5)
    with opened(tmp_path / "library") as library:
        assert all(library.page(title).title == article for title, article in titles.items())
        for title in chance.sample([title for title in titles if len(title) > 26], 100):
            at = chance.randrange(len(title) - 1)
            before, first, second, after = title[:at], title[at], title[at + 1], title[at + 2 :]
            slip = chance.choice([second, second + first, "x" + second, first + "x" + second])
            assert titles[title] in library.similar_titles(before + slip + after, 5)
