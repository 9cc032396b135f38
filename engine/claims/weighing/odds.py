"""The odds of the three verdicts, from the model's evidence and the signs in the wording."""

import functools
import math
import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources
from typing import NamedTuple

from wikitrail.engine.claims.verdict import VERDICTS
from wikitrail.engine.claims.weighing.impression import Impression, log_sum
from wikitrail.engine.claims.weighing.wording import Wording

_LEAST_TO_DECIDE = 0.45


class Odds(NamedTuple):
    supports: float
    refutes: float
    unknown: float

    @classmethod
    def of(cls, scores: Sequence[float]) -> "Odds":
        total = log_sum(scores)
        return cls(*(math.exp(score - total) for score in scores))

    @classmethod
    def undecidable(cls) -> "Odds":
        """No sentence is on the subject, though search may have missed the one that is."""
        return cls(0.2, 0.2, 0.6)

    @property
    def best(self) -> int:
        """Where nothing stands out, the claim is undecided."""
        return self.index(max(self)) if max(self) >= _LEAST_TO_DECIDE else len(self) - 1

    @property
    def confidence(self) -> float:
        return self[self.best]

    def __str__(self) -> str:
        return ", ".join(f"{name} {odds:.0%}" for name, odds in zip(VERDICTS, self, strict=True))


def signs_of(evidence: Impression, wording: Wording) -> dict[str, float]:
    return {"always": 1.0, **evidence._asdict(), **wording.signs}


def weighed_odds(evidence: Impression, wording: Wording) -> Odds:
    signs, weights = signs_of(evidence, wording), _weights()
    odds = Odds.of([sum(weights[n][v] * sign for n, sign in signs.items()) for v in range(3)])
    return guarded(odds, wording)


def guarded(odds: Odds, wording: Wording) -> Odds:
    """However likely it seems, a number that no sentence has is not supported."""
    if wording.allows_support:
        return odds
    return Odds(odds.supports / 3, odds.refutes, odds.unknown + 2 * odds.supports / 3)


def recalled_odds(centred: Impression) -> Odds:
    doubt = log_sum([centred.denial / 2, -centred.denial / 2]) - math.log(2)
    return Odds.of([centred.truth + doubt, centred.denial / 2, -centred.denial / 2])


def remarks(wording: Wording) -> Iterator[str]:
    """The names of the notes that explain a verdict."""
    if not wording.is_on_subject:
        yield "off_subject"
        return
    if not wording.allows_support:
        yield wording.quantities
    if wording.signs["negation_differs"]:
        yield "negated"
    yield "weighed"


@functools.cache
def _weights() -> dict[str, list[float]]:
    source = resources.files(__package__).joinpath("weights.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))
