"""The text of an article: draws it between events, and marks and shows a sentence in it."""

import time

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.reader.document import Article
from wikitrail.engine.agent.steps import Citation

_SLICE_SECONDS = 0.025


class ArticleText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.article: Article | None = None
        self._unmarked: tuple[int, int] | None = None  # In the page's text.
        self._goal: tuple[int, float] | None = None  # A position, and the share of view above it.
        self._drawing = QTimer(self)
        self._drawing.timeout.connect(self._draw_a_slice)
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAccessibleName(self.tr("Article"))

    @property
    def is_drawing(self) -> bool:
        return self._drawing.isActive()

    def top(self) -> int:
        """The position in the document that is uppermost in view."""
        # In the margin beside a table, Qt would give the place before the whole table.
        return self.cursorForPosition(QPoint(self.viewport().width() // 4, 0)).position()

    def present(self, article: Article, citation: Citation | None, top: int | None) -> None:
        """Scroll to `top`, or without that to the citation."""
        self.setExtraSelections([])
        self.setDocument(article.document)
        self.article = article  # Only now, as this frees the document that was on show.
        self._unmarked = _locate(citation, article.page.text) if citation else None
        self._goal = None if top is None else (top, 0)
        self._drawing.start(0)

    def _draw_a_slice(self) -> None:
        assert self.article
        deadline = time.monotonic() + _SLICE_SECONDS
        while self.is_drawing and time.monotonic() < deadline:
            if not self.article.draw_more():
                self._drawing.stop()
        if self._unmarked and self._unmarked[1] <= self.article.drawn:
            self._mark(list(self.article.ranges(*self._unmarked)))
            self._unmarked = None
        if self._goal and self._goal[0] < self.document().characterCount():
            self._approach(*self._goal)

    def _mark(self, ranges: list[tuple[int, int]]) -> None:
        marks = []
        for first, last in ranges:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(self.document())
            mark.cursor.setPosition(first)
            mark.cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
            mark.cursor.setKeepPositionOnInsert(True)  # Or it would grow with the document.
            mark.format.setBackground(QColor(current_theme().marker))
            marks.append(mark)
        self.setExtraSelections(marks)
        if ranges and self._goal is None:
            self._goal = ranges[0][0], 1 / 3

    def _approach(self, position: int, share_above: float) -> None:
        """The goal stays until there is enough text below it to scroll that far."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(position)
        bar, height = self.verticalScrollBar(), self.viewport().height()
        depth = bar.value() + self.cursorRect(cursor).top()
        wanted = 0 if share_above and depth < height * 0.7 else depth - round(height * share_above)
        if position < self.document().firstBlock().length():
            wanted = 0  # With the margin above the title.
        bar.setValue(wanted)
        if bar.value() >= wanted:
            self._goal = None


def _locate(citation: Citation, text: str) -> tuple[int, int] | None:
    start = citation.start
    if not text.startswith(citation.quote, start):  # The library was rebuilt meanwhile.
        start = text.find(citation.quote)
    return (start, start + len(citation.quote)) if start >= 0 else None
