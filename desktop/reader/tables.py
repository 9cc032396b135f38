"""Puts a page's table rows, each of which carries its own headers, back into grids."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from wikitrail.index.text.page import Block

# A header, and how many times it has come before in the same row.
Column: TypeAlias = tuple[str, int]
# Qt lays a table out in one go. A longer one goes on under a repeated header.
_MOST_ROWS = 50


class Piece(NamedTuple):
    """Text from a block that stands at `block_start` in the page's text.

    `offset` is its place in the block's text, or None if the block words it otherwise.
    """

    block: Block
    block_start: int
    offset: int | None
    text: str


class Cell(NamedTuple):
    label: Piece
    value: Piece


@dataclass
class Grid:
    columns: list[Column] = field(default_factory=list)
    rows: list[dict[Column, Cell]] = field(default_factory=list)

    def add(self, row: dict[Column, Cell]) -> None:
        place = 0
        for column in row:
            if column not in self.columns:
                self.columns.insert(place, column)
            place = self.columns.index(column) + 1
        self.rows.append(row)


def block_cells(start: int, block: Block) -> list[Cell]:
    end = 0

    def piece(text: str) -> Piece:
        nonlocal end
        offset = block.text.find(text, end)
        if offset < 0:
            return Piece(block, start, None, text)
        end = offset + len(text)
        return Piece(block, start, offset, text)

    cells = block.cells or (("", block.text),)
    return [Cell(piece(label), piece(value)) for label, value in cells]


def grids(rows: Iterable[tuple[int, Block]]) -> Iterator[Grid]:
    """Rows omit their empty cells, so a row goes on with a grid that has most of its headers."""
    grid = Grid()
    for start, block in rows:
        seen: Counter[str] = Counter()
        row = {}
        for cell in block_cells(start, block):
            row[cell.label.text, seen[cell.label.text]] = cell
            seen[cell.label.text] += 1
        shared = len(row.keys() & grid.columns)
        is_another_table = shared * 2 <= min(len(row), len(grid.columns))
        if grid.rows and (is_another_table or len(grid.rows) == _MOST_ROWS):
            yield grid
            grid = Grid()
        grid.add(row)
    if grid.rows:
        yield grid
