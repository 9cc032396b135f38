"""How well founded an answer is: by the sentences, and by the model's own certainty."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.loop import Choice
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.steps import Citation
from wikitrail.engine.wiki.citations import Evidence, names

_LEAST_COVERAGE = 0.55
_LEAST_PROBABILITY = 0.5
_UNFOUNDED_DISCOUNT = 0.2


class Judgement(NamedTuple):
    answer: str
    merit: float
    grounded: bool
    citations: tuple[Citation, ...]


def judge(
    question: str, readings: Sequence[Choice], evidence: Evidence, prompts: Prompts
) -> list[Judgement]:
    """One judgement for each of the model's readings of the same evidence."""
    agreed = len(readings) > 1 and all(readings[0].action.repeats(r.action) for r in readings)
    judgements = []
    for action, probability in readings:
        answer = action.argument
        is_echo = names(question, answer)
        # A yes, a no or one of the question's own choices is inferred: no sentence states it.
        is_inferred = bool(
            re.fullmatch(prompts.yes_or_no, answer)
            or (is_echo and re.search(prompts.choice, question))
        )
        support = evidence.support(answer, is_quoted=not is_inferred)
        is_founded = is_inferred or (support.states_answer and not is_echo)
        is_sure = probability >= _LEAST_PROBABILITY
        grounded = (
            is_founded
            and support.coverage >= _LEAST_COVERAGE
            and ((agreed and is_sure) if is_inferred else (agreed or is_sure))
        )
        merit = probability * (1.0 if is_founded else _UNFOUNDED_DISCOUNT)
        judgements.append(Judgement(answer, merit, grounded, support.citations))
    return judgements
