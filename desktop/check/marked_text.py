"""The document, or the list, with each claim marked in its place. Each claim is a link."""

import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit, QWidget

from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import styled
from wikitrail.desktop.reader.formats import Formats, block_shape, item_shape
from wikitrail.desktop.words import claim_marks
from wikitrail.engine.claims.checklist import SYMBOLS, Checklist, kind_of, unread_page
from wikitrail.engine.claims.marking import Segment
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.index.documents.document import ParagraphKind

_SLICE_SECONDS = 0.015
# Qt lays a whole paragraph out again for each verdict, so a longer one is drawn as several.
_MOST_SEGMENTS = 60
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class MarkedText(QTextBrowser):
    """`chosen` carries an item's place. With a filter, only the claims of one kind are listed."""

    chosen = Signal(int)

    def __init__(self, checklist: Checklist) -> None:
        super().__init__()
        self._checklist = checklist
        self._filter: str | None = None
        self._selected: int | None = None
        self._spans: dict[int, tuple[int, int]] = {}
        self._marks = claim_marks()
        self._drawing = QTimer(self)
        self._drawing.timeout.connect(self._draw_a_slice)
        styled(self, "card").setAccessibleName(self.tr("Claims"))
        self.setOpenLinks(False)
        # Tab would otherwise stop at every claim.
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleDescription(self.tr("The arrow keys choose a claim."))
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.anchorClicked.connect(self._follow)
        self.ensurePolished()
        self.show_only(None)

    @property
    def is_drawing(self) -> bool:
        return self._drawing.isActive()

    def show_only(self, kind: str | None) -> None:
        self._filter, self._spans, self._theme = kind, {}, current_theme()
        self._formats = Formats(self._theme, self.font().pixelSize())
        self.setExtraSelections([])
        document = QTextDocument(undoRedoEnabled=False, documentMargin=16, defaultFont=self.font())
        self.setDocument(document)
        self._document = document  # Only now, as this frees the one that was on show.
        self._left = self._paragraphs()
        self._drawing.start(0)

    def update_claim(self, place: int) -> None:
        """A symbol is one character, so no other claim moves."""
        kind = kind_of(self._checklist.items[place])
        if place in self._spans:
            start, end = self._spans[place]
            style, symbol = self._styles(place)
            self._cursor(start, end).mergeCharFormat(style)
            self._cursor(start, start + 1).insertText(SYMBOLS[kind], symbol)
            self._outline()
        elif kind == self._filter:
            self._left = self._paragraphs()
            self._drawing.start(0)

    def select(self, place: int, *, scrolls: bool) -> None:
        self._selected = place
        self._outline()
        if scrolls and place in self._spans:
            bar, start = self.verticalScrollBar(), self._spans[place][0]
            top, height = self.cursorRect(self._cursor(start, start)).top(), self.height()
            if not 0 <= top <= height * 3 // 4:
                bar.setValue(bar.value() + top - height // 3)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier and self._spans:
            places = list(self._spans)
            at = places.index(self._selected) + step if self._selected in self._spans else 0
            self.chosen.emit(place := places[max(0, min(at, len(places) - 1))])
            self.select(place, scrolls=True)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, is_next: bool) -> bool:
        return QWidget.focusNextPrevChild(self, is_next)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # A document holds its own colours, so it is drawn again.
        if (
            event.type() == QEvent.Type.StyleChange
            and self._spans
            and self._theme != current_theme()
        ):
            self.show_only(self._filter)

    def _follow(self, address: QUrl) -> None:
        self.chosen.emit(int(address.path()))

    def _paragraphs(self) -> Iterator[tuple[ParagraphKind, Sequence[Segment]]]:
        _, items, document = self._checklist
        if document and self._filter is None:
            for kind, segments in document.paragraphs:
                yield from (
                    (kind, segments[at : at + _MOST_SEGMENTS])
                    for at in range(0, len(segments), _MOST_SEGMENTS)
                )
            return
        for place, item in enumerate(items):
            if place not in self._spans and self._filter in (None, kind_of(item)):
                yield "prose", [Segment(self._listed(item), place)]

    def _listed(self, item: Item[Verdict]) -> str:
        if page := unread_page(item):
            return self.tr("Page {}").format(page)
        return " ".join((item.text or item.error or "").split())

    def _draw_a_slice(self) -> None:
        deadline, cursor = time.monotonic() + _SLICE_SECONDS, QTextCursor(self._document)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        while time.monotonic() < deadline:
            paragraph = next(self._left, None)
            if paragraph is None:
                self._drawing.stop()
                break
            cursor.beginEditBlock()
            self._draw(cursor, *paragraph)
            cursor.endEditBlock()
        self._outline()

    def _draw(self, cursor: QTextCursor, kind: ParagraphKind, segments: Sequence[Segment]) -> None:
        shape = item_shape(1) if kind == "item" else block_shape(below=9)
        shape.setLineHeight(128, shape.LineHeightTypes.ProportionalHeight.value)
        plain = self._formats.heading(2) if kind == "heading" else self._formats.body
        if cursor.position():
            cursor.insertBlock(shape, plain)
        else:
            cursor.setBlockFormat(shape)
        cursor.insertText("•\t" if kind == "item" else "", self._formats.label)
        for text, place in segments:
            if place is None or self._checklist.items[place].skipped == "heading" == kind:
                cursor.insertText(text, plain)
                continue
            start, (style, symbol) = cursor.position(), self._styles(place)
            whole = QTextCharFormat(plain)
            whole.merge(style)
            cursor.insertText(SYMBOLS[kind_of(self._checklist.items[place])], symbol)
            cursor.insertText(f"\xa0{text}", whole)
            self._spans[place] = start, cursor.position()

    def _styles(self, place: int) -> tuple[QTextCharFormat, QTextCharFormat]:
        """For a claim, and for its symbol."""
        kind, theme = kind_of(self._checklist.items[place]), self._theme
        _, tone, words = self._marks[kind]
        style = QTextCharFormat()
        style.setAnchor(True)
        style.setAnchorHref(f"claim:{place}")
        style.setToolTip(words)
        style.setForeground(QColor(theme.muted if kind == "skipped" else theme.text))
        style.setBackground(QColor(getattr(theme, f"{tone}_wash", theme.surface)))
        symbol = self._formats.heading(6)
        symbol.merge(style)
        symbol.setForeground(QColor(getattr(theme, tone)))
        return style, symbol

    def _outline(self) -> None:
        if self._selected in self._spans:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(*self._spans[self._selected])
            mark.cursor.setKeepPositionOnInsert(True)
            mark.format.setFontUnderline(True)
            mark.format.setUnderlineColor(QColor(self._theme.text))
            self.setExtraSelections([mark])

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self._document)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor
