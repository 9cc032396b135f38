"""Which answer is best founded, and whether the library confirms it.

The weights and thresholds were chosen on HotpotQA's tuning questions.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wikitrail.engine.agent.actions import FINISH, Action
from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.wiki.citations import Evidence, Support
from wikitrail.engine.wiki.form import Form
from wikitrail.index.search.names import names

# A model this sure of where its reasoning led is not second-guessed. Large ones mostly are.
_CERTAIN = 0.93
# A small model's thought often leads it astray, so what it answers without one counts for more.
_REASONED_WEIGHT = 0.55
_DIRECT_WEIGHT = 0.85
_LEAST_PROBABILITY = 0.02
_MISFIT = 0.01
_ECHO = 0.15
_UNFOUNDED = 0.12

_LEAST_CONFIDENCE = 0.34
_LEAST_FOR_YES_OR_NO = 0.6
_LEAST_COVERAGE = 0.6
_LEAST_FIT = 0.35


class Candidate(NamedTuple):
    """An answer, and the probability that the model gave it."""

    answer: str
    probability: float


class Judgement(NamedTuple):
    """`merit` only compares answers to one question."""

    answer: str
    merit: float
    grounded: bool
    from_memory: bool
    citations: tuple[Citation, ...]


class Judge:
    def __init__(self, question: str, evidence: Evidence, prompts: Prompts) -> None:
        self.form = Form(question, prompts)
        self._question = question
        self._evidence = evidence
        self._negation = re.compile(prompts.negation, re.IGNORECASE)

    def stands(self, reasoned: Candidate) -> bool:
        """Whether the answer needs no other beside it. Asked directly, small models say no."""
        answer, probability = reasoned
        is_sure = probability >= _CERTAIN or self.form.is_yes_or_no(answer)
        return is_sure and self.form.suits(answer)

    def best(self, reasoned: Candidate, readings: Sequence[Sequence[Candidate]] = ()) -> Judgement:
        """Of the answer that followed a thought, and the likeliest of each reading without one."""
        spellings = self._spellings([reasoned, *(c for r in readings for c in r)])
        pools = [_pooled(reading, spellings) for reading in readings]
        direct = {a: max(other.get(a, 0.0) for other in pools) for pool in pools for a in pool}
        thought = _pooled([reasoned], spellings)
        direct = direct or thought
        judgements = (
            self._weigh(answer, thought.get(answer, 0.0), direct.get(answer, 0.0))
            for answer in thought | direct
        )
        return max(judgements, key=lambda judgement: judgement.merit)

    def _spellings(self, candidates: Sequence[Candidate]) -> dict[str, str]:
        """One spelling for answers that are the same, and for a date the fullest one stated."""
        first: dict[object, str] = {}
        spellings = {}
        for answer, _ in candidates:
            plain = self.form.trimmed(self._evidence.called(answer))
            spellings[answer] = first.setdefault(Action(FINISH, plain).key, plain)
        if self.form.wants_date:
            dates = [a for a in first.values() if self.form.is_date(a) and self._evidence.states(a)]
            for answer, plain in spellings.items():
                fuller = (date for date in dates if names(date, plain))
                spellings[answer] = max(fuller, key=len, default=plain)
        return spellings

    def _weigh(self, answer: str, reasoned: float, direct: float) -> Judgement:
        is_verdict, is_option = self.form.is_yes_or_no(answer), self.form.is_option(answer)
        support = self._evidence.support(answer, is_quoted=not (is_verdict or is_option))
        if is_verdict:
            is_stated = True
            fits = reasoned >= _LEAST_FOR_YES_OR_NO and self._suits_negation(answer, support)
        elif is_option:
            is_stated = fits = self._evidence.states(answer)
        else:
            is_stated, fits = support.fit is not None, (support.fit or 0.0) >= _LEAST_FIT
        is_echo = not (is_verdict or is_option) and names(self._question, answer)
        is_covered = support.is_on_subject and support.coverage >= _LEAST_COVERAGE
        is_covered &= is_verdict or is_option or self._evidence.ends_path(answer)
        suits = self.form.suits(answer)
        merit = (
            (reasoned + _LEAST_PROBABILITY) ** _REASONED_WEIGHT
            * (direct + _LEAST_PROBABILITY) ** _DIRECT_WEIGHT
            * (1.0 if suits else _MISFIT)
            * (1.0 if is_stated and is_covered else _UNFOUNDED)
            * (_ECHO if is_echo else 1.0)
        )
        is_confident = (reasoned + 2 * direct) / 3 >= _LEAST_CONFIDENCE
        return Judgement(
            answer,
            merit,
            grounded=is_confident and is_covered and fits and suits and not is_echo,
            from_memory=not (support.citations and is_stated),
            citations=support.citations,
        )

    def _suits_negation(self, verdict: str, support: Support) -> bool:
        """Sentences with the question's words mean yes, unless just one of the two is negated."""
        is_denied = any(self._negation.search(citation.quote) for citation in support.citations)
        differs = is_denied != bool(self._negation.search(self._question))
        return differs == self.form.is_no(verdict)


def _pooled(reading: Sequence[Candidate], spellings: Mapping[str, str]) -> dict[str, float]:
    pooled: dict[str, float] = {}
    for answer, probability in reading:
        pooled[spellings[answer]] = pooled.get(spellings[answer], 0.0) + probability
    return pooled
