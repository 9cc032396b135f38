"""Questions that cross more pages than one Search shows."""

import contextlib

import pytest

from tests.engine.scripted import ScriptedModel, answer_to, finishing, texts
from tests.pages import library_of
from wikitrail.engine.questions.ask import ask
from wikitrail.index.search.chain import chain_from
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.query import Query

PAGES = {
    "Gull": "Gull is a ferry. It was repaired by [[Kest Works|Kest]] and built by [[Norrin]].",
    "Kest Works": "Kest Works is a shipyard. Its founder was [[Ada Roe]].",
    "Norrin": "Norrin is a shipyard in [[Ulm]]. Its founder was [[Bo Lund]].",
    "Ada Roe": "Ada Roe was a smith. She was born in [[Ulm]].",
    "Bo Lund": "Bo Lund was a smith. He died in [[Ulm]]. He was born in [[Tarby]].",
    "Ulm": "Ulm is a town. Its mayor is Cy Penn.",
    "Tarby": "Tarby is a town. Its mayor is Di Voss. The town is twinned with [[Ulm]].",
}
QUESTION = (
    "Who is the mayor of the town where the founder of the shipyard that built Gull was born?"
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with contextlib.closing(library_of(tmp_path_factory.mktemp("hops"), PAGES)) as library:
        yield library


@pytest.mark.parametrize(
    ("question", "pages"),
    [
        (QUESTION, ["Gull", "Norrin", "Bo Lund", "Tarby"]),
        (
            "Where was the founder of the yard that repaired Gull born?",
            ["Gull", "Kest Works", "Ada Roe"],
        ),
        ("Who built Gull?", ["Gull"]),
    ],
)
def test_a_chain_takes_the_link_beside_the_questions_words(library, question, pages):
    chain = chain_from(library, Query(library, question), guided_search(library, "Gull", 1)[0])
    assert [hop.found.page.title for hop in chain] == pages


def test_the_engine_reads_on_when_the_model_stops_midway(library):
    model = ScriptedModel("a", "Finish[Tarby]", "b", *finishing("Di Voss"))
    *_, answer = ask(QUESTION, library, model)
    assert [(s.text, s.by) for s in answer.steps if s.kind == "action"][1:] == [
        ("Finish[Tarby]", "model"),
        ("Search[Tarby]", "engine"),
        ("Finish[Di Voss]", "model"),
    ]
    assert (answer.text, answer.grounded) == ("Di Voss", True)
    assert [c.title for c in answer.citations] == ["Gull", "Norrin", "Bo Lund", "Tarby"]
    assert "Finish[Tarby]" not in repr(model.requests[-1].messages)


def test_a_model_that_searches_on_by_itself_is_left_alone(library):
    answer = answer_to(QUESTION, library, "a", "Search[Tarby]", "b", *finishing("Di Voss", 2))
    assert texts(answer, "action")[1:] == ["Search[Tarby]", "Finish[Di Voss]"]
    assert answer.grounded


@pytest.mark.parametrize("max_turns", [1, 5])
@pytest.mark.parametrize("midway", ["Tarby", "Bo Lund"])
def test_an_answer_that_stops_midway_is_not_grounded(library, midway, max_turns):
    replies = ["a", f"Finish[{midway}]"] * min(max_turns, 2) + [f"Finish[{midway}]"]
    answer = answer_to(QUESTION, library, *replies, max_turns=max_turns)
    assert (answer.text, answer.grounded) == (midway, False)


def test_a_page_on_the_way_does_not_displace_the_answer(library):
    replies = ["a", "Search[Tarby]", "b", ("Finish[Di Voss]", 0.9), *[("Finish[Tarby]", 0.6)] * 2]
    assert answer_to(QUESTION, library, *replies).text == "Di Voss"
