"""The answer to a claim."""

from dataclasses import dataclass
from typing import Literal

from wikitrail.engine.agent.steps import Answer

Label = Literal["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]

# Every triple of claims, odds or weights is in this order.
VERDICTS: tuple[Label, Label, Label] = ("SUPPORTS", "REFUTES", "NOT ENOUGH INFO")
SUPPORTS, REFUTES, NOT_ENOUGH_INFO = VERDICTS


@dataclass(frozen=True, slots=True)
class Verdict(Answer):
    """`confidence` is from 0 to 1."""

    text: Label
    confidence: float = 0.0

    @property
    def claim(self) -> str:
        return self.question
