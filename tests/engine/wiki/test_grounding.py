"""What counts as supported by the library."""

import contextlib

import pytest

from tests.engine.scripted import ScriptedModel, answer_to, finishing
from tests.pages import library_of
from wikitrail.engine.agent.actions import NUMBER_GRAMMAR
from wikitrail.engine.questions.ask import ask

PAGES = {
    "Orvale": "Orvale is a port. Its population is 2.5 million. It has 1,250,000 trees.",
    "Ulse": "Ulse is not a planet.",
    "Ferry 8": "Ferry 8 was a ship. It was towed home.",
    "Ferry 11": "Ferry 11 was a ship. The Marta towed the ferry home after the storm.",
    "Night, or the Dark Sea": "Night, or the Dark Sea is a novel written by Ada Loxley.",
    "Pell Bridge": "Pell Bridge opened on 3 March 1952. Its owner is [[Arn (company)|Arn]].",
    "Arn (company)": "Arn is a company, and the owner of bridges.",
    "Lakes": "The largest of the Lakes lies in 東京都.",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with contextlib.closing(library_of(tmp_path_factory.mktemp("pages"), PAGES)) as library:
        yield library


@pytest.mark.parametrize(
    ("question", "supported", "unsupported"),
    [
        ("What is the population of Orvale?", "2.5 million", "5 million"),
        ("How many trees has Orvale?", "1,250,000", "250,000"),
        ("Where does the largest of the Lakes lie?", "東京都", "京都"),
        ("How large is the population of Orvale?", "2.5 million", "port"),
        ("Is Ulse a planet?", "no", "yes"),
        ("Is Orvale a port?", "yes", "no"),
        ("Who wrote Night, or the Dark Sea?", "Ada Loxley", "Night"),
    ],
)
def test_a_near_miss_is_not_grounded(library, question, supported, unsupported):
    assert answer_to(question, library, "Hm.", *finishing(supported)).grounded
    assert not answer_to(question, library, "Hm.", *finishing(unsupported, 2)).grounded


def test_a_sentence_about_another_subject_supports_nothing(library):
    replies = ["Hm.", "Search[Ferry 11]", "Hm.", *finishing("Marta", 2)]
    assert not answer_to("What towed Ferry 8 home after the storm?", library, *replies).grounded
    assert answer_to("What towed Ferry 11 home after the storm?", library, *replies).grounded


def test_an_answer_that_no_sentence_holds_is_from_memory(library):
    assert answer_to("Who founded Orvale?", library, "Hm.", *finishing("Bo Lund")).from_memory


def test_a_page_beside_the_point_is_not_shown(library):
    answer = answer_to("Was Ferry 8 a ship?", library, "Hm.", "Finish[yes]")
    assert {citation.title for citation in answer.steps[1].evidence} == {"Ferry 8"}


def test_a_yes_or_no_question_is_answered_so(library):
    replies = ["Hm.", "Finish[Marta]", ("Finish[yes]", 0.3)]
    assert answer_to("Is Orvale a port?", library, *replies).text == "yes"


def test_a_question_for_a_number_is_asked_again_for_one(library):
    model = ScriptedModel("Hm.", *["Finish[Marta]"] * 2, ("Finish[1,250,000]", 0.2))
    *_, answer = ask("How many trees has Orvale?", library, model)
    assert (answer.text, model.requests[-1].grammar) == ("1,250,000", NUMBER_GRAMMAR)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When did Pell Bridge open?", "3 March 1952"),
        ("What year did Pell Bridge open?", "1952"),
        ("How many crossed Pell Bridge when it opened?", "1952"),
    ],
)
def test_a_date_is_given_whole_if_one_is_asked_for(library, question, expected):
    ranked = [("Finish[1952]", 0.5), ("Finish[3 March 1952]", 0.1), ("Finish[4 March 1952]", 0.2)]
    assert answer_to(question, library, "Hm.", "Finish[1952]", ranked).text == expected


def test_a_title_as_an_answer_loses_its_qualifier(library):
    question = "Which company is the owner of Pell Bridge?"
    answer = answer_to(question, library, "Hm.", *finishing("Arn (company)"))
    assert (answer.text, answer.grounded) == ("Arn", True)


def test_what_a_certain_model_works_out_stands_though_no_sentence_states_it(library):
    replies = ["Hm.", ("Finish[48]", 0.99), ("Finish[1952]", 0.5)]
    answer = answer_to("How many years before 2000 did Pell Bridge open?", library, *replies)
    assert (answer.text, answer.grounded) == ("48", False)
