import contextlib
from typing import get_args

import pytest

from tests.engine.scripted import ScriptedModel, texts
from tests.pages import library_of
from wikitrail.engine.agent.steps import Calibrating
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.check import check
from wikitrail.engine.claims.verdict import VERDICTS
from wikitrail.engine.claims.weighing.known import known_of


def verdict_on(claim, library, *replies, strategy="react", **model):
    model = ScriptedModel(*(replies or ("So it seems.", "Finish[true]")), **model)
    return list(check(claim, library, model, strategy=strategy, samples=3))[-1]


def test_a_supported_claim_cites_its_sentence(coast):
    answer = verdict_on("Odile Varn was born in Eskmouth.", coast)
    assert (answer.text, answer.grounded, answer.from_memory) == ("SUPPORTS", True, False)
    assert [c.quote for c in answer.citations] == ["She was born in Eskmouth."]
    assert answer.confidence > 0.8
    assert [(s.text, s.by) for s in answer.steps if s.kind == "action"][1:] == [
        ("Finish[true]", "model"),
        ("Finish[SUPPORTS]", "engine"),
    ]


def test_a_wrong_year_is_never_supported_however_sure_the_model(coast):
    answer = verdict_on("Eskmouth has held a kite festival since 1978.", coast)
    assert answer.text != "SUPPORTS"
    assert "1987" in " ".join(c.quote for c in answer.citations)
    assert "differs" in texts(answer, "observation")[-1]


def test_a_refutation_cites_the_sentence_with_the_true_value(tmp_path):
    pages = {"Bo Lund": "Bo Lund was a mayor. His dog died in 1906. He died in 1934."}
    with contextlib.closing(library_of(tmp_path, pages)) as library:
        replies = ("It was 1934.", "Finish[false]")
        answer = verdict_on("Bo Lund died in 1943.", library, *replies, belief="REFUTES")
    assert (answer.text, [c.quote for c in answer.citations]) == ("REFUTES", ["He died in 1934."])


def test_a_negated_claim_is_refuted_only_where_the_page_speaks_of_it(coast):
    refuted = verdict_on("Odile Varn was not an engineer.", coast, belief="REFUTES")
    undecided = verdict_on("Odile Varn never swam.", coast, belief="NOT ENOUGH INFO")
    assert (refuted.text, refuted.grounded) == ("REFUTES", True)
    assert (undecided.text, undecided.grounded) == ("NOT ENOUGH INFO", False)


@pytest.mark.parametrize("belief", VERDICTS[:2])
@pytest.mark.parametrize("claim", ["Zed Quill was born in Eskmouth.", "Qwzx plork."])
def test_what_the_model_only_remembers_decides_nothing(coast, claim, belief):
    answer = verdict_on(claim, coast, belief=belief)
    assert (answer.text, answer.grounded) == ("NOT ENOUGH INFO", False)


def test_the_model_may_search_on(coast):
    replies = ["Who?", "Search[Holm Island]", "Yes.", "Finish[true]"]
    answer = verdict_on("Odile Varn was an engineer.", coast, *replies)
    assert "Holm Island is a rock" in texts(answer, "observation")[1]


@pytest.mark.parametrize("lean", [(6, 0, 0), (0, 6, 0), (0, 0, 6)])
@pytest.mark.parametrize("strategy", ["react", "standard"])
def test_a_lean_that_outweighs_the_evidence_is_corrected(coast, lean, strategy):
    claim = "Odile Varn was a builder of bridges."
    for belief in VERDICTS:
        leaning = verdict_on(claim, coast, belief=belief, lean=lean, strategy=strategy)
        assert leaning.text == belief


def test_a_model_is_calibrated_once_even_across_an_interruption(coast, home):
    claim, known = "Odile Varn was an engineer.", len(known_of("en").with_passages)
    run = check(claim, coast, ScriptedModel("So.", "Finish[true]"))
    next(event for event in run if event == Calibrating(5, known))
    run.close()
    for due in (known - 5, 0):
        events = list(check(claim, coast, ScriptedModel("So.", "Finish[true]")))
        assert sum(isinstance(event, Calibrating) for event in events) == due
    assert len(list((home / "cache" / "calibrations").iterdir())) == 1


@pytest.mark.parametrize("strategy", get_args(StrategyName))
def test_every_strategy_cites_or_says_that_it_remembered(coast, strategy):
    if strategy.startswith("cot-sc"):
        replies = ["So.\nAction: Finish[true]"] * 2
    else:
        replies = ["So."] * (strategy not in ("act", "rag", "standard")) + ["Finish[true]"]
    answer = verdict_on("Odile Varn was an engineer.", coast, *replies, strategy=strategy)
    searches = strategy in ("react", "rag", "react+cot-sc")
    assert (answer.text, answer.grounded, answer.from_memory) == (
        "SUPPORTS",
        searches,
        not searches,
    )
    assert bool(answer.citations) == searches
    assert 0 < answer.confidence <= 1


def test_the_papers_loop_stops_after_five_steps(coast):
    answer = verdict_on("Holm is far.", coast, *["Search[Holm]"] * 5, strategy="act")
    assert (answer.text, answer.ending) == ("NOT ENOUGH INFO", "step_limit")
    assert len(texts(answer, "observation")) == 5
