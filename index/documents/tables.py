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
_FIGURE = re.compile(r"(?:1\d|20)\d\d|\W?\d{1,3}(?:,\d{3})+")
# With no figures and no bold type, only such words tell "Country | Capital" from "Peru | Lima".
COLUMN_NAME = re.compile(
    r"(?i)\b(?:name|title|item|type|kind|class|category|group|note|remark|comment|description"
    r"|detail|value|status|result|fact|claim|subject|topic|term|meaning|example|source|feature"
    r"|propert(?:y|ie)|field|event|date|year|born|died|birthplace|founded|place|location|origin"
    r"|countr(?:y|ie)|nationality|capital|region|state|continent|language|currency|population|area"
    r"|height|length|person|author|writer|director|artist|composer|founder|leader|winner|role"
    r"|occupation|work|book|novel|film|album|genre|company|team|product|element|symbol|unit"
    r"|painter|painting|inventor|invention|architect|building|president|player|owner|publisher"
    r"|species|colou?r|by|for|in)s?(?: \(.*)?$|^(?:town|city|isle|island|river|lake|mountain)s?$"
    r"|(?:名|名前|名称|者|地|項目|内容|種類|分類|備考|説明|場所|首都|人口|作品|職業|年)$|^[国県市山川値]$"
)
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
    pairs = [(a.text, b.text) for a, b in zip(row.cells, below.cells, strict=False)]
    if row.is_header is not None:  # Markdown has no table without one.
        is_label = not row.cells[0].text or COLUMN_NAME.search(row.cells[0].text)
        return row.is_header and bool(is_label or not any(_are_alike(*pair) for pair in pairs))
    if row.cells[0].text.endswith((":", "：")):
        return False
    has_groups = len(set(row.cells)) < len(row.cells) and row.cells[0] is below.cells[0]
    if has_groups or not all(_may_name(a, b, len(row.cells)) for a, b in pairs):
        return has_groups
    is_named = [bool(COLUMN_NAME.search(cell.text)) for cell in (*row.cells, below.cells[0])]
    if is_named == [True, False, True]:  # "Name | Ada Holm" above "Born | 1901"
        return False
    is_over_figures = any(re.search(r"\d", b) and not _NO_VALUE.fullmatch(a) for a, b in pairs)
    return is_over_figures or any(is_named[:-1]) or not row.cells[0].text


def _are_alike(text: str, below: str) -> bool:
    """Two years, or two figures with thousands."""
    are_figures = _FIGURE.fullmatch(text) and _FIGURE.fullmatch(below)
    return bool(are_figures) and bool(_YEAR.match(text)) == bool(_YEAR.match(below))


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
