"""Verdicts by the real ranker and entailer."""

import contextlib

import pytest

from tests.engine.scripted import ScriptedModel, texts
from tests.pages import library_of
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.claims.check import check
from wikitrail.engine.claims.judging.correcting import pointed_out
from wikitrail.engine.claims.verdict import Correction
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.prompts import load_prompts
from wikitrail.index.system.jobs import finish

PAGES = {
    "Bo Lund": "Bo Lund (12 May 1850 – 3 April 1920) was a Swedish physician. "
    "He was born in Uppsala. He was mayor of Tarby from 1891 to 1895.",
    "Arn River": "The Arn River is 480 km long. It flows into Lake Tor.",
    "Tarby Mill": "Tarby Mill is open to the public. Tarby Mill is closed to the public.",
    "Ida Moss": "Ida Moss is a painter. She married Carl Roos. The couple moved to Lyon in 1970.",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with contextlib.closing(library_of(tmp_path_factory.mktemp("judging"), PAGES)) as built:
        yield built


@pytest.fixture
def verdict_on(library, readers):
    """Unless told otherwise, the chat model believes every claim."""

    def run(claim, **model):
        model = ScriptedModel(*["So it seems.", "Finish[true]"] * 2, **model)
        return list(check(claim, library, model, readers))[-1]

    return run


@pytest.mark.parametrize(
    "claim",
    [
        "Bo Lund was a doctor.",
        "Bo Lund was not born in Oslo.",
        "Bo Lund was mayor of Tarby in 1893.",
        "Bo Lund was mayor of Tarby in 1891–95.",
        "The Arn River is more than 400 km long.",
        "Bo Lund was born in Uppsala and served as mayor of Tarby.",
    ],
)
def test_a_true_claim_in_other_words_is_supported(verdict_on, claim):
    answer = verdict_on(claim)
    assert (answer.text, answer.correction, answer.disputed) == ("SUPPORTS", None, False)


@pytest.mark.parametrize(
    ("claim", "wrong", "right"),
    [
        ("Bo Lund was born in Oslo.", "Oslo", "Uppsala"),
        ("The Arn River is 480 miles long.", "480 miles", "480 km"),
        ("The Arn River is less than 400 km long.", "less than 400 km", "480 km"),
        ("Bo Lund was born on 2 May 1850.", "2 May 1850", "12 May 1850"),
        ("Bo Lund was born in 1860.", "1860", "1850"),
        ("Bo Lund died at the age of 75.", "75", "69"),
        ("Bo Lund was mayor of Tarby for nine years.", "nine years", "4 years"),
        ("Bo Lund was a physician, and he was born in Oslo.", "Oslo", "Uppsala"),
    ],
)
def test_a_refuted_claim_is_corrected(verdict_on, claim, wrong, right):
    answer = verdict_on(claim)
    assert (answer.text, answer.correction) == ("REFUTES", Correction(wrong, right))


@pytest.mark.parametrize(
    ("claim", "total"),
    [
        ("The Arn River is about 300 miles long.", "480 km = 298.3 miles"),
        ("Bo Lund died at the age of 69.", "3 April 1920 − 12 May 1850 = 69 years"),
        ("Bo Lund was mayor of Tarby for four years.", "1895 − 1891 = 4 years"),
    ],
)
def test_the_trail_shows_the_sum(verdict_on, claim, total):
    answer = verdict_on(claim)
    assert answer.text == "SUPPORTS"
    assert total in texts(answer, "observation")[-1]


@pytest.mark.parametrize(
    "claim",
    [
        "Bo Lund owned 40 horses.",
        "Eva Stark was born in Uppsala.",
        "Eva Stark moved to Lyon in 1970.",
        "Bo Lund was born in Uppsala and played the cello well.",
    ],
)
def test_what_is_said_of_nobody_or_of_others_stays_undecided(verdict_on, claim):
    assert verdict_on(claim).text == "NOT ENOUGH INFO"


def test_both_of_two_passages_that_disagree_are_cited(verdict_on):
    answer = verdict_on("Tarby Mill is open to the public.")
    assert (answer.text, answer.disputed) == ("NOT ENOUGH INFO", True)
    assert {c.quote.split()[3] for c in answer.citations} == {"open", "closed"}


@pytest.mark.parametrize(
    ("language", "claim", "passage"),
    [
        ("en", 'The "Arn" is a [small] lake.', "The Arn is a river, 480 km long."),
        ("ja", "西野館は図書館だ。", "西野館は1974年開館の美術館。"),
    ],
)
def test_a_real_model_can_only_copy_a_correction(small_model, language, claim, passage):
    script = load_prompts(language, "claims").scripts["correct"]
    with contextlib.closing(LlamaModel(small_model, 1)) as model:
        trail = Trail(model)
        correction = finish(pointed_out(claim, passage, script, trail))
    assert trail.usage.generated_tokens
    assert correction is None or (correction.wrong in claim and correction.right in passage)
