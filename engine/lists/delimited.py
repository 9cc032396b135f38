"""Text as a table, with whichever usual separator it has, or else as one item a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.rows import rows_of, whole_items
from wikitrail.engine.lists.tables import (
    ROWS_ABOVE_HEADER,
    Layout,
    find_header,
    is_header,
    no_column,
    numbered_layout,
    table_items,
)
from wikitrail.index.documents.files import UnreadableError

_SEPARATORS = "\t,;|"
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*--)[|:\-\s]+")
# A comma or a semicolon with no space after it, and not within a number, parts cells.
_CELL_BREAK = re.compile(r"\t|\||[,;](?![\s\d])|(?<!\d)[,;]\d")


def delimited_items(lines: list[str], wanted: Sequence[str], number: int | None) -> Iterator[Item]:
    lines = ["\n" if _MARKDOWN_RULE.fullmatch(line) else line for line in lines]
    openings = {
        s: [row.cells for row in islice(rows_of(lines, s), 2 * ROWS_ABOVE_HEADER)]
        for s in _SEPARATORS
    }
    table = next((s for s in _SEPARATORS if _is_table(openings[s], s)), None)
    if number is not None:
        separator = table or max(_SEPARATORS, key=lambda s: sum(map(len, openings[s])))
        return _items(lines, separator, numbered_layout(openings[separator], number))
    headers = {s: layout for s, rows in openings.items() if (layout := find_header(rows, wanted))}
    if headers:
        separator = max(headers, key=lambda s: len(headers[s].names))
        is_title = table and table not in headers and len(headers[separator].names) == 1
        if not is_title:
            return _items(lines, separator, headers[separator])
    if table:
        cause = no_column(openings[table], wanted[0])
        raise UnreadableError(f"{cause}. If it is no table, give --lines")
    return (Item(None, _unquoted(line)) for line in lines if line.strip())


def _items(lines: list[str], separator: str, layout: Layout) -> Iterator[Item]:
    if len(layout.names) == 1:  # With one column, a separator is part of the text.
        texts = (" ".join(row.cells) for row in rows_of(lines, "\t"))
        return table_items(([text] for text in islice(texts, layout.start, None)), layout)
    return whole_items(rows_of(lines, separator), layout, separator)


def _is_table(rows: list[list[str]], separator: str) -> bool:
    """Whether, from some row on, most have its number of cells, and not as prose would."""
    wide = [row for row in rows if sum(bool(cell.strip()) for cell in row) > 1]
    if not wide:
        return False
    if is_header(wide[0]) and "id" in (cell.strip().casefold() for cell in wide[0]):
        return True
    if is_header(wide[0]) and len(wide) > 1 and all(row[0].isdecimal() for row in wide[1:]):
        return True
    alike = [r for r in wide if len(r) == len(wide[0]) and _CELL_BREAK.search(separator.join(r))]
    return len(alike) > 1 and 2 * len(alike) > len(rows)


def _unquoted(line: str) -> str:
    """A spreadsheet quotes a lone cell that holds a comma."""
    text = line.strip()
    if re.fullmatch(r'"(?:[^"]|"")*"', text):
        return text[1:-1].replace('""', '"').strip()
    return text
