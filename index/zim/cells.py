"""The cells of an HTML table, as a browser lays them out."""

import re
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_HIDDEN = re.compile(r"display: ?none")
_FOLDED = re.compile(r"NavContent|collapsible")
_COUNT = re.compile(r"\s*\+?([0-9]{1,4})")
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")


class Cell(NamedTuple):
    """`rows` counts only those rows that have cells of their own."""

    node: LexborNode
    is_header: bool
    rows: int
    columns: int


Row = list[Cell]


def is_hidden(node: LexborNode) -> bool:
    """What a click unfolds is not."""
    attributes = node.attributes
    is_unseen = "hidden" in attributes or _HIDDEN.search(attributes.get("style") or "")
    is_folded = attributes.get("hidden") == "until-found" or _FOLDED.search(classes_of(node))
    return bool(is_unseen) and not is_folded


def classes_of(node: LexborNode | None) -> str:
    return (node.attributes.get("class") if node else "") or ""


def captions_of(table: LexborNode) -> list[LexborNode]:
    return [child for child in table.iter() if child.tag == "caption"]


def rows_of(table: LexborNode) -> list[Row]:
    """The table's own cells, and not those of a table inside it."""
    return [row for group in table.iter() for row in _rows_of_group(group)]


def with_bold_headers(rows: list[Row]) -> list[Row]:
    """In a table with no header cells, a first row that alone is bold, and the rows it spans."""
    if len(rows) < 2 or any(cell.is_header for row in rows for cell in row):
        return rows
    depth = max(cell.rows for cell in rows[0])
    if depth >= len(rows) or not is_bold_row(rows[0]) or is_bold_row(rows[depth]):
        return rows
    return [*map(as_headers, rows[:depth]), *rows[depth:]]


def as_headers(row: Row) -> Row:
    return [cell._replace(is_header=True) for cell in row]


def is_bold_row(row: Row) -> bool:
    filled = [cell for cell in row if cell.node.text().strip()]
    return len(filled) > 1 and all(cell.is_header or is_bold(cell.node) for cell in filled)


def is_bold(node: LexborNode) -> bool:
    if _BOLD_STYLE.search(node.attributes.get("style") or ""):
        return True
    bold = "".join(part.text() for part in node.css("b, strong"))
    return bool(bold.strip()) and "".join(bold.split()) == "".join(node.text().split())


def _rows_of_group(group: LexborNode) -> list[Row]:
    """A hidden cell takes no column, and no cell reaches past the end of its group."""
    rows = [
        [cell for cell in row.iter() if cell.tag in ("td", "th") and not is_hidden(cell)]
        for row in group.iter()
        if row.tag == "tr"
    ]
    filled_before = [0, *accumulate(map(bool, rows))]

    def placed(node: LexborNode, number: int) -> Cell:
        end = min(number + (_span(node, "rowspan") or len(rows)), len(rows))
        covered = filled_before[end] - filled_before[number]
        return Cell(node, node.tag == "th", covered, _span(node, "colspan") or 1)

    return [[placed(node, number) for node in row] for number, row in enumerate(rows) if row]


def _span(cell: LexborNode, name: str) -> int:
    """A browser reads the digits at the start, as in `2;`."""
    found = _COUNT.match(cell.attributes.get(name) or "")
    return int(found[1]) if found else 1
