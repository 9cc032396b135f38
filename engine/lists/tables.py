"""Rows of cells, from any source: where the header is, and which column holds the text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wikitrail.engine.lists.item import Item
from wikitrail.index.documents.files import UnreadableError
from wikitrail.index.text.analysis import fold

ROWS_ABOVE_HEADER = 20

_SYNONYMS = {
    "claims": "claim",
    "主張": "claim",
    "questions": "question",
    "質問": "question",
    "番号": "id",
}
SENTENCE_ENDS = ("?", "？", ".", "。", "!", "！")
_LONGEST_NAME_WORDS = 3
_ROWS_SAMPLED = 5


class Layout(NamedTuple):
    """The items begin at row `start`. With no header, `names` is empty."""

    start: int
    names: list[str]
    column: int


def column_name(cell: str) -> str:
    name = fold(cell).strip().strip('"').strip().removesuffix(":")
    return _SYNONYMS.get(name, name)


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> Layout | None:
    """The widest header that names a wanted column, since a title above it may do so too."""
    headers = [
        Layout(place + 1, names, names.index(name))
        for place, row in enumerate(rows[:ROWS_ABOVE_HEADER])
        for names in [[column_name(cell) for cell in row]]
        for name in [next((name for name in wanted if name in names), None)]
        if name is not None and not _ends_as_sentence(row)
    ]
    if not headers:
        return None
    layout = max(headers, key=lambda header: _width(header.names))
    below = [row for row in rows[layout.start :][:_ROWS_SAMPLED] if _width(row) > 1]
    if _width(layout.names) == 1 and below and is_header(below[0]):
        return None  # It is a title, above a header of other names.
    name = layout.names[layout.column]
    if layout.names.count(name) > 1:
        raise UnreadableError(
            f'two columns are called "{name}". Choose one by its number, as in --column '
            f"{layout.column + 1}"
        )
    return layout


def numbered_layout(rows: Sequence[Sequence[str]], number: int) -> Layout:
    """The first row that reaches the column is a header if its cells are mere names."""
    for place, row in enumerate(rows):
        if 0 < number <= len(row) and row[number - 1].strip():
            if is_header(row):
                return Layout(place + 1, [column_name(cell) for cell in row], number - 1)
            return Layout(place, [], number - 1)
    raise UnreadableError(f"it has no column {number}. Give another --column, counting from 1")


def is_header(row: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in row if cell.strip()]
    are_names = all(len(c.split()) <= _LONGEST_NAME_WORDS and not c.isdecimal() for c in cells)
    return bool(cells) and are_names and not any(c.endswith(SENTENCE_ENDS) for c in cells)


def no_column(rows: Sequence[Sequence[str]], name: str) -> str:
    """What to tell the user, with the wordiest column as the likely one."""
    cells = [(len(c), place) for row in rows[:_ROWS_SAMPLED] for place, c in enumerate(row, 1)]
    _, likely = max(cells, default=(0, 1))
    return (
        f'the table has no "{name}" column. Give one that header, or choose one by its header or '
        f"number, as in --column {likely}"
    )


def table_items(rows: Iterable[Sequence[str]], layout: Layout) -> Iterator[Item]:
    names = layout.names
    for row in rows:
        cells = [cell.strip() for cell in row]
        if any(cells) and [column_name(cell) for cell in cells] != names:
            fields = dict(zip(names, cells, strict=False))
            text = cells[layout.column] if layout.column < len(cells) else ""
            yield Item(fields.get("id") or None, text, fields=fields)


def _ends_as_sentence(row: Sequence[str]) -> bool:
    """ "What are claim, question, and command?" is no header, though "claim,True?" is."""
    last = row[-1].strip()
    is_prose = any(cell.startswith(" ") for cell in row) and len(last.split()) > 1
    return is_prose and last.endswith(SENTENCE_ENDS)


def _width(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)
