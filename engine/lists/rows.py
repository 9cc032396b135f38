"""Lines of text as rows of cells, with a claim that an unquoted separator cut mended or told."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.tables import SENTENCE_ENDS, Layout, table_items
from wikitrail.index.documents.files import LARGEST_FILE_BYTES

_ROWS_SAMPLED = 200
_MOST_COMMAS = 20
_NUMBER_BEGUN = re.compile(r"(?<![\dA-Za-z./:-])\d{1,3}$")
_THOUSANDS = re.compile(r"\d{3}(?!\d)")
_NUMBER_GOES_ON = re.compile(r"\d{1,3}(?![\d/:-])")
_PLAIN_NUMBER = re.compile(r"\s*\d+(?:\.\d+)?%?\s*")


class Row(NamedTuple):
    """`written` is as the file has it, from the `line` that is counted from 1."""

    cells: list[str]
    written: str
    line: int


def rows_of(lines: Sequence[str], separator: str) -> Iterator[Row]:
    """A line whose quotation marks do not pair up is taken as it is, and swallows no others."""
    csv.field_size_limit(LARGEST_FILE_BYTES)
    place = searched = 0
    while place < len(lines):
        # Lines that a search for a closing mark has passed in vain are not searched again.
        end = place + 1 if place < searched - 1 else len(lines)
        ahead = (lines[at] for at in range(place, end))
        is_quoted = '"' in lines[place]
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=is_quoted, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        taken = reader.line_num
        if cells is None or (taken > 1 and _are_numbered(lines[place : place + taken], separator)):
            searched = max(searched, place + taken)
            cells, taken = lines[place].split(separator), 1
        if any(cell.strip() for cell in cells):
            yield Row(cells, "".join(lines[place : place + taken]), place + 1)
        place += taken


def _are_numbered(lines: Sequence[str], separator: str) -> bool:
    """As rows are, between a stray opening mark and a later one that stands for inches."""
    ids = [line.partition(separator)[0] for line in lines]
    first = int(ids[0]) if re.fullmatch(r"\d{1,9}", ids[0]) else None
    return first is not None and ids == [str(first + step) for step in range(len(ids))]


def whole_items(rows: Iterator[Row], layout: Layout, separator: str) -> Iterator[Item]:
    opening = list(islice(rows, layout.start + _ROWS_SAMPLED))
    sample = opening[layout.start :]
    widths = Counter(len(row.cells) for row in sample)
    width = len(layout.names) or max(sorted(widths), key=widths.__getitem__, default=0)
    # Some put a space after every separator. Otherwise, one tells that it stood in a sentence.
    pattern = opening[max(layout.start - 1, 0) :][: 1 if layout.names else _ROWS_SAMPLED]
    is_spaced = all(f"{separator} " in row.written for row in pattern)
    following = [cell for row in sample for cell in row.cells[layout.column + 1 :][:1] if cell]
    numbers = sum(bool(_PLAIN_NUMBER.fullmatch(cell)) for cell in following)
    is_numeric = numbers > 1 and 2 * numbers > len(following)
    for row in chain(sample, rows):
        row = _with_numbers_whole(row, layout.column, width) if separator == "," else row
        problem = None
        if layout.names and any(cell.strip() for cell in row.cells[width:]):
            problem = "has more cells than the header"
        elif _is_cut(row, layout.column, separator, is_spaced, is_numeric):
            problem = "seems to be cut in the middle of its text"
        for item in table_items([row.cells], layout):
            way_out = f"Put its text in quotation marks, so that {separator!r} cannot part it."
            error = f"The row on line {row.line} {problem}. {way_out}"
            yield replace(item, text="", fields={}, error=error) if problem else item


def _with_numbers_whole(row: Row, column: int, width: int) -> Row:
    """Only where the commas of its thousands are just those that the row has too many."""
    cells = list(row.cells)
    for _ in range(min(len(cells) - width, _MOST_COMMAS)):
        if _meets_next(row._replace(cells=cells), column, ","):
            text, rest = cells[column : column + 2]
            if _NUMBER_BEGUN.search(text) and _THOUSANDS.match(rest):
                cells[column : column + 2] = [f"{text},{rest}"]
    return row._replace(cells=cells) if len(cells) == width else row


def _meets_next(row: Row, column: int, separator: str) -> bool:
    """Whether no quotation mark stands between this cell and the next."""
    pair = row.cells[column : column + 2]
    return len(pair) == 2 and separator.join(pair) in row.written


def _is_cut(row: Row, column: int, separator: str, is_spaced: bool, is_numeric: bool) -> bool:
    text, rest, *_ = [*row.cells[column : column + 2], "", ""]
    if separator not in ",;" or not (text.strip() and rest.strip()):
        return False
    if f"{text}{separator} {rest.lstrip()}" in row.written and not is_spaced:
        goes_on = len(rest.split()) > 1 and rest.strip()[0].islower()
        return goes_on or not text.endswith(SENTENCE_ENDS)
    if separator != "," or not (_meets_next(row, column, ",") and _NUMBER_BEGUN.search(text)):
        return False
    if _PLAIN_NUMBER.fullmatch(rest):
        return bool(_THOUSANDS.match(rest)) and not is_numeric
    return bool(_NUMBER_GOES_ON.match(rest))
