"""The question box, over either a welcome or the latest run."""

from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from wikitrail.desktop.ask.question_box import QuestionBox
from wikitrail.desktop.ask.run_view import RunView
from wikitrail.desktop.ask.welcome import Welcome
from wikitrail.desktop.look.widgets import STRETCH, Tile, centred, column, discard, frame
from wikitrail.desktop.work.session import Session
from wikitrail.engine.steps import Answer, Citation, Event


class AskView(QWidget):
    cited = Signal(Citation)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.run: RunView | None = None
        self.box = QuestionBox()
        self._content = QWidget()
        self._contents = column(self._content, STRETCH, margins=(0, 0, 0, 24))
        self._scroller = QScrollArea()
        self._scroller.setAccessibleName(self.tr("Answer and trail"))
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Always there, if invisible, so that the text does not shift when the trail grows long.
        self._scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._bar = self._scroller.verticalScrollBar()
        self._scroller.setWidget(frame(centred(frame(self._contents), has_scroll_bar=True)))
        self._end_of_scroll = 0
        self.setLayout(column(centred(self.box), self._scroller, spacing=14, margins=(0, 20, 0, 0)))
        self.setMinimumWidth(400)
        self.setFocusProxy(self.box)

        self._bar.rangeChanged.connect(self._follow_trail)
        self.box.asked.connect(session.ask)
        self.box.stop_button.clicked.connect(session.stop)
        session.library_changed.connect(self._welcome)
        session.run_started.connect(self._begin)
        session.run_advanced.connect(self._advance)
        session.model_changed.connect(self._tell_of_loading)
        session.run_stopped.connect(lambda: self._abandon(self.tr("Stopped.")))
        session.run_failed.connect(lambda: self._abandon(self.tr("This could not be answered.")))
        self._welcome()

    def _welcome(self) -> None:
        """A finished run leaves with its library, as its citations would lead nowhere."""
        if not self._session.is_running:
            self.run = None
            welcome = Welcome(self._session.library)
            welcome.asked.connect(self._session.ask)
            self._show(welcome)

    def _begin(self, question: str) -> None:
        if " ".join(self.box.field.text().split()) == question:
            self.box.field.clear()
        self.box.setFocus()
        self.box.show_running(True)
        self.run = RunView(question)
        self.run.cited.connect(self.cited)
        self._show(self.run)
        self._tell_of_loading()

    def _tell_of_loading(self) -> None:
        if self.run and self._session.is_running and not self.run.trail.cards:
            is_loaded = self._session.model.status is not None
            self.run.trail.wait(self.tr("Working…") if is_loaded else self.tr("Loading the model…"))

    def _advance(self, event: Event) -> None:
        assert self.run
        self.run.advance(event)
        if isinstance(event, Answer):
            self._end()

    def _abandon(self, reason: str) -> None:
        assert self.run
        self.run.abandon(reason)
        if not self.box.field.text():
            self.box.field.setText(self.run.question)
            self.box.field.selectAll()
        self._end()

    def _end(self) -> None:
        self.box.show_running(False)
        self._bar.setValue(0)
        self._order_tabs()

    def _show(self, content: QWidget) -> None:
        discard(self._content)
        self._content = content
        self._contents.insertWidget(0, content)
        self._bar.setValue(0)
        self._end_of_scroll = 0
        self._order_tabs()

    def _order_tabs(self) -> None:
        """Left alone, new widgets would come last in the window, behind the reader."""
        for first, second in pairwise([self.box.stop_button, *self._content.findChildren(Tile)]):
            self.setTabOrder(first, second)

    def _follow_trail(self, _: int, end: int) -> None:
        """Keep the newest step in view, unless the user has scrolled away from it."""
        if self._session.is_running and self._bar.value() >= self._end_of_scroll:
            self._bar.setValue(end)
        self._end_of_scroll = end
