import contextlib

import pytest

from tests.pages import library_of
from wikitrail.index.search.guided import guided_search, plain_search
from wikitrail.index.search.names import named_pages


def titles(results):
    return [found.page.title for found in results]


def test_a_link_leads_to_the_page_that_the_question_does_not_name(coast):
    question = "Who married the designer of Tarn Light?"
    assert titles(guided_search(coast, question, 2)) == ["Tarn Light", "Odile Varn"]
    assert "Odile Varn" not in titles(plain_search(coast, question, 2))


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        (
            "Since when has Eskmouth had a kite festival?",
            "A kite festival has been held since 1987.",
        ),
        ("When was Bo Lund elected in Eskmouth?", "Mayor: Bo Lund | Elected: 2012"),
        ("Who was the spouse of Odile Varn?", "spouse: Piet Holm"),
    ],
)
def test_sentences_rows_and_fields_come_from_anywhere_in_a_page(coast, question, sentence):
    assert guided_search(coast, question, 1)[0].sentences[1].text == sentence


def test_a_title_comes_first(coast):
    assert titles(guided_search(coast, "esk", 3))[0] == "Eskmouth"


def test_a_misspelt_title_is_found(coast):
    assert titles(guided_search(coast, "Eskmoth", 1)) == ["Eskmouth"]


def test_a_common_word_hardly_names_its_page(coast):
    named = named_pages(coast, "Where was Odile Varn born?")
    assert named["Odile Varn"] > 3 * named["Born"]


def test_a_name_inside_a_longer_name_is_passed_over(coast):
    assert list(named_pages(coast, "What rests on Holm Island?")) == ["Holm Island"]


def test_a_word_of_a_longer_name_hardly_names_its_page(coast):
    alone = named_pages(coast, "Did Holm visit?")["Holm"]
    assert named_pages(coast, "Did Piet Holm visit?")["Holm"] < alone / 4
    assert named_pages(coast, "Describe Holm.")["Holm"] == alone
    assert named_pages(coast, "Did Holm Berg visit?")["Holm"] < alone / 4


def test_a_qualifier_that_the_query_holds_chooses_among_namesakes(tmp_path):
    pages = dict.fromkeys(("Spray", "Spray (film)", "Spray (band)"), "It is well known.")
    with contextlib.closing(library_of(tmp_path, pages)) as library:
        assert titles(guided_search(library, "Who made the film Spray?", 1)) == ["Spray (film)"]
        assert titles(guided_search(library, "Who made Spray?", 1)) == ["Spray"]


@pytest.mark.parametrize("query", ["", "?!", "zzz", "the", 'title:"( AND *'])
def test_a_query_with_nothing_to_find_finds_nothing(coast, query):
    assert guided_search(coast, query, 3) == []


def test_japanese(tmp_path):
    pages = {
        "霧浜灯台": "'''霧浜灯台'''は岬の灯台である。[[早瀬灯子]]が設計した。",
        "早瀬灯子": "技師である。海を好んだ。山も歩いた。本も読んだ。出身地は青野町。",
        "灯台": "'''灯台'''は光を出す塔である。",
    }
    with contextlib.closing(library_of(tmp_path, pages, language="ja")) as library:
        results = guided_search(library, "霧浜灯台の設計者の出身地はどこですか？", 2)
    assert titles(results) == ["霧浜灯台", "早瀬灯子"]
    assert results[1].sentences[1].text == "出身地は青野町。"
