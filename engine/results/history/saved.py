"""A saved run. It holds its quotes, so it needs no library to be shown."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from wikitrail.engine.agent.steps import Answer, Step
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.results.reports.report import Provenance


@dataclass(frozen=True, slots=True)
class SavedQuestion:
    """`title` is the question as it was understood, and `typed` as it was asked."""

    id: str
    provenance: Provenance
    title: str
    typed: str
    steps: tuple[Step, ...] = ()
    answer: Answer | None = None


@dataclass(frozen=True, slots=True)
class SavedCheck:
    id: str
    provenance: Provenance
    checklist: Checklist


SavedRun: TypeAlias = SavedQuestion | SavedCheck


@dataclass(frozen=True, slots=True)
class Gist:
    """Of an answer. It was `edited` if a step is the user's."""

    text: str | None
    grounded: bool
    edited: bool = False


class Entry(NamedTuple):
    """A line of the list. A check has its counts by kind, and an unfinished question nothing."""

    id: str
    started: float
    title: str
    library: str
    strategy: StrategyName
    summary: Gist | dict[str, int] | None
