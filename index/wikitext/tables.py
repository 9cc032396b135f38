"""Reads a table line by line, and gives each row the headers that stand over its cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    CELL_END,
    FIELD,
    HOLE,
    LABEL_END,
    without_links,
)
from wikitrail.index.wikitext.tidy import join_values

_SPAN = re.compile(r"(row|col)span *+= *+[\"']? *+([0-9]{1,4})", re.IGNORECASE)
_ONLY_ATTRIBUTES = re.compile(
    r"(?:(?:style|class|align|bgcolor|width|\w{3}span) ?=(?:\"[^\"]*+\"|\S*+) *+)++"
)
_WIDEST = 100
_LONGEST_LABEL = 150
_LONGEST_REPEATED = 300
_MOST_ROWS_SPANNED = 200
_LINE_MARKUP = "*#:; " + FIELD + CAPTION


@dataclass(slots=True, eq=False)
class _Cell:
    text: str
    is_header: bool
    rows: int = 1
    columns: int = 1


_NO_CELL = _Cell("", is_header=False)


class Table:
    def __init__(self, comma: str) -> None:
        self._comma = comma
        self._rows: list[list[_Cell]] = [[]]
        self._caption = ""

    def add(self, line: str) -> None:
        """Take a line that starts with a bar or an exclamation mark."""
        if line.startswith("|-"):
            if self._rows[-1]:
                self._rows.append([])
        elif line.startswith("|+"):
            self._caption = line[2:].rpartition("|")[2]
        else:
            is_header = line[0] == "!"
            cells = (line[1:].replace("!!", "||") if is_header else line[1:]).split("||")
            self._rows[-1] += [
                _cell(cell, is_header) if "|" in cell or "=" in cell else _Cell(cell, is_header)
                for cell in cells
            ]

    def extend_cell(self, line: str) -> bool:
        """Add a further line to the last cell, if the row has one."""
        if not self._rows[-1]:
            return False
        self._rows[-1][-1].text += "\n" + line
        return True

    def lines(self) -> Iterator[str]:
        """The table as lines: a row starts with CELL_END, and the others are ordinary wikitext."""
        if self._caption:
            yield CAPTION + self._caption
        cells = [cell for row in self._rows for cell in row]
        if not any(cell.is_header for cell in cells) and any("\n*" in cell.text for cell in cells):
            for cell in cells:  # only there to lay lists out in columns
                yield from (*cell.text.split("\n"), "")
            return
        for cell in cells:
            cell.text = self._one_line(cell)
        yield from _labelled_rows(_grid(self._rows))

    def _one_line(self, cell: _Cell) -> str:
        text = cell.text
        if "\n" in text:
            first, *others = text.replace(LABEL_END, ":").split("\n")
            text = BREAK.join([first, *(line.lstrip(_LINE_MARKUP) for line in others)])
        if HOLE in text and len(without_links(text)) < 40:
            return ""
        if BREAK in text:
            return join_values(text, " " if cell.is_header else self._comma)
        return text.strip()


def _cell(source: str, is_header: bool) -> _Cell:
    attributes, bar, text = source.partition("|")
    if not bar:
        return _Cell("" if _ONLY_ATTRIBUTES.fullmatch(source.strip()) else source, is_header)
    if "\x01" in attributes and "=" not in attributes:
        return _Cell(source, is_header)
    cell = _Cell(text.rpartition("|")[2] if "=" in text else text, is_header)
    for direction, count in _SPAN.findall(attributes):
        if direction.lower() == "row":
            cell.rows = min(int(count), _MOST_ROWS_SPANNED)
        else:
            cell.columns = max(min(int(count), _WIDEST), 1)
    return cell


def _grid(rows: list[list[_Cell]]) -> Iterator[list[_Cell]]:
    """Each row with one entry for each column; a spanning cell is in every place it covers."""
    hanging: dict[int, tuple[_Cell, int]] = {}  # by column: the cell, and the last row it covers
    for number, row in enumerate(filter(None, rows)):
        placed: list[_Cell] = []
        above = hanging
        hanging = {column: entry for column, entry in above.items() if entry[1] > number}
        for cell in row:
            while len(placed) in above:
                placed.append(above[len(placed)][0])
            if cell.rows > 1:
                repeated = cell if len(cell.text) <= _LONGEST_REPEATED else _NO_CELL
                for column in range(len(placed), min(len(placed) + cell.columns, _WIDEST)):
                    hanging[column] = (repeated, number + cell.rows - 1)
            placed += [cell] * cell.columns
        for column in range(len(placed), max(above, default=-1) + 1):
            placed.append(above[column][0] if column in above else _NO_CELL)
        yield placed


def _labelled_rows(grid: Iterator[list[_Cell]]) -> Iterator[str]:
    headers: list[list[_Cell]] = []  # the header rows since the last row of data
    labels: list[str] = []
    for row in grid:
        filled = [cell for cell in row if cell.text]
        if not filled:
            continue
        if all(cell.is_header for cell in filled):
            if filled[0] is filled[-1] and (filled[0] is row[0] or len(row) == 1):
                if row[0] is row[-1]:  # a title across the table
                    yield CAPTION + filled[0].text
                    continue
            elif headers or not labels or all(cell.is_header for cell in row):
                headers.append(row)
                continue
        if headers:
            labels, headers = _labels(headers), []
        yield _row_line(row, labels)
    for row in headers:
        yield _row_line(row, labels)


def _labels(headers: list[list[_Cell]]) -> list[str]:
    labels = []
    for column in range(min(max(map(len, headers)), _WIDEST)):
        stack = dict.fromkeys(row[column].text for row in headers[-4:] if column < len(row))
        label = " ".join(filter(None, stack)).rstrip(":： ")
        if len(label) > _LONGEST_LABEL:
            label = without_links(label)[:_LONGEST_LABEL].rstrip()
        labels.append(label)
    return labels


def _row_line(row: list[_Cell], labels: list[str]) -> str:
    if not labels and row[0].is_header and row[0].text and not row[-1].is_header:
        values = [cell for cell in dict.fromkeys(row[1:]) if cell is not row[0] and cell.text]
        if len(values) == 1:
            return f"{CELL_END}{row[0].text.rstrip(':： ')}{LABEL_END} {values[0].text}"
    if row[0] is row[-1] and len(row) > 1:
        return CELL_END + row[0].text
    pairs = []
    previous = None
    for column, cell in enumerate(row):
        if cell.text and cell is not previous:
            label = labels[column] if column < len(labels) else ""
            if cell.columns > 1 and label:
                label = _shared_label(labels[column : column + cell.columns])
            pairs.append(f"{label}{LABEL_END} {cell.text}" if label else cell.text)
        previous = cell
    return CELL_END + f" {CELL_END} ".join(pairs)


def _shared_label(labels: list[str]) -> str:
    """The label of a cell that lies under several headers: all of a few, or the two ends."""
    distinct = list(dict.fromkeys(filter(None, labels)))
    return " / ".join(distinct) if len(distinct) <= 3 else f"{distinct[0]} … {distinct[-1]}"
