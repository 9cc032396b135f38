"""One question or claim of a list or a document, and what the user may say about that file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self

from typing_extensions import TypeVar

from wikitrail.engine.agent.steps import Exchange

MOST_ITEMS = 100_000

R = TypeVar("R", default=Any)


class Place(NamedTuple):
    """`original` stands from `start` to `end` in its document's text. Only a PDF has pages."""

    original: str
    start: int
    end: int
    page: int | None = None


class Refused(NamedTuple):
    """This text cannot be run, though others can."""

    reason: str


@dataclass(frozen=True, slots=True)
class Review:
    """An editor's own word on a claim: a `verdict` that overrules the engine's, and a `note`."""

    verdict: str | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Item(Generic[R]):
    """It is open until it has a `result`, an `error`, or a reason to be `skipped`.

    One with an error has no `text`, unless an editor typed it. `fields` is a list's whole row, by
    lower-case header or key. A follow-up has the `earlier` exchanges of its conversation. An edited
    claim has its first self in `unedited`. An `unfinished_edit` is typed but not yet checked.
    """

    id: str | int | float | None
    text: str = ""
    error: str | None = None
    fields: Mapping[str, object] = field(default_factory=dict, compare=False)
    skipped: str | None = None
    place: Place | None = None
    result: R | None = None
    earlier: tuple[Exchange, ...] = ()
    review: Review | None = None
    unedited: "Item[R] | None" = None
    unfinished_edit: str = ""

    @property
    def is_open(self) -> bool:
        return self.result is None and not (self.error or self.skipped)

    @property
    def editors_verdict(self) -> str | None:
        return self.review.verdict if self.review else None

    @property
    def editors_note(self) -> str:
        return self.review.note if self.review else ""

    def settled(self, outcome: R | Refused | None) -> Self:
        """With None, it is open again."""
        if isinstance(outcome, Refused):
            typed = self.text if self.unedited else ""
            return replace(self, text=typed, skipped=None, error=outcome.reason)
        return replace(self, skipped=None, error=None, result=outcome)

    def reviewed(self, verdict: str | None, note: str) -> Self:
        note = note if note.strip() else ""
        return replace(self, review=Review(verdict, note) if verdict or note else None)

    def edited(self, text: str) -> "Item[R]":
        """Open again, with that text. The note stays, but a verdict was on the other words."""
        done = replace(self, unfinished_edit="")
        if text.split() == done.text.split():
            return done.settled(None)
        first = done.unedited or done.reviewed(done.editors_verdict, "")
        if text.split() == first.text.split():
            return done.restored().settled(None)
        changed = replace(done, text=text, unedited=first)
        return changed.settled(None).reviewed(None, done.editors_note)

    def restored(self) -> "Item[R]":
        """As before any edit, with the note that it has now."""
        first = replace(self.unedited or self, unfinished_edit=self.unfinished_edit)
        return first.reviewed(first.editors_verdict, self.editors_note)


@dataclass(frozen=True, slots=True)
class Hints:
    """These settle what a file leaves open. `column` is a header, or a number from 1."""

    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    whole_lines: bool = False
