"""The answer to a claim."""

from dataclasses import dataclass
from typing import Literal

from wikitrail.engine.agent.steps import Answer

Label = Literal["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]

# Every triple of claims, odds or weights is in this order.
VERDICTS: tuple[Label, Label, Label] = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")
SUPPORTS, REFUTES, NOT_ENOUGH_INFO = VERDICTS


@dataclass(frozen=True, slots=True)
class Correction:
    """`wrong` stands in the claim. `right` stands in a cited sentence, or is worked out from it."""

    wrong: str
    right: str


@dataclass(frozen=True, slots=True)
class Verdict(Answer):
    """`confidence` is from 0 to 1. Only a refuted claim may have a `correction`.

    If `disputed`, one of the citations bears the claim out and another contradicts it.
    """

    text: Label
    confidence: float = 0.0
    correction: Correction | None = None
    disputed: bool = False

    @property
    def claim(self) -> str:
        return self.question
