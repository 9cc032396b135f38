"""A scrolling column that keeps the right thing in view while its content grows and shrinks."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from wikitrail.desktop.look.controls import Scroller

_ROOM_ABOVE = 16


class SteadyScroller(Scroller):
    """It makes for its goal whenever the content's height changes, unless the user has left it."""

    def __init__(self, name: str, content: QLayout) -> None:
        super().__init__(name, content)
        self._goal: Callable[[], int] | None = None
        self._is_at_goal = False
        self._bar = self.verticalScrollBar()
        self._bar.rangeChanged.connect(self._approach)
        self._bar.valueChanged.connect(self._moved)

    def follow(self, widget: QWidget, shows_end: Callable[[], bool] = lambda: False) -> None:
        """Show its top and as much as fits below, or while `shows_end`, the end of it all."""
        self._aim(lambda: self._bar.maximum() if shows_end() else self._top(widget) - _ROOM_ABOVE)

    def hold(self, widget: QWidget) -> None:
        """Keep it where it is on the screen."""
        above = self._top(widget) - self._bar.value()
        self._aim(lambda: self._top(widget) - above)

    def let_go(self) -> None:
        self._goal = None

    def _aim(self, goal: Callable[[], int]) -> None:
        self._goal, self._is_at_goal = goal, True
        self._approach()

    def _approach(self) -> None:
        if self._goal and self._is_at_goal:
            self._bar.setValue(self._goal())

    def _moved(self, value: int) -> None:
        if self._goal:
            self._is_at_goal = value == max(0, min(self._goal(), self._bar.maximum()))

    def _top(self, widget: QWidget) -> int:
        content = self.widget()
        assert content
        return widget.mapTo(content, widget.rect().topLeft()).y()
