"""Where a question is typed, sent and stopped."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.look.controls import Field, button
from wikitrail.desktop.look.widgets import row


class QuestionBox(QWidget):
    asked = Signal(str)

    def __init__(self, hint: str, verb: str) -> None:
        super().__init__()
        self.field = Field(self.tr("Question"), hint, "question")
        self.ask_button = button(verb, self._send, "primary wide")
        self.stop_button = button(self.tr("Stop"), look="outlined wide")
        self.stop_button.setToolTip(self.tr("Stop (Esc)"))
        self.setLayout(row(self.field, self.ask_button, self.stop_button))
        self.field.sent.connect(self._send)
        self.show_running(False)

    def show_running(self, is_running: bool) -> None:
        if self.ask_button.hasFocus() or self.stop_button.hasFocus():
            self.field.setFocus()
        self.ask_button.setVisible(not is_running)
        self.stop_button.setVisible(is_running)

    def _send(self) -> None:
        self.asked.emit(self.field.text())
