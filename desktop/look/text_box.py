"""A field for a sentence or two, which grows with its text."""

from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from wikitrail.desktop.look.widgets import styled

_MOST_LINES = 5


class TextBox(QPlainTextEdit):
    """Enter sends, unless an input method is composing, and Shift+Enter begins a line."""

    typed = Signal(str)
    sent = Signal()
    entered = Signal()

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__()
        self._is_composing = False
        self._text = ""
        styled(self, "field").setAccessibleName(name)
        self.setPlaceholderText(hint or name)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # A dropped file is the window's.
        self.textChanged.connect(self._text_changed)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def show_text(self, text: str) -> None:
        """It does not count as typed."""
        self._text = text
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif not self._is_composing:
            self.sent.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def _text_changed(self) -> None:
        self._fit()
        if self.toPlainText() != self._text:
            self._text = self.toPlainText()
            self.typed.emit(self._text)

    def _fit(self) -> None:
        self.ensurePolished()
        document, line = self.document(), self.fontMetrics().lineSpacing()
        # Japanese lines are higher than the font says, so they are measured.
        blocks = map(document.findBlockByNumber, range(min(document.blockCount(), _MOST_LINES)))
        text = sum(self.blockBoundingRect(block).height() for block in blocks)
        margins = self.contentsMargins()
        edges = margins.top() + margins.bottom() + 2 * document.documentMargin()
        self.setFixedHeight(ceil(min(max(text, line), _MOST_LINES * line) + edges))
