"""Where a question is typed, sent and stopped."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from wikitrail.desktop.look.widgets import row, styled


class QuestionField(QLineEdit):
    """Enter sends, except when it belongs to an input method that is still composing."""

    sent = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._is_composing = False
        self.returnPressed.connect(self._send)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def _send(self) -> None:
        if not self._is_composing:
            self.sent.emit()


class QuestionBox(QWidget):
    asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.field = styled(QuestionField(), "question")
        self.field.setPlaceholderText(self.tr("Ask a question"))
        self.field.setAccessibleName(self.tr("Question"))
        self.ask_button = styled(QPushButton(self.tr("Ask")), "primary wide")
        self.stop_button = styled(QPushButton(self.tr("Stop")), "outlined wide")
        self.stop_button.setToolTip(self.tr("Stop (Esc)"))
        for button in (self.ask_button, self.stop_button):
            button.setAutoDefault(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(row(self.field, self.ask_button, self.stop_button))
        self.setFocusProxy(self.field)
        self.field.sent.connect(self._send)
        self.ask_button.clicked.connect(self._send)
        self.show_running(False)

    def show_running(self, is_running: bool) -> None:
        if self.ask_button.hasFocus() or self.stop_button.hasFocus():
            self.field.setFocus()
        self.ask_button.setVisible(not is_running)
        self.stop_button.setVisible(is_running)

    def _send(self) -> None:
        self.asked.emit(self.field.text())
