"""Find in page."""

from functools import partial

from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from wikitrail.desktop.look.controls import Field
from wikitrail.desktop.look.widgets import Label, icon_button, row


class Finder(QWidget):
    def __init__(self, text: QTextBrowser) -> None:
        super().__init__()
        self._text = text
        self.field = Field(self.tr("Find in the article"))
        self.count = Label("", "small muted")
        self.previous_button = icon_button("up", self.tr("Previous match"))
        self.next_button = icon_button("down", self.tr("Next match"))
        parts = self.field, self.count, self.previous_button, self.next_button
        self.setLayout(row(*parts, spacing=6, margins=(16, 0, 8, 8)))
        self.field.textChanged.connect(self._begin)
        self.field.sent.connect(partial(self._find, is_backward=False))
        self.next_button.clicked.connect(partial(self._find, is_backward=False))
        self.previous_button.clicked.connect(partial(self._find, is_backward=True))
        self.hide()

    def _begin(self, wanted: str) -> None:
        count = self._text.toPlainText().lower().count(wanted.lower())
        self.count.setText(self.tr("{:,} found").format(count) if wanted else "")
        cursor = self._text.textCursor()
        cursor.setPosition(cursor.selectionStart())  # So that a longer word may match in place.
        self._text.setTextCursor(cursor)
        self._find(is_backward=False)

    def _find(self, *, is_backward: bool) -> None:
        """Past the last match comes the first."""
        document, wanted = self._text.document(), self.field.text()
        way = QTextDocument.FindFlag.FindBackward if is_backward else QTextDocument.FindFlag(0)
        edge = QTextCursor(document)
        edge.movePosition(edge.MoveOperation.End if is_backward else edge.MoveOperation.Start)
        for start in (self._text.textCursor(), edge):
            if not (found := document.find(wanted, start, way)).isNull():
                self._text.setTextCursor(found)
                return
