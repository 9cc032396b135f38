"""Reads the rows of an infobox as headings, fields and captions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from wikitrail.index.wikitext.marks import BREAK, CAPTION, restore
from wikitrail.index.zim.cells import (
    Cell,
    Row,
    as_headers,
    captions_of,
    classes_of,
    is_bold,
    is_bold_row,
    rows_of,
)
from wikitrail.index.zim.groups import BULLETS, Field, Heading, Part, grouped, has_bullet, line_of

_INFOBOX = re.compile(r"infobox|sinottico|taxobox|infocaixa|infocaseta", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:infobox-above|infobox-title|summary|description|fn)\b")
_JOINED = re.compile(r"\bmerged(top|bottom)?row\b")
_DEEPEST = 8
_FEWEST_PAIRS = 3
_MOST_CELLS_REPEATED = 8
_LONGEST_REPEATED = 500


def is_infobox(node: LexborNode) -> bool:
    is_named = node.tag == "table" and _INFOBOX.search(node.id or "")
    names = (name for name in classes_of(node).split() if not name.startswith("infobox-"))
    return bool(is_named) or any(map(_INFOBOX.search, names))


def has_infobox_shape(rows: list[Row]) -> bool:
    """Many wikis give their boxes no name that says what they are."""
    pairs = sum(len(row) == 2 for row in rows)
    return pairs >= _FEWEST_PAIRS and 2 * pairs >= len(rows)


@dataclass(frozen=True)
class Infobox:
    """`line` writes an element as one line, and `table` writes rows as a table with headers."""

    line: Callable[[LexborNode], str]
    table: Callable[[list[Row]], str]

    def lines(self, box: LexborNode, has_title: bool) -> str:
        """Without a title of its own, its first heading is that of a group."""
        parts = list(self._parts(box, has_title, 0))
        return "\n".join(["", *map(line_of, grouped(parts)), ""])

    def _parts(self, table: LexborNode, has_title: bool, depth: int) -> Iterator[Part]:
        for caption in captions_of(table):
            yield Heading(self.line(caption), is_title=has_title)
            has_title = False
        rows, at = rows_of(table), 0
        above: list[tuple[int, Cell]] = []
        while at < len(rows):
            if not above and (end := _end_of_columns(rows, at)):
                yield self.table([as_headers(rows[at]), *rows[at + 1 : end]])
                at = end
                continue
            row, above = _with_cells_from_above(rows[at], above)
            if len(row) == 1:
                yield from self._across(row[0], has_title and at == 0, depth)
            else:
                yield from self._fields(row, _is_joined(rows[at]), depth)
            at += 1

    def _across(self, cell: Cell, is_first: bool, depth: int) -> Iterator[Part]:
        node, classes = cell.node, classes_of(cell.node)
        if inner := _only_table(node, depth):
            yield from self._parts(inner, is_first, depth + 1)
            return
        text = self.line(node)
        if cell.is_header or (is_bold(node) and "infobox-subheader" not in classes):
            yield Heading(text, is_first or bool(_TITLE.search(classes)))
        elif node.css_first("img") or "infobox-below" in classes:
            yield CAPTION + text
        elif text:
            yield Field("", text)

    def _fields(self, row: Row, is_joined: bool | None, depth: int) -> Iterator[Part]:
        texts = [self.line(cell.node) for cell in row]
        # A bullet, or a blank that indents, may have a cell of its own.
        is_indented = not restore(texts[0]).strip(BULLETS) and len(row) > 2
        if is_indented and (texts[0] or row[1].is_header):
            row, texts = row[1:], [f"• {texts[1]}", *texts[2:]]
        labels = next((n for n, cell in enumerate(row[:-1]) if not cell.is_header), len(row) - 1)
        labels = labels or int(len(row) == 2)
        label, values = " ".join(texts[:labels]), texts[labels:]
        inner = _only_table(row[-1].node, depth) if label and len(values) == 1 else None
        parts = list(self._parts(inner, False, depth + 1)) if inner else []
        if parts and all(isinstance(part, Field) and part.label for part in parts):
            yield Field(label, "", is_joined)
            yield from (Field(f"• {p.label}", p.value) for p in parts if isinstance(p, Field))
        else:
            yield from _line_by_line(Field(label, BREAK.join(filter(None, values)), is_joined))


def _line_by_line(field: Field) -> list[Field]:
    """Older boxes stack a group's labels in one cell, and its values in the next."""
    labels, values = (
        [line for piece in text.split(BREAK) if (line := piece.strip())]
        for text in (field.label, field.value)
    )
    if len(labels) == len(values) + 1:
        values.insert(0, "")
    if len(labels) < 2 or len(labels) != len(values) or not all(map(has_bullet, labels[1:])):
        return [field]
    return [Field(*pair, field.is_joined) for pair in zip(labels, values, strict=True)]


def _only_table(cell: LexborNode, depth: int) -> LexborNode | None:
    inner = cell.css_first("table") if depth < _DEEPEST else None
    return inner if inner and inner.text().split() == cell.text().split() else None


def _is_joined(row: Row) -> bool | None:
    found = _JOINED.search(classes_of(row[0].node.parent))
    return found[1] != "top" if found else None


def _end_of_columns(rows: list[Row], start: int) -> int | None:
    """Where the rows end that stand under the column headers at `start`, if those are such."""
    head = rows[start]
    if start + 1 == len(rows) or any(cell.rows > 1 for cell in head) or not is_bold_row(head):
        return None
    # Two bold cells are more often a label and its value.
    if len(head) == 2 and (not head[1].is_header or rows[start + 1][0].is_header):
        return None
    end, spanned = start + 1, 0
    width = sum(cell.columns for cell in head)
    while end < len(rows):
        row = rows[end]
        is_aligned = len(row) == len(head) or (len(row) > 2 and width > len(row))
        if not (is_aligned or end < spanned):
            break
        spanned = max(spanned, *(end + cell.rows for cell in row))
        end += 1
    return end if end > start + 1 else None


def _with_cells_from_above(
    row: Row, above: list[tuple[int, Cell]]
) -> tuple[Row, list[tuple[int, Cell]]]:
    """The whole row, and by their places those of its cells that reach into the next."""
    whole = [
        cell._replace(rows=1)
        if cell.rows > 1 and len(cell.node.text()) > _LONGEST_REPEATED
        else cell
        for cell in row
    ]
    for place, cell in above:
        whole.insert(place, cell)
    below = [
        (n, cell._replace(rows=cell.rows - 1)) for n, cell in enumerate(whole) if cell.rows > 1
    ]
    return whole, below[:_MOST_CELLS_REPEATED]
