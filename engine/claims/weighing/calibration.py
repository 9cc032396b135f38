"""A model's lean and skill, measured once on claims whose verdict is known."""

import contextlib
import hashlib
import json
import math
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.steps import Calibrating
from wikitrail.engine.agent.trail import Running, Trail
from wikitrail.engine.claims.verdict import NOT_ENOUGH_INFO, REFUTES, SUPPORTS, Label
from wikitrail.engine.claims.weighing.impression import Impression, first_impression
from wikitrail.engine.claims.weighing.known import KnownClaim
from wikitrail.index.system.home import data_home, write_atomically
from wikitrail.index.system.jobs import finish

_FORMAT = 2
# For each part of an impression, the verdicts that should raise it, and those that should lower it.
_TRUTH = ({SUPPORTS}, {REFUTES, NOT_ENOUGH_INFO})
_DENIAL = ({REFUTES}, {NOT_ENOUGH_INFO})
_SIDES = (_TRUTH, _DENIAL, _TRUTH, _DENIAL, ({SUPPORTS}, {NOT_ENOUGH_INFO}))
# So few claims, and easy ones, cannot show more skill than this.
_MOST_SKILL = 4.0
# Real claims vary more than the known ones, so what lies further out counts for less.
_FULL_SPREADS = 2.0

# In case the data folder cannot be written.
_measured: dict[Path, list[Impression]] = {}


class Scale(NamedTuple):
    """The sides lie `skill` spreads apart, about a `centre` that is the model's lean."""

    centre: float
    spread: float
    skill: float

    def evidence(self, value: float) -> float:
        """A log-likelihood ratio, were both sides normal. A model with no skill gives none."""
        spreads = (value - self.centre) / self.spread
        return self.skill * _FULL_SPREADS * math.asinh(spreads / _FULL_SPREADS)


class Calibration(NamedTuple):
    scales: tuple[Scale, ...]

    @classmethod
    def of(cls, known: Sequence[KnownClaim], impressions: Sequence[Impression]) -> "Calibration":
        verdicts = [claim.verdict for claim in known]
        parts = zip(zip(*impressions, strict=True), _SIDES, strict=True)
        return cls(tuple(_scale(values, verdicts, *sides) for values, sides in parts))

    def evidence(self, impression: Impression) -> Impression:
        return Impression(*map(Scale.evidence, self.scales, impression))

    def centred(self, impression: Impression) -> Impression:
        return Impression(*(v - s.centre for s, v in zip(self.scales, impression, strict=True)))


def calibration_of(
    script: Script, known: Sequence[KnownClaim], trail: Trail
) -> Running[Calibration]:
    """It goes on after an interruption, and its cost is not put down to the run that waits."""
    key = hashlib.sha256(repr((trail.model.identity, script, known)).encode()).hexdigest()[:32]
    path = data_home() / "cache" / "calibrations" / f"{key}.v{_FORMAT}.json"
    if path not in _measured:
        _measured[path] = _stored(path)[: len(known)]
    impressions = _measured[path]
    for passage, claim, _ in known[len(impressions) :]:
        yield Calibrating(len(impressions), len(known))
        impressions.append(finish(first_impression(claim, passage, script, Trail(trail.model))))
        with contextlib.suppress(OSError):
            write_atomically(path, json.dumps(impressions).encode())
        trail.started = time.perf_counter()
    return Calibration.of(known, impressions)


def _stored(path: Path) -> list[Impression]:
    try:
        return [Impression(*map(float, values)) for values in json.loads(path.read_bytes())]
    except (OSError, ValueError, TypeError):
        return []  # Only a cache.


def _scale(values: Sequence[float], verdicts: Sequence[Label], *sides: set[Label]) -> Scale:
    high, low = (
        [value for value, verdict in zip(values, verdicts, strict=True) if verdict in side]
        for side in sides
    )
    spread = max(((statistics.variance(high) + statistics.variance(low)) / 2) ** 0.5, 1e-6)
    top, bottom = statistics.fmean(high), statistics.fmean(low)
    return Scale((top + bottom) / 2, spread, max(0.0, min((top - bottom) / spread, _MOST_SKILL)))
