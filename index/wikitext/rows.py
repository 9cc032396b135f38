"""Gives each row of a table the headers that stand over its cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from wikitrail.index.wikitext.marks import CAPTION, CELL_END, LABEL_END, without_links

_AMOUNT = re.compile(r"(?!(?:1[0-9]|20)[0-9]{2}$)[0-9][0-9,. ]*+%?")  # a number, but not a year
_TYPICAL_LABEL = 10
_LONGEST_LABEL = 150
_MOST_GROWTH = 10  # how many times over spanning cells may repeat a table's own text
_FREE_GROWTH = 20_000  # and the characters that they may add to any table
WIDEST = 100


@dataclass(slots=True, eq=False)
class Cell:
    text: str
    is_header: bool
    rows: int = 1
    columns: int = 1
    further_lines: list[str] | tuple[()] = ()


_NO_CELL = Cell("", is_header=False)


def labelled_rows(rows: list[list[Cell]]) -> Iterator[str]:
    headers: list[list[Cell]] = []  # the header rows since the last row of data
    labels: list[str] = []
    for row in _grid(rows):
        filled = [cell for cell in row if cell.text]
        if not filled:
            continue
        if filled[-1].is_header and all(cell.is_header for cell in filled):
            if row[0] is row[-1]:  # a title across the table
                yield CAPTION + row[0].text
                continue
            if _is_header_row(row, headers, labels):
                headers.append(row)
                continue
        if headers and _is_lower_header_row(row, headers[-1]):
            headers.append(row)
            continue
        if headers:
            labels, headers = _labels(headers), []
        yield _row_line(row, labels)
    for row in headers:
        yield _row_line(row, labels)


def _grid(rows: list[list[Cell]]) -> Iterator[list[Cell]]:
    """Each row with one entry for each column; a spanning cell is in every place it covers."""
    hanging: dict[int, tuple[Cell, int]] = {}  # by column: the cell, and the last row it covers
    allowance = _FREE_GROWTH + _MOST_GROWTH * sum(
        [len(cell.text) + _TYPICAL_LABEL for row in rows for cell in row]
    )
    for number, row in enumerate(filter(None, rows)):
        if not hanging and not any(cell.rows + cell.columns > 2 for cell in row):
            yield row
            continue
        placed: list[Cell] = []
        above = hanging
        hanging = {column: entry for column, entry in above.items() if entry[1] > number}
        for cell in row:
            while len(placed) in above:
                placed.append(above[len(placed)][0])
            if cell.rows > 1:
                cost = (len(cell.text) + _TYPICAL_LABEL) * min(cell.rows, len(rows))
                repeated = _NO_CELL
                if cost <= allowance:
                    repeated, allowance = cell, allowance - cost
                for column in range(len(placed), min(len(placed) + cell.columns, WIDEST)):
                    hanging[column] = (repeated, number + cell.rows - 1)
            placed += [cell] * cell.columns
        for column in range(len(placed), max(above, default=-1) + 1):
            placed.append(above[column][0] if column in above else _NO_CELL)
        yield placed


def _is_header_row(row: list[Cell], headers: list[list[Cell]], labels: list[str]) -> bool:
    """Totals and the like are often written as header cells, only to make them bold."""
    if headers:
        return any(cell.rows > 1 or cell.columns > 1 or not cell.text for cell in headers[-1] + row)
    if labels:
        return all(cell.is_header and not _AMOUNT.fullmatch(cell.text) for cell in row)
    return any(cell.text for cell in row[1:]) or all(cell.is_header for cell in row)


def _is_lower_header_row(row: list[Cell], above: list[Cell]) -> bool:
    """Plain cells that part the wide headers above them, while the other headers reach down."""
    own = [(cell, over) for cell, over in zip(row, above, strict=False) if cell is not over]
    return 0 < len(own) < len(row) == len(above) and all(
        over.columns > 1 and not _AMOUNT.fullmatch(cell.text) for cell, over in own
    )


def _labels(headers: list[list[Cell]]) -> list[str]:
    labels = []
    for column in range(min(max(map(len, headers)), WIDEST)):
        stack = dict.fromkeys(row[column].text for row in headers[-4:] if column < len(row))
        label = " ".join(filter(None, stack)).rstrip(":： ")
        if len(label) > _LONGEST_LABEL:
            label = without_links(label)[:_LONGEST_LABEL].rstrip()
        labels.append(label)
    return labels


def _row_line(row: list[Cell], labels: list[str]) -> str:
    if not labels and row[0].is_header and row[0].text and not row[-1].is_header:
        values = [cell for cell in dict.fromkeys(row[1:]) if cell is not row[0] and cell.text]
        if len(values) == 1 and (label := row[0].text.rstrip(":： ")):
            return f"{CELL_END}{label}{LABEL_END} {values[0].text}"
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
