"""One question with all its runs: the first, and one for each edit of a step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from wikitrail.desktop.ask.run_view import RunView
from wikitrail.desktop.look.controls import button, toggle
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import Paragraph, column, frame, row
from wikitrail.desktop.words import dotted, strategy_names
from wikitrail.desktop.work.model_holder import RunRequest
from wikitrail.desktop.work.problems import Topic
from wikitrail.desktop.work.run import LiveRun, State
from wikitrail.desktop.work.session import Session
from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.questions.steering import steered
from wikitrail.engine.results.history.saved import SavedQuestion


class QuestionView(QWidget):
    """`changed` comes when a run begins or ends. `typed` is the question in the user's words."""

    changed = Signal()
    wanted_as_typed = Signal()

    def __init__(self, session: Session, typed: str) -> None:
        super().__init__()
        self._session = session
        self.typed = self.question = typed
        self.views: list[RunView] = []
        self._sources: list[LiveRun | SavedQuestion] = []
        self._understood = Paragraph("", "muted", selectable=True)
        as_typed = button(self.tr("Ask it as typed"), self.wanted_as_typed.emit, "flat link")
        self._understanding = frame(row(self._understood, as_typed))
        self._understanding.hide()
        self._tabs = Flow()
        self.tabs = QButtonGroup(self)
        self.tabs.idToggled.connect(lambda place, is_on: self.views[place].setVisible(is_on))
        self._tab_row = frame(self._tabs)
        self._head = column(Paragraph(typed, "large strong", selectable=True), spacing=2)
        self._head.addWidget(self._understanding)
        self._layout = column(self._head, self._tab_row, spacing=12, margins=(0, 4, 0, 0))
        self.setLayout(self._layout)

    @property
    def view(self) -> RunView:
        return self.views[self.tabs.checkedId()]

    @property
    def going(self) -> LiveRun | None:
        last = self._sources[-1]
        return last if isinstance(last, LiveRun) and last.state is State.GOING else None

    def begin(self, request: RunRequest) -> None:
        run = self._session.begin(request)
        self._add(run, is_editable=True).follow(run, self._session.model)
        run.begun.connect(lambda: self._show_understood(run.text))
        run.ended.connect(self.changed)

    def reopen(self, saved: SavedQuestion) -> None:
        """A step can be edited only with the library that it came from."""
        source, library = saved.provenance, self._session.library
        is_at_hand = library is not None and library.name == source.library
        facts = dotted(source.date, source.library, source.model, strategy_names()[source.strategy])
        self._head.addWidget(Paragraph(facts, "small muted"))
        self._show_understood(saved.title)
        self._add(saved, is_editable=is_at_hand).replay(saved.steps, saved.answer)

    def stop(self) -> bool:
        if run := self.going:
            run.end(State.STOPPED)
        return run is not None

    def shown_run(self) -> SavedQuestion | None:
        source = self._sources[self.tabs.checkedId()]
        return source.as_saved() if isinstance(source, LiveRun) else source

    def _add(self, source: LiveRun | SavedQuestion, *, is_editable: bool) -> RunView:
        view, place = RunView(is_editable=is_editable), len(self.views)
        view.trail.edited.connect(self._steer)
        self.views.append(view)
        self._sources.append(source)
        self._layout.addWidget(view)
        tab = toggle(self.tr("Edit {}").format(place) if place else self.tr("First run"))
        self._tabs.addWidget(tab)
        self.tabs.addButton(tab, place)
        tab.setChecked(True)
        self._tab_row.setVisible(place > 0)
        return view

    def _show_understood(self, question: str) -> None:
        self.question = question
        self._understood.setText(self.tr("Understood as: {}").format(question))
        self._understanding.setVisible(question != self.typed)

    def _steer(self, place: int, text: str) -> None:
        saved, problems = self.shown_run(), self._session.problems
        assert saved
        try:
            strategy, given = steered(saved.provenance.strategy, saved.steps, place, text)
        except BadQuestionError:
            forms = self.tr(
                "That step cannot be run. Write a thought in a sentence or two, and an action as "
                "Search[…], Lookup[…] or Finish[…]; a strategy with no library has only Finish."
            )
            problems.tell(Topic.QUESTION, forms)
            return
        problems.dismiss(Topic.QUESTION)
        self.view.trail.cards[place].cancel_edit()
        self.stop()
        self.begin(RunRequest(self.question, strategy, given=given))
        self.changed.emit()
