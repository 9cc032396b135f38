"""A conversation from top to bottom. Few questions are drawn, so its length costs nothing."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.earlier_view import EarlierView
from wikitrail.desktop.ask.question_view import QuestionView
from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.widgets import column, discard, icon_button
from wikitrail.desktop.work.conversation import Asked, Conversation
from wikitrail.desktop.work.session import Session

_AT_A_TIME = 8


class Thread(QWidget):
    """`changed` is the latest question's, and `rearranged` comes when widgets come or go.

    `touched` comes when an earlier question is about to change its height, and `growing_above`
    carries the view over which more of them are about to be drawn.
    """

    changed = Signal()
    rearranged = Signal()
    touched = Signal()
    growing_above = Signal(QWidget)

    def __init__(self, session: Session, conversation: Conversation) -> None:
        super().__init__()
        self._session, self.conversation = session, conversation
        self.views: dict[Asked, QuestionView | EarlierView] = {}
        self.latest: QuestionView | None = None
        self._gaps: list[QWidget] = []
        self._layout = column(spacing=14)
        self.setLayout(self._layout)

    def show_latest(self) -> None:
        """In full, under the few before it."""
        *before, asked = self.conversation.questions
        recent = before[-_AT_A_TIME:]
        for each, view in [*self.views.items()]:
            if each not in recent or isinstance(view, QuestionView):
                discard(self.views.pop(each))
        self.views[asked] = self.latest = QuestionView(self._session, asked, is_latest=True)
        self.latest.setContentsMargins(0, 10 if before else 0, 0, 0)
        self.latest.changed.connect(self.changed)
        self.latest.rearranged.connect(self.rearranged)
        self._fold(each for each in recent if each not in self.views)

    def unfold(self, asked: Asked) -> QWidget:
        if self.latest and asked is self.latest.asked:
            return self.latest
        view = QuestionView(self._session, asked, is_latest=False)
        view.rearranged.connect(self.rearranged)
        view.setContentsMargins(0, 6, 0, 6)
        fold_button = icon_button("up", self.tr("Fold"))
        fold_button.clicked.connect(self.touched)
        fold_button.clicked.connect(lambda: self._fold([asked]))
        view.title_row.addWidget(fold_button, alignment=Qt.AlignmentFlag.AlignTop)
        self._put(asked, view, fold_button)
        self._arrange()
        return view

    def _fold(self, questions: Iterable[Asked]) -> None:
        for asked in questions:
            view = EarlierView(asked)
            view.touched.connect(self.touched)
            view.unfold_button.clicked.connect(partial(self.unfold, asked))
            self._put(asked, view, view.unfold_button)
        self._arrange()

    def _put(self, asked: Asked, view: QuestionView | EarlierView, handle: QWidget) -> None:
        """The keyboard's focus passes from the old view to the `handle` of the new."""
        view.setParent(self)
        if old := self.views.get(asked):
            if (focused := self.window().focusWidget()) and old.isAncestorOf(focused):
                handle.setFocus()
            discard(old)
        self.views[asked] = view

    def _arrange(self) -> None:
        for gap in self._gaps:
            discard(gap)
        for view in self.views.values():
            self._layout.removeWidget(view)
        self._gaps, undrawn = [], list[Asked]()
        for asked in self.conversation.questions:
            if asked not in self.views:
                undrawn.append(asked)
                continue
            if undrawn:
                self._add(self._gap(undrawn[-_AT_A_TIME:], len(undrawn), self.views[asked]))
            self._add(self.views[asked])
            undrawn = []
        self.rearranged.emit()

    def _gap(self, nearest: list[Asked], count: int, below: QWidget) -> QWidget:
        def draw() -> None:
            self.growing_above.emit(below)
            self._fold(nearest)

        gap = button(self.tr("Show earlier questions ({:,})").format(count), draw, "flat link")
        self._gaps.append(gap)
        return gap

    def _add(self, widget: QWidget) -> None:
        self._layout.addWidget(widget)
        widget.raise_()  # The order of children is the order that Tab takes.
        widget.show()
