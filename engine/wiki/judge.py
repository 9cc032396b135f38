"""How well founded an answer is: by the sentences, and by the model's own certainty."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.actions import (
    FINISH,
    NUMBER_GRAMMAR,
    Action,
    action_grammar,
    answers_grammar,
    choice_grammar,
)
from wikitrail.engine.loop import Choice
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.steps import Citation
from wikitrail.engine.wiki.citations import Evidence, Support
from wikitrail.index.search.names import names

_LEAST_COVERAGE = 0.55
_LEAST_FIT = 0.4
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
        self._question = question
        self._evidence = evidence
        self._prompts = prompts
        self._is_polar = bool(re.search(prompts.polar, question))
        self._offers_choice = bool(re.search(prompts.choice, question))

    def grammar_after(self, first: Choice) -> str:
        """For asking again: held to the question's form, if the first answer was not."""
        if not self._is_inferred(first.action):
            if self._is_polar:
                return answers_grammar(self._prompts.yes, self._prompts.no)
            if self._offers_choice:
                return choice_grammar(self._question)
        return NUMBER_GRAMMAR if self._lacks_number(first.action) else action_grammar([FINISH])

    def best(self, readings: Sequence[Choice]) -> Judgement:
        """Of the model's readings of the evidence, the best founded; on a tie, the first."""
        judgements = []
        for action, _ in readings:
            alike = [other.probability for other in readings if other.action.repeats(action)]
            judgements.append(self._weigh(action, max(alike), agreed=len(alike) > 1))
        return max(judgements, key=lambda judgement: judgement.merit)

    def _weigh(self, finish: Action, probability: float, *, agreed: bool) -> Judgement:
        answer = finish.argument
        is_inferred = self._is_inferred(finish)
        support = self._evidence.support(answer, is_quoted=not is_inferred)
        is_sure = probability >= _LEAST_PROBABILITY
        is_misfit = self._is_polar or self._offers_choice or names(self._question, answer)
        if is_inferred:
            fit, is_trusted = 1.0, agreed and is_sure and self._suits_negation(finish, support)
        elif support.fit is None or is_misfit or self._lacks_number(finish):
            fit, is_trusted = _UNFOUNDED_FIT, False
        else:
            fit, is_trusted = support.fit, agreed or is_sure
        coverage = support.coverage if support.is_on_subject else 0.0
        return Judgement(
            answer,
            merit=probability * fit * (_UNFOUNDED_FIT + coverage),
            grounded=is_trusted and fit >= _LEAST_FIT and coverage >= _LEAST_COVERAGE,
            from_memory=not support.citations or (support.fit is None and not is_inferred),
            citations=support.citations,
        )

    def _is_inferred(self, finish: Action) -> bool:
        """A yes, a no or one of the question's own options, which no sentence states."""
        if self._offers_choice and names(self._question, finish.argument):
            return True
        return any(finish.repeats(Action(FINISH, w)) for w in (self._prompts.yes, self._prompts.no))

    def _lacks_number(self, finish: Action) -> bool:
        wants_number = re.search(self._prompts.numeric, self._question) and not self._offers_choice
        return bool(wants_number) and not re.search(self._prompts.number, finish.argument)

    def _suits_negation(self, finish: Action, support: Support) -> bool:
        """Sentences with the question's words mean yes, unless just one of the two is negated."""
        negation = re.compile(self._prompts.negation, re.IGNORECASE)
        is_denied = any(negation.search(citation.quote) for citation in support.citations)
        differs = is_denied != bool(negation.search(self._question))
        return differs == finish.repeats(Action(FINISH, self._prompts.no))
