import pytest

from tests.engine.scripted import answer_to, finishing
from tests.pages import library_of
from wikitrail.engine.questions.follow_up import standing_alone

FIRST = "Who designed Tarn Light?"


@pytest.fixture
def understood(coast):
    before = answer_to(FIRST, coast, "Varn did.", *finishing("Odile Varn"))
    return lambda question: standing_alone(question, before, coast)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("and where was she born?", "Where was Odile Varn born?"),
        ("Who was her husband?", "Who was Odile Varn's husband?"),
        ("How tall is it?", "How tall is Tarn Light?"),
        ("Who lives there?", "Who lives in Tarn Light?"),
        ("How old is the lighthouse?", "How old is Tarn Light?"),
        ("Did she live in Eskmouth?", "Did Odile Varn live in Eskmouth?"),
        ("What about Holm Island?", "Who designed Holm Island?"),
        ("And Eskmouth?", "Who designed Eskmouth?"),
    ],
)
def test_a_follow_up_stands_alone(understood, typed, meant):
    assert understood(typed) == meant


@pytest.mark.parametrize(
    "question",
    [
        "Where was Bo Lund when he died?",
        "Is there a kite festival?",
        "So what is a seal?",
        "How far is it from Ulm to Rome?",
        "Is it true that seals swim?",
        "How long does it take to sail?",
        "What is the largest lighthouse?",
        "Has there been a war?",
        "Who invented the kite and where was she born?",
        "Where was he born?",
    ],
)
def test_a_new_question_is_left_alone(understood, question):
    assert understood(question) == question


def test_japanese_leaves_out_or_points_to_what_is_known(tmp_path):
    pages = {
        "白瀬橋": "白瀬橋は橋である。[[森川文]]が設計した。",
        "森川文": "森川文は技師。青野町生まれ。",
    }
    library, first = library_of(tmp_path, pages, language="ja"), "白瀬橋を設計したのは誰？"
    before = answer_to(first, library, "森川文。", *finishing("森川文"))
    typed = ["彼はどこで生まれた？", "では、出身地は？", "富士山の高さは？"]
    meant = ["森川文はどこで生まれた？", "森川文の出身地は？", "富士山の高さは？"]
    assert [standing_alone(question, before, library) for question in typed] == meant
    library.close()
