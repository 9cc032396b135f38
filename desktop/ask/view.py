"""The question box, over either a welcome or the latest question."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.question_box import QuestionBox
from wikitrail.desktop.ask.question_view import QuestionView
from wikitrail.desktop.ask.welcome import Welcome
from wikitrail.desktop.look.controls import Scroller, order_tabs
from wikitrail.desktop.look.widgets import STRETCH, centred, column, discard
from wikitrail.desktop.page import Page
from wikitrail.desktop.work.model_holder import RunRequest
from wikitrail.desktop.work.session import Session
from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.results.history.saved import SavedQuestion


class AskView(Page):
    guide_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.question: QuestionView | None = None
        self._before: Answer | None = None  # The last that was answered.
        self.box = QuestionBox(self.tr("Ask a question"), self.tr("Ask"))
        self._content = QWidget()
        self._contents = column(self._content, STRETCH, margins=(0, 0, 0, 24))
        scroller = Scroller(self.tr("Answer and trail"), self._contents)
        self._bar = scroller.verticalScrollBar()
        self._end_of_scroll = 0
        self.setLayout(column(centred(self.box), scroller, spacing=14, margins=(0, 20, 0, 0)))
        self.setFocusProxy(self.box)

        self._bar.rangeChanged.connect(self._follow_trail)
        self.box.asked.connect(self.ask)
        self.box.stop_button.clicked.connect(self.escape)
        session.library_changed.connect(self.start_afresh)
        self.start_afresh()

    def ask(self, text: str, *, may_follow_up: bool = True) -> None:
        """In place of any run that is going here."""
        question = self._session.accepts(text)
        if question is None:
            return
        self._before = (self.question and self.question.view.answer) or self._before
        before = self._before if may_follow_up else None
        self._leave_question()
        if " ".join(self.box.field.text().split()) == question:
            self.box.field.clear()
        request = RunRequest(question, self._session.settings.strategy, before=before)
        self._open(question).begin(request)
        self._changed()
        self.box.setFocus()

    def reopen(self, saved: SavedQuestion) -> None:
        if self.question and (going := self.question.going) and going.id == saved.id:
            return
        self._leave_question()
        self._open(saved.typed).reopen(saved)
        self._changed()

    def forget(self) -> None:
        self._leave_question()
        self.box.field.setText("")  # Unlike `clear`, this cannot be undone.
        self.start_afresh()

    def start_afresh(self) -> None:
        """A finished run leaves with its library, as its citations would lead nowhere."""
        if not (self.question and self.question.going):
            self.question = self._before = None
            welcome = Welcome(self._session.library)
            welcome.asked.connect(self.ask)
            welcome.guide_wanted.connect(self.guide_wanted)
            self._show(welcome)
            self._changed()

    def escape(self) -> bool:
        if self.question is None:
            return False
        cards = self.question.view.trail.cards
        return any(card.cancel_edit() for card in cards) or self.question.stop()

    def shown_run(self) -> SavedQuestion | None:
        return self.question.shown_run() if self.question else None

    def _leave_question(self) -> None:
        if self.question:
            self.question.changed.disconnect(self._changed)
            self.question.stop()

    def _open(self, typed: str) -> QuestionView:
        self.question = view = QuestionView(self._session, typed)
        view.changed.connect(self._changed)
        view.wanted_as_typed.connect(lambda: self.ask(typed, may_follow_up=False))
        self._show(view)
        return view

    def _changed(self) -> None:
        question, field = self.question, self.box.field
        is_going = bool(question and question.going)
        is_answered = bool(question and question.view.answer)
        self.box.show_running(is_going)
        hints = self.tr("Ask a question"), self.tr("Ask a follow-up, or a new question")
        field.setPlaceholderText(hints[is_answered])
        if question and not (is_going or is_answered or field.text()):
            field.setText(question.typed)  # So that Enter tries it again.
            field.selectAll()
        elif question and is_going and field.text() == question.typed:
            field.clear()
        self._bar.setValue(0)
        self._end_of_scroll = 0
        order_tabs(self.box.stop_button, self._content)

    def _show(self, content: QWidget) -> None:
        discard(self._content)
        self._content = content
        self._contents.insertWidget(0, content)

    def _follow_trail(self, _: int, end: int) -> None:
        """Keep the newest step in view, unless the user has scrolled away from it."""
        if self.question and self.question.going and self._bar.value() >= self._end_of_scroll:
            self._bar.setValue(end)
        self._end_of_scroll = end
