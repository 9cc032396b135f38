import contextlib

import pytest

from tests.pages import library_of
from wikitrail.index.search.excerpt import excerpt
from wikitrail.index.search.places import place_field
from wikitrail.index.search.query import Query

LIBRARIES = {
    "en": {
        "Odile Varn": (
            "{{Infobox person|birth_name=Odile Roe|birth_date=1850|birth_place=Eskmouth"
            "|death_date=1931|death_place=Ulm}}\n"
            "'''Odile Varn''' (born Roe) was an engineer. She designed Tarn Light. "
            "Born poor, she died rich. Her son was born in 1880, and died young. "
            "A daughter was born later. Her father died before she was born."
        ),
        "Tarn Light": "'''Tarn Light''' is a lighthouse by [[Odile Varn]].",
    },
    "ja": {
        "早瀬灯子": (
            "{{Infobox 人物|生年=1850年|生地=青野町|没年=1931年|死没地=霧浜市}}\n"
            "'''早瀬灯子'''は技師である。貧しい家に生まれた。母は早くに亡くなった。"
            "弟が生まれた年に、父も亡くなった。妹も生まれてすぐ亡くなった。"
        )
    },
}


@pytest.fixture(scope="module")
def person(tmp_path_factory):
    """By language, a library and its first page."""
    with pytest.MonkeyPatch.context() as patch, contextlib.ExitStack() as opened:
        patch.setenv("WIKITRAIL_HOME", str(tmp_path_factory.mktemp("home")))
        people = {}
        for language, pages in LIBRARIES.items():
            library = library_of(tmp_path_factory.mktemp(language), pages, language=language)
            opened.callback(library.close)
            people[language] = library, library.page(next(iter(pages)))
        yield people


@pytest.fixture
def second_sentence(person):
    def find(language, question, search=None):
        library, page = person[language]
        asked = Query(library, question)
        query = Query(library, f"{search} {question}") if search else asked
        found = excerpt(page, query, language, asked)
        assert len(set(found.sentences)) == len(found.sentences) <= 4
        return found.sentences[1].text

    return find


@pytest.mark.parametrize(
    ("language", "question", "field"),
    [
        ("en", "Where was Odile Varn born?", "birth place: Eskmouth"),
        ("en", "In which German city did the engineer Varn die?", "death place: Ulm"),
        ("en", "What was Odile Varn's place of death?", "death place: Ulm"),
        ("en", "Where was the designer of Tarn Light born?", "birth place: Eskmouth"),
        ("ja", "早瀬灯子はどこで生まれましたか？", "生地: 青野町"),
        ("ja", "早瀬灯子の出身地は？", "生地: 青野町"),
        ("ja", "早瀬灯子はどこで亡くなりましたか？", "死没地: 霧浜市"),
    ],
)
def test_the_place_that_is_asked_for_comes_first(second_sentence, language, question, field):
    assert second_sentence(language, question) == field


def test_so_it_does_on_a_page_that_the_model_searched_for(second_sentence):
    question = "Where did the designer of Tarn Light die?"
    assert second_sentence("en", question, search="Odile Varn") == "death place: Ulm"


@pytest.mark.parametrize(
    ("language", "question", "wanted"),
    [
        ("en", "Where was Odile Varn's daughter born?", "daughter"),
        ("en", "Where did the father of Odile Varn die?", "father"),
        ("ja", "早瀬灯子の母はどこで亡くなりましたか？", "母"),
    ],
)
def test_her_own_place_is_not_put_first_for_anothers(second_sentence, language, question, wanted):
    assert wanted in second_sentence(language, question)


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "Where did Piet Holm die?"),
        ("en", "What was Piet Holm's place of death?"),
        ("en", "What is the birthplace of Piet Holm?"),
        ("ja", "青木海人の出身地はどこでしたか？"),
        ("ja", "青木海人はどこで亡くなりましたか？"),
    ],
)
def test_nor_for_someone_whom_the_question_names(person, language, question):
    library, page = person[language]
    assert place_field(page, Query(library, question), [], language) == []


def test_a_places_field_meets_the_kind_of_place_but_not_what_is_said_of_it(person):
    library, _ = person["en"]
    query = Query(library, "In which German town did she die?")
    assert query.terms_in("death place: Ulm") == {"die", "town"}
    assert query.terms_in("Her death took place in Ulm.") == {"die"}
    assert Query(library, "Who founded the town?").terms_in("birth place: Ulm") == set()
