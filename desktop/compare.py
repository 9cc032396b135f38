"""One question under several strategies, side by side. They take turns at the model."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from wikitrail.desktop.ask.question_box import QuestionBox
from wikitrail.desktop.ask.run_view import RunView
from wikitrail.desktop.look.controls import Scroller, order_tabs, toggle
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import STRETCH, Line, Paragraph, clear, column, frame, row
from wikitrail.desktop.page import Page
from wikitrail.desktop.words import strategy_names
from wikitrail.desktop.work.model_holder import RunRequest
from wikitrail.desktop.work.problems import Topic
from wikitrail.desktop.work.run import LiveRun, State
from wikitrail.desktop.work.session import Session
from wikitrail.engine.agent.strategy_names import StrategyName

_PAPERS_FOUR = ("standard", "cot", "act", "react")
_NARROWEST = 228


class CompareView(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._runs: list[LiveRun] = []
        self.views: dict[StrategyName, RunView] = {}
        self.box = QuestionBox(self.tr("One question for every strategy"), self.tr("Compare"))
        self.choices = {name: toggle(words) for name, words in strategy_names().items()}
        self._columns = row(spacing=14, margins=(24, 4, 12, 24))
        head = column(self.box, Flow(*self.choices.values()), spacing=10, margins=(24, 20, 24, 0))
        self._scroller = Scroller(self.tr("Answers side by side"), self._columns, is_wide=True)
        layout = column(head, spacing=14)
        layout.addWidget(self._scroller, stretch=1)
        self.setLayout(layout)
        self.setFocusProxy(self.box.field)
        for name, choice in self.choices.items():
            choice.setChecked(name in _PAPERS_FOUR)
            choice.setToolTip(self._about(name))
            choice.toggled.connect(self._introduce)
        self.box.asked.connect(self._compare)
        self.box.stop_button.clicked.connect(self.escape)
        session.library_changed.connect(self._start_afresh)
        self._introduce()

    def escape(self) -> bool:
        going = [run for run in self._runs if run.state is State.GOING]
        for run in reversed(going):
            run.end(State.STOPPED)
        return bool(going)

    def forget(self) -> None:
        self.escape()
        self.box.field.setText("")
        self._start_afresh()

    def _chosen(self) -> list[StrategyName]:
        return [name for name, choice in self.choices.items() if choice.isChecked()]

    def _start_afresh(self) -> None:
        if not any(run.state is State.GOING for run in self._runs):
            self.views = {}
            self._introduce()

    def _introduce(self) -> None:
        if not self.views:
            clear(self._columns)
            for name in self._chosen():
                self._add_column(name)

    def _compare(self, text: str) -> None:
        if (question := self._session.accepts(text)) is None:
            return
        if not self._chosen():
            self._session.problems.tell(Topic.QUESTION, self.tr("Choose at least one strategy."))
            return
        self.escape()
        clear(self._columns)
        self._runs, self.views = [], {}
        for name in self._chosen():
            run = self._session.begin(RunRequest(question, name))
            view = self.views[name] = RunView(is_narrow=True)
            view.follow(run, self._session.model)
            run.ended.connect(self._changed)
            self._runs.append(run)
            self._add_column(name, view)
        self._changed()

    def _changed(self) -> None:
        self.box.show_running(any(run.state is State.GOING for run in self._runs))
        order_tabs([*self.choices.values()][-1], self._scroller)

    def _add_column(self, name: StrategyName, *body: QWidget) -> None:
        about = Paragraph(self._about(name), "small muted")
        about.setMinimumHeight(2 * about.fontMetrics().lineSpacing())
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        title = Line(strategy_names()[name], "large strong")
        made = frame(column(title, about, *body, STRETCH, spacing=4))
        made.setMinimumWidth(_NARROWEST)
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._columns.addWidget(made, stretch=1)

    def _about(self, name: StrategyName) -> str:
        return {
            "standard": self.tr("Answers at once, from memory."),
            "cot": self.tr("Thinks first, but only from memory."),
            "act": self.tr("Searches the library without thinking."),
            "react": self.tr("Thinks and searches in turn, with the engine's help."),
            "react-paper": self.tr("Thinks and searches as in the ReAct paper, with no help."),
            "rag": self.tr("Reads the three best pages, and answers."),
            "cot-sc": self.tr("Thinks from memory many times, and counts the answers."),
            "react+cot-sc": self.tr("Votes if the library confirms no answer."),
            "cot-sc+react": self.tr("Searches if the vote has no majority."),
        }[name]
