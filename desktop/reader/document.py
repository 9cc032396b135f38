"""Turns a page into a Qt document. No markup is involved, and any thread may do it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from PySide6.QtGui import (
    QColor,
    QFont,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)

from wikitrail.desktop.look.theme import Theme
from wikitrail.desktop.reader.tables import Grid, Piece, block_cells, grids
from wikitrail.index.page import Block, Page

# A wider table would not fit beside the answer, so its rows are written out as lines.
MOST_COLUMNS = 5

_HEADING_SCALES = {1: 1.85, 2: 1.3, 3: 1.1}
_LINE_HEIGHT_PERCENT = 112


class Span(NamedTuple):
    """`text` stands at `start` in the page's text, and at `position` in the document."""

    start: int
    text: str
    position: int


@dataclass(frozen=True)
class Article:
    page: Page
    document: QTextDocument
    spans: Sequence[Span]

    def ranges(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Where `page.text[start:end]` is drawn. Qt counts UTF-16 units, Python code points."""
        for span in self.spans:
            first, last = max(start - span.start, 0), min(end - span.start, len(span.text))
            if first < last:
                yield (
                    span.position + _utf16_length(span.text[:first]),
                    span.position + _utf16_length(span.text[:last]),
                )


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def draw_article(page: Page, targets: Collection[str], theme: Theme, font: QFont) -> Article:
    """Only links to `targets` are drawn as links. Each one's address is its title, quoted."""
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setDefaultFont(font)
    document.setDocumentMargin(24)
    document.setIndentWidth(22)
    writer = _Writer(document, targets, theme)
    writer.write_page(page)
    return Article(page, document, writer.spans)


class _Writer:
    def __init__(self, document: QTextDocument, targets: Collection[str], theme: Theme) -> None:
        self.spans: list[Span] = []
        self._cursor = QTextCursor(document)
        self._targets = targets
        self._theme = theme
        self._pixels = document.defaultFont().pixelSize()
        self._is_block_unused = True

    def write_page(self, page: Page) -> None:
        self._cursor.beginEditBlock()
        self._begin_block(below=12)
        self._cursor.insertText(page.title, self._heading_style(1))
        for kind, group in groupby(page.placed_blocks(), key=lambda placed: placed[2].kind):
            blocks = [(start, block) for start, _, block in group]
            if kind == "field":
                self._write_infobox(blocks)
            elif kind == "row":
                for grid in grids(blocks):
                    self._write_grid(grid)
            else:
                for start, block in blocks:
                    self._write_block(Piece(block, start, 0, block.text))
        self._cursor.endEditBlock()

    def _write_block(self, piece: Piece) -> None:
        block, style = piece.block, self._style()
        if block.kind == "heading":
            self._begin_block(above=18, below=6)
            style = self._heading_style(block.level)
        elif block.kind == "item":
            self._begin_block(below=5)
            bullets = QTextListFormat()
            bullets.setStyle(QTextListFormat.Style.ListDisc)
            bullets.setIndent(min(max(block.level, 1), 6))
            self._cursor.createList(bullets)
        else:
            self._begin_block(below=10)
            if block.kind == "caption":
                style = self._style(0.93, muted=True)
        self._write(piece, style)

    def _write_infobox(self, fields: list[tuple[int, Block]]) -> None:
        cells = [cell for start, block in fields for cell in block_cells(start, block)]
        table = self._begin_table(len(cells), [32, 68])
        for row, cell in enumerate(cells):
            self._enter_cell(table, row, 0)
            self._write(cell.label, self._style(0.93, muted=True))
            self._enter_cell(table, row, 1)
            self._write(cell.value, self._style(0.93))
        self._end_table()

    def _write_grid(self, grid: Grid) -> None:
        if len(grid.columns) > MOST_COLUMNS:
            self._write_rows_as_lines(grid)
            return
        header_rows = int(any(label for label, _ in grid.columns))
        table = self._begin_table(header_rows + len(grid.rows), [])
        table.appendColumns(len(grid.columns) - 1)
        for place, (label, _) in enumerate(grid.columns if header_rows else ()):
            self._enter_cell(table, 0, place)
            self._cursor.insertText(label, self._style(0.93, muted=True, strong=True))
        for row, cells in enumerate(grid.rows, header_rows):
            for place, column in enumerate(grid.columns):
                self._enter_cell(table, row, place)
                if column in cells:
                    self._write(cells[column].value, self._style(0.93))
        self._end_table()

    def _write_rows_as_lines(self, grid: Grid) -> None:
        muted, plain = self._style(0.93, muted=True), self._style(0.93)
        for cells in grid.rows:
            self._begin_block(below=10)
            for place, cell in enumerate(cells.values()):
                self._cursor.insertText("  ·  " if place else "", muted)
                self._write(cell.label, muted)
                self._cursor.insertText(": " if cell.label.text else "", muted)
                self._write(cell.value, plain)

    def _write(self, piece: Piece, style: QTextCharFormat) -> None:
        done = 0
        if piece.offset is not None:
            start = piece.block_start + piece.offset
            self.spans.append(Span(start, piece.text, self._cursor.position()))
            for link in piece.block.links:
                first = max(link.start - piece.offset, done)
                last = min(link.end - piece.offset, len(piece.text))
                if first < last and link.target in self._targets:
                    self._cursor.insertText(piece.text[done:first], style)
                    self._cursor.insertText(piece.text[first:last], self._link(style, link.target))
                    done = last
        self._cursor.insertText(piece.text[done:], style)

    def _begin_block(self, above: int = 0, below: int = 0) -> None:
        shape = QTextBlockFormat()
        shape.setTopMargin(above)
        shape.setBottomMargin(below)
        proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight
        shape.setLineHeight(_LINE_HEIGHT_PERCENT, proportional.value)
        if self._is_block_unused:
            self._cursor.setBlockFormat(shape)
        else:
            self._cursor.insertBlock(shape, self._style())
        self._is_block_unused = False

    def _begin_table(self, rows: int, percentages: list[int]) -> QTextTable:
        percent = QTextLength.Type.PercentageLength
        shape = QTextTableFormat()
        shape.setBorder(0)
        shape.setBorderCollapse(True)
        shape.setCellSpacing(0)
        shape.setCellPadding(5)
        shape.setBottomMargin(16)
        shape.setWidth(QTextLength(percent, 100))
        shape.setColumnWidthConstraints([QTextLength(percent, share) for share in percentages])
        return self._cursor.insertTable(rows, len(percentages) or 1, shape)

    def _enter_cell(self, table: QTextTable, row: int, column: int) -> None:
        shape = QTextTableCellFormat()
        shape.setBottomBorder(1)
        shape.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        shape.setBottomBorderBrush(QColor(self._theme.line))
        if column == 0:
            shape.setLeftPadding(0)
        cell = table.cellAt(row, column)
        cell.setFormat(shape)
        self._cursor.setPosition(cell.firstPosition())

    def _end_table(self) -> None:
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._is_block_unused = True

    def _heading_style(self, level: int) -> QTextCharFormat:
        return self._style(_HEADING_SCALES.get(level, 1), strong=True)

    def _style(
        self, scale: float = 1, *, muted: bool = False, strong: bool = False
    ) -> QTextCharFormat:
        style = QTextCharFormat()
        style.setProperty(QTextCharFormat.Property.FontPixelSize, round(self._pixels * scale))
        if muted:
            style.setForeground(QColor(self._theme.muted))
        if strong:
            style.setFontWeight(QFont.Weight.DemiBold)
        return style

    def _link(self, around: QTextCharFormat, target: str) -> QTextCharFormat:
        style = QTextCharFormat(around)
        style.setAnchor(True)
        style.setAnchorHref(f"page:{quote(target, safe='')}")
        style.setForeground(QColor(self._theme.accent))
        return style
