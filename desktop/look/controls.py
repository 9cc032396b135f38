"""Buttons, fields and the scrolling column that most pages are."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import Label, Line, Tile, centred, frame, row, styled


def button(
    text: str, on_click: Callable[[], object] | None = None, look: str = "outlined compact"
) -> QPushButton:
    made = styled(QPushButton(text.replace("&", "&&")), look)
    made.setAutoDefault(True)  # So that Enter presses it.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    if on_click:
        made.clicked.connect(lambda: on_click())
    return made


def toggle(text: str, look: str = "outlined chip") -> QPushButton:
    made = button(text, look=look)
    made.setCheckable(True)
    return made


def order_tabs(first: QWidget, *within: QWidget) -> None:
    """Left alone, new widgets would come last in the window."""
    widgets = (widget for each in within for widget in each.findChildren(QWidget))
    stops = [widget for widget in widgets if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for before, after in pairwise([first, *(stop for stop in stops if not stop.focusProxy())]):
        QWidget.setTabOrder(before, after)


class KeyButton(Tile):
    """It shows the first of its keys. A box that is being typed in keeps letters for itself."""

    def __init__(
        self, text: str, on_click: Callable[[], object], *keys: str, tone: str = ""
    ) -> None:
        parts = Label(text, f"small {tone}"), Label(keys[0], "badge muted")
        super().__init__(text, row(*parts, spacing=6, margins=(9, 4, 5, 4)), f"outlined key {tone}")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setToolTip(", ".join(keys))
        self.setAccessibleDescription(self.toolTip())
        self.clicked.connect(lambda: on_click())
        for key in keys:
            QShortcut(QKeySequence(key), self, self.click)


class Disclosure(Tile):
    """Checked while what it stands for is unfolded."""

    def __init__(self, name: str) -> None:
        arrow, self._detail = Glyph("right"), Line("", "small muted")
        content = row(arrow, Label(name, "small strong muted"), self._detail, margins=(5, 3, 9, 3))
        super().__init__(name, content)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setCheckable(True)
        self.toggled.connect(lambda is_open: arrow.show_path("down" if is_open else "right"))

    def describe(self, detail: str) -> None:
        self._detail.setText(detail)
        self.setAccessibleDescription(detail)


class Field(QLineEdit):
    """Enter sends, except when it belongs to an input method that is still composing."""

    sent = Signal()

    def __init__(self, name: str, hint: str = "", look: str = "field") -> None:
        super().__init__()
        self._is_composing = False
        styled(self, look).setAccessibleName(name)
        self.setPlaceholderText(hint or name)
        self.setAcceptDrops(False)  # A dropped file is the window's.
        self.returnPressed.connect(self._send)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def _send(self) -> None:
        if not self._is_composing:
            self.sent.emit()


class Scroller(QScrollArea):
    """Unless `is_wide`, its content keeps a readable width, in the middle."""

    def __init__(self, name: str, content: QLayout, *, is_wide: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        if not is_wide:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            content = centred(frame(content), has_scroll_bar=True)
        # Always there, if invisible, so that the text does not shift when it grows long.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setWidget(frame(content))


def progress_bar(name: str) -> QProgressBar:
    bar = QProgressBar()
    bar.setTextVisible(False)
    bar.setAccessibleName(name)
    return bar
