"""One question or claim of a file, and what the user may say about that file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MOST_ITEMS = 100_000


@dataclass(frozen=True, slots=True)
class Item:
    """`error` says why a row could not be read; its `text` is then empty.

    `fields` is the whole row, by lower-case header or key.
    """

    id: str | int | float | None
    text: str = ""
    error: str | None = None
    fields: Mapping[str, object] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Hints:
    """These settle what a file leaves open. `column` is a header, or a number from 1."""

    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    whole_lines: bool = False
