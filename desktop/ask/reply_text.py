"""The words of a reply, with numbered marks. A click or an arrow key chooses a sentence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser, QTextEdit, QWidget

from wikitrail.desktop.look.theme import body_pixels, current_theme
from wikitrail.desktop.look.widgets import styled
from wikitrail.desktop.reader.formats import block_shape, item_shape
from wikitrail.engine.results.reply import Line, Part

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}
_PRESSING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_TABBING = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_MARK_SCALE = 0.82  # Of the window's text, however large the reply's is.
_MARK_RISE = 0.15  # Of the mark's height.
_LINE_HEIGHT_PERCENT = 120
_NO_BREAK, _WIDE_SPACE = "\xa0", "\u3000"
_WIDE_STOPS = ("。", "！", "？")
MARGIN = 3  # Room for the ring that shows the keyboard's focus.


class _Span(NamedTuple):
    start: int
    end: int
    sentence: Part


class ReplyText(QTextBrowser):
    """`chosen` carries a sentence, or None once none is. `pressed` is Enter on the chosen one."""

    chosen = Signal(object)
    pressed = Signal(object)

    def __init__(self, look: str = "") -> None:
        super().__init__()
        self._lines: Sequence[Line] = ()
        self._sentences: list[_Span] = []
        self._marks: list[_Span] = []
        self._selected: int | None = None
        self._hovered: int | None = None
        self._has_ring = False
        styled(self, f"reply {look}").setAccessibleName(self.tr("Reply"))
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        # Tab would otherwise stop at every sentence.
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.TextSelectableByMouse
        )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.document().setDocumentMargin(MARGIN)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._hover)
        self.ensurePolished()

    def present(self, lines: Sequence[Line]) -> None:
        self._lines, self._sentences, self._marks = lines, [], []
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        for number, line in enumerate(lines):
            self._draw(cursor, line, is_first=number == 0)
        cursor.endEditBlock()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if self._sentences:
            self.setAccessibleDescription(self.tr("The arrow keys choose a sentence."))
        # A copy is measured, since the text on show must keep its own width.
        self._measured = self.document().clone()
        self._shade()
        self.updateGeometry()

    def select(self, place: int | None) -> None:
        if place != self._selected:
            self._selected = place
            self._shade()
            self.chosen.emit(None if place is None else self._sentences[place].sentence)

    def heightForWidth(self, width: int) -> int:
        if not self._lines:
            return 0
        self._measured.setTextWidth(width)
        return math.ceil(self._measured.size().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if not (self._sentences and is_plain and key in (*_STEPS, *_PRESSING)):
            super().keyPressEvent(event)
        elif self._selected is None:
            self.select(0)
        elif key in _STEPS:
            self.select(max(0, min(self._selected + _STEPS[key], len(self._sentences) - 1)))
        else:
            self.pressed.emit(self._sentences[self._selected].sentence)

    def focusNextPrevChild(self, is_next: bool) -> bool:
        return QWidget.focusNextPrevChild(self, is_next)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._has_ring = event.reason() in _TABBING
        super().focusInEvent(event)
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # A document holds its own colours and sizes, so it is drawn again.
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.FontChange) and self._lines:
            self.present(self._lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._has_ring and self.hasFocus():
                painter.setPen(QColor(theme.accent))
                ring = QRectF(self.viewport().rect()).adjusted(0.5, 0.5, -0.5, -0.5)
                painter.drawRoundedRect(ring, 6, 6)
            painter.setPen(Qt.PenStyle.NoPen)
            for mark in self._marks:
                is_sure = mark.sentence.supported
                painter.setBrush(QColor(theme.accent_wash if is_sure else theme.caution_wash))
                painter.drawRoundedRect(self._room_of(mark), 5, 5)
        super().paintEvent(event)

    def _draw(self, cursor: QTextCursor, line: Line, *, is_first: bool) -> None:
        shape = item_shape(1) if line.is_item else block_shape()
        shape.setTopMargin(0 if is_first else 3 if line.is_item else 8)
        shape.setBottomMargin(0)
        shape.setLineHeight(_LINE_HEIGHT_PERCENT, shape.LineHeightTypes.ProportionalHeight.value)
        plain = QTextCharFormat()
        if is_first:
            cursor.setBlockFormat(shape)
        else:
            cursor.insertBlock(shape, plain)
        cursor.insertText("•\t" if line.is_item else "", plain)
        for part in line.parts:
            if part.is_sentence:
                self._draw_sentence(cursor, part)
            else:
                cursor.insertText(part.text, plain)

    def _draw_sentence(self, cursor: QTextCursor, sentence: Part) -> None:
        theme, place, start = current_theme(), len(self._sentences), cursor.position()
        style, mark = QTextCharFormat(), QTextCharFormat()
        mark.setFont(self._mark_font())
        mark.setBaselineOffset(100 * _MARK_RISE)
        mark.setForeground(QColor(theme.accent if sentence.supported else theme.caution))
        for each, kind in ((style, "sentence"), (mark, "mark")):
            each.setAnchor(True)
            each.setAnchorHref(f"{kind}:{place}")
            each.setToolTip("" if sentence.supported else self.tr("Not confirmed by the library"))
        if not sentence.supported:
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
            style.setUnderlineColor(QColor(theme.caution))
        cursor.insertText(sentence.text, style)
        self._sentences.append(_Span(start, cursor.position(), sentence))
        for label in sentence.marks if sentence.supported else ["?"]:
            cursor.insertText(_NO_BREAK, mark)
            start = cursor.position()
            cursor.insertText(f"{_NO_BREAK * 2}{label}{_NO_BREAK * 2}", mark)
            self._marks.append(_Span(start, cursor.position(), sentence))
        # Japanese has no space before the next sentence, whose marks these would seem to be.
        cursor.insertText(_WIDE_SPACE if sentence.text.endswith(_WIDE_STOPS) else _NO_BREAK, mark)

    def _mark_font(self) -> QFont:
        font = self.font()
        font.setPixelSize(round(body_pixels() * _MARK_SCALE))
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def _room_of(self, mark: _Span) -> QRectF:
        block, metrics = self.document().findBlock(mark.start), QFontMetricsF(self._mark_font())
        start, end = mark.start - block.position(), mark.end - block.position()
        line = block.layout().lineForTextPosition(start)
        if not line.isValid():
            return QRectF()
        left, right = sorted(line.cursorToX(place)[0] for place in (start, end))  # type: ignore[index]
        top = line.y() + line.ascent() - metrics.ascent() - metrics.height() * _MARK_RISE
        room = QRectF(left, top, right - left, metrics.height())
        return room.translated(block.layout().position())

    def _follow(self, address: QUrl) -> None:
        place = int(address.path())
        is_second_click = place == self._selected and address.scheme() == "sentence"
        self.select(None if is_second_click else place)

    def _hover(self, address: QUrl) -> None:
        self._hovered = None if address.isEmpty() else int(address.path())
        self._shade()

    def _shade(self) -> None:
        theme, shades = current_theme(), []
        for place, colour in ((self._hovered, theme.hover), (self._selected, theme.marker)):
            if place is not None:
                shade = QTextEdit.ExtraSelection()
                shade.cursor = QTextCursor(self.document())
                shade.cursor.setPosition(self._sentences[place].start)
                shade.cursor.setPosition(
                    self._sentences[place].end, QTextCursor.MoveMode.KeepAnchor
                )
                shade.format.setBackground(QColor(colour))
                shades.append(shade)
        self.setExtraSelections(shades)
