"""Gives the fields of an infobox the heading of their group: "Total" alone says nothing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from wikitrail.index.wikitext.marks import BREAK, CAPTION, FIELD, LABEL_END, restore, without_links

BULLETS = " •·∙▪◦↙-–—−・" + BREAK

_LONGEST_HEADING = 100
# A number that is no year and starts no date.
_QUANTITY = re.compile(
    r"\W{0,2}(?:[A-Z]{0,3}[$€£¥] ?\d|(?!(?:1\d|20)\d\d(?![\d,.]|\s?[a-z])|\d\d?\.? \w+\.? \d{4})\d)"
)


class Heading(NamedTuple):
    """A title names the whole box, or says what kind of thing it shows."""

    text: str
    is_title: bool = False


class Field(NamedTuple):
    """`is_joined` if no rule parts it from the row above; None if the box does not tell."""

    label: str
    value: str
    is_joined: bool | None = None

    @property
    def is_indented(self) -> bool:
        return has_bullet(self.label)


# A string is a finished line, such as a caption.
Part = Heading | Field | str


def grouped(parts: Sequence[Part]) -> Iterator[Part]:
    """The same parts, with each heading moved into the labels that need it."""
    uses = Counter(_bare(part.label) for part in parts if isinstance(part, Field))
    at = 0
    while at < len(parts):
        part, at = parts[at], at + 1
        if isinstance(part, str):
            yield part
            continue
        name = _bare(part.text if isinstance(part, Heading) else part.label)
        members = _members(part, parts, at, uses) if 0 < len(name) <= _LONGEST_HEADING else []
        if isinstance(part, Field) and (part.value or not members):
            yield part._replace(label=name)
        elif not members:
            yield part
        for member in _nested(members):
            yield member._replace(label=f"{name} {member.label}".strip())
        at += len(members)


def has_bullet(text: str) -> bool:
    return bool(text) and restore(text[0]) in BULLETS


def line_of(part: Part) -> str:
    if isinstance(part, Field):
        return f"{FIELD}{part.label}{LABEL_END}{part.value}"
    return CAPTION + part.text if isinstance(part, Heading) else part


def _nested(members: list[Field]) -> Iterator[Field]:
    """Within a group, indented fields belong to the one above that is not."""
    parent = ""
    for field in members:
        label = _bare(field.label)
        yield field._replace(label=f"{parent} {label}".strip() if field.is_indented else label)
        parent = parent if field.is_indented else label[:_LONGEST_HEADING]


def _members(
    head: Heading | Field, parts: Sequence[Part], start: int, uses: Counter[str]
) -> list[Field]:
    """The fields just after `head` that cannot be understood without it."""

    def following() -> Iterator[Field]:
        for at in range(start, len(parts)):
            if not isinstance(field := parts[at], Field):
                return
            yield field

    indented = list(takewhile(lambda field: field.is_indented, following()))
    if isinstance(head, Field):
        return indented
    fields = list(following())
    if fields and not fields[0].label:
        return [fields[0], *takewhile(lambda field: field.is_indented, fields[1:])]
    if head.is_title or not fields:
        return []
    if fields[0].is_joined:
        return list(takewhile(lambda field: field.is_joined, fields))
    if indented or fields[0].is_joined is False:
        return indented
    quantities = sum(bool(_QUANTITY.match(restore(without_links(f.value)))) for f in fields)
    is_ambiguous = any(uses[_bare(field.label)] > 1 for field in fields if field.label)
    return fields if is_ambiguous or 2 * quantities >= len(fields) else []


def _bare(label: str) -> str:
    plain = restore(label)
    start, end = len(plain) - len(plain.lstrip(BULLETS)), len(plain.rstrip(" :："))
    return label[start:end].replace(BREAK, " ")
