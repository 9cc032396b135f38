"""Small widgets. None of them takes text for markup."""

from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.stylesheet import SCROLL_BAR_PIXELS

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
Margins = tuple[int, int, int, int]

STRETCH = None
_WIDEST_COLUMN = 760
_GUTTER = 24
_NO_MARGINS = (0, 0, 0, 0)


def styled(widget: W, look: str) -> W:
    """Give a widget the stylesheet's rules for these words."""
    widget.setProperty("look", look.split())
    return widget


def row(
    *parts: QWidget | QLayout | None, spacing: int = 8, margins: Margins = _NO_MARGINS
) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(
    *parts: QWidget | QLayout | None, spacing: int = 8, margins: Margins = _NO_MARGINS
) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def _filled(
    layout: L, parts: tuple[QWidget | QLayout | None, ...], spacing: int, margins: Margins
) -> L:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def centred(widget: QWidget, *, has_scroll_bar: bool = False) -> QHBoxLayout:
    """Keep lines short enough to read in a wide window, with the same edges in every part."""
    widget.setMaximumWidth(_WIDEST_COLUMN)
    right = _GUTTER - SCROLL_BAR_PIXELS * has_scroll_bar
    layout = row(STRETCH, widget, STRETCH, spacing=0, margins=(_GUTTER, 0, right, 0))
    layout.setStretchFactor(widget, 10_000)
    return layout


def frame(layout: QLayout, look: str = "") -> QFrame:
    made = styled(QFrame(), look)
    made.setLayout(layout)
    return made


def rule() -> QFrame:
    line = styled(QFrame(), "rule")
    line.setFixedHeight(1)
    return line


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    """Discard its widgets."""
    for place in reversed(range(layout.count())):
        if (item := layout.itemAt(place)) and (widget := item.widget()):
            layout.removeWidget(widget)
            discard(widget)


class Label(QLabel):
    """A few words, at their natural size."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        styled(self, look).setText(text)


class Line(Label):
    """One line that ends in an ellipsis rather than widen the window."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(text, look)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() + 1
        )
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Paragraph(Label):
    """Text that wraps to the width it is given."""

    def __init__(self, text: str = "", look: str = "", *, selectable: bool = False) -> None:
        super().__init__(text, look)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        if selectable:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)


class Tile(QPushButton):
    """A button that holds other widgets. `name` is what a screen reader says."""

    def __init__(self, name: str, content: QLayout, look: str = "flat") -> None:
        super().__init__()
        self._content = content
        self.setLayout(content)
        styled(self, look).setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # So that Enter presses it.

    def sizeHint(self) -> QSize:
        return self._content.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._content.minimumSize()


def icon_button(glyph: str, name: str) -> Tile:
    button = Tile(name, row(Glyph(glyph, side=28)))
    button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    button.setToolTip(name)
    return button
