"""How well founded an answer is: by the sentences, and by the model's own certainty."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.loop import Choice
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.steps import Citation
from wikitrail.engine.wiki.citations import Evidence, Support
from wikitrail.index.search.names import names

_LEAST_COVERAGE = 0.55
_LEAST_FIT = 0.5
_LEAST_PROBABILITY = 0.5
_UNFOUNDED_FIT = 0.1


class Judgement(NamedTuple):
    """`merit` only compares answers to one question."""

    answer: str
    merit: float
    grounded: bool
    from_memory: bool
    citations: tuple[Citation, ...]


class Judge:
    def __init__(self, question: str, evidence: Evidence, prompts: Prompts) -> None:
        self.question = question
        self._evidence = evidence
        self._prompts = prompts
        self._offers_choice = bool(re.search(prompts.choice, question))

    def wants_choice(self, reading: Choice) -> bool:
        """Whether the question offers options, and this answer is none of them."""
        return self._offers_choice and not self._is_inferred(reading.action.argument)

    def best(self, readings: Sequence[Choice]) -> Judgement:
        """Of the model's readings of the evidence, the best founded; on a tie, the first."""
        judgements = []
        for action, _ in readings:
            alike = [other.probability for other in readings if other.action.repeats(action)]
            judgements.append(self._weigh(Choice(action, max(alike)), agreed=len(alike) > 1))
        return max(judgements, key=lambda judgement: judgement.merit)

    def _weigh(self, reading: Choice, *, agreed: bool) -> Judgement:
        answer = reading.action.argument
        is_inferred = self._is_inferred(answer)
        support = self._evidence.support(answer, is_quoted=not is_inferred)
        is_sure = reading.probability >= _LEAST_PROBABILITY
        if is_inferred:
            fit, is_trusted = 1.0, agreed and is_sure and self._suits_negation(answer, support)
        elif support.fit is None or self._offers_choice or names(self.question, answer):
            fit, is_trusted = _UNFOUNDED_FIT, False
        else:
            fit, is_trusted = support.fit, agreed or is_sure
        is_covered = support.coverage >= _LEAST_COVERAGE and support.is_on_subject
        grounded = is_trusted and fit >= _LEAST_FIT and is_covered
        from_memory = not support.citations or (support.fit is None and not is_inferred)
        merit = (
            reading.probability * fit * (_UNFOUNDED_FIT + support.coverage * support.is_on_subject)
        )
        return Judgement(answer, merit, grounded, from_memory, support.citations)

    def _is_inferred(self, answer: str) -> bool:
        """A yes, a no or one of the question's own options, which no sentence states."""
        is_option = self._offers_choice and names(self.question, answer)
        return is_option or bool(
            re.fullmatch(f"{self._prompts.yes}|{self._prompts.no}", answer, re.I)
        )

    def _suits_negation(self, answer: str, support: Support) -> bool:
        """Sentences with the question's words mean yes, unless just one of the two is negated."""
        negation = re.compile(self._prompts.negation, re.I)
        is_denied = any(negation.search(citation.quote) for citation in support.citations)
        differs = is_denied != bool(negation.search(self.question))
        return differs == bool(re.fullmatch(self._prompts.no, answer, re.I))
