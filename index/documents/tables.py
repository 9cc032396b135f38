"""A table's rows as paragraphs, in which each value keeps the name of its column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from wikitrail.index.documents.document import Paragraph, ParagraphKind
from wikitrail.index.documents.lines import Line
from wikitrail.index.documents.wrapping import is_ended

# A longer row is no single fact, but text that a table lays out.
_LONGEST_ROW = 700
_MOST_HEADER_ROWS = 3
_NO_VALUE = re.compile(r"(?i)[-–—―－?]*|n/a")
_COUNTER = re.compile(r"(?i)#|no\.?|№|番号")
_YEAR = re.compile(r"\b(?:1\d|20)\d\d(?!\d)")


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """A merged cell is one object, in every place that it covers."""

    paragraphs: Sequence[Paragraph] = ()
    nested: Sequence[Paragraph] = ()

    @property
    def text(self) -> str:
        return self.line().text

    def line(self) -> Line:
        lines = [Line(each.text, each.places) for each in self.paragraphs]
        return _listed(lines, " " if any(is_ended(line.text) for line in lines) else ", ")


class Row(NamedTuple):
    """`is_header` is None where the file does not say."""

    cells: Sequence[Cell]
    is_header: bool | None = None


def table_paragraphs(rows: Iterable[Row]) -> Iterator[Paragraph]:
    rows = [row for row in rows if any(cell.paragraphs or cell.nested for cell in row.cells)]
    headers: list[Sequence[Cell]] = []
    names: list[str] = []
    is_begun = False
    above: Sequence[Cell] = ()
    for row, below in zip_longest(rows, rows[1:]):
        cells = list(dict.fromkeys(row.cells))
        own = [cell for cell in cells if cell not in above]
        if len(cells) == 1 or _is_layout(cells):
            yield from (paragraph for cell in own for paragraph in cell.paragraphs)
        elif not is_begun and _is_header(row, below, headers):
            headers.append(row.cells)
            names = [_name(column) for column in zip_longest(*headers, fillvalue=Cell())]
            yield from _paragraph("header", own)
        elif [cell.text for cell in row.cells] == names:
            yield from _paragraph("header", cells)
        else:
            is_begun = True
            yield from _paragraph("row", cells, _facts(row.cells, names))
        yield from (paragraph for cell in own for paragraph in cell.nested)
        above = row.cells


def _is_layout(cells: Sequence[Cell]) -> bool:
    """Whether it begins with a sentence, which needs no column's name, or is very long."""
    if sum(len(each.text) for cell in cells for each in cell.paragraphs) > _LONGEST_ROW:
        return True
    first = next((text for cell in cells if not re.fullmatch(r"[\d.]*", text := cell.text)), "")
    return is_ended(first) and (first.count(" ") > 2 or first.endswith("。"))


def _is_header(row: Row, below: Row | None, headers: Sequence[Sequence[Cell]]) -> bool:
    if below is None or len(headers) == _MOST_HEADER_ROWS:
        return False
    if headers:  # A heading across several columns has theirs under it.
        above = headers[-1]
        is_under = row.cells[0] is above[0] or not row.cells[0].paragraphs
        return bool(row.is_header) or (is_under and len(set(above)) < len(above))
    if row.is_header is not None:
        return row.is_header
    if row.cells[0].text.endswith((":", "：")):
        return False
    has_groups = len(set(row.cells)) < len(row.cells) and row.cells[0] is below.cells[0]
    pairs = zip(row.cells, below.cells, strict=False)
    return has_groups or all(_may_name(a.text, b.text, len(row.cells)) for a, b in pairs)


def _may_name(text: str, below: str, columns: int) -> bool:
    """Its only figures may be in a unit, or be a year above figures that are no years."""
    text = re.sub(r"\(.{1,30}\)|(?<=[mO])[23]\b", "", text) if re.search(r"[^\W\d]", text) else text
    if not re.search(r"\d", text):
        return True
    is_dated = not re.search(r"\d", _YEAR.sub("", text)) and (columns > 2 or not text.isdigit())
    return is_dated and bool(re.search(r"\d", below)) and not _YEAR.search(below)


def _name(column: Sequence[Cell]) -> str:
    return " ".join(each.text for cell in dict.fromkeys(column) for each in cell.paragraphs)


def _facts(cells: Sequence[Cell], names: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """The first is the row's subject, and is blank if it has none."""
    named = [
        (name, cell)
        for name, cell in zip([*names, *[""] * len(cells)], cells, strict=False)
        if not _COUNTER.fullmatch(name)
    ]
    facts = []
    for index, (name, group) in enumerate(groupby(named, lambda pair: pair[0] or pair[1])):
        filled = dict.fromkeys(cell for _, cell in group if not index or cell is not named[0][1])
        value = " ".join(cell.text for cell in filled if not _NO_VALUE.fullmatch(cell.text))
        if value or not index:
            facts.append((name if isinstance(name, str) else "", value))
    return tuple(facts)


def _paragraph(
    kind: ParagraphKind, cells: Sequence[Cell], facts: tuple[tuple[str, str], ...] = ()
) -> Iterator[Paragraph]:
    line = _listed([cell.line() for cell in cells], " | ").tidied()
    if line.text:
        yield Paragraph(kind, *line, facts)


def _listed(lines: Sequence[Line], separator: str) -> Line:
    filled = [line for line in lines if line.text]
    if len(lines) == 1 or not filled:
        return filled[0] if filled else Line("", ())
    places: list[int] = []
    for line in lines:
        places += line.places
        places += [places[-1] if places else filled[0].places[0]] * len(separator)
    return Line(separator.join(line.text for line in lines), places[: -len(separator)])
