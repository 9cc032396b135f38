"""One run: how it ended, the chain of its pages, then its trail."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.chain import Chain
from wikitrail.desktop.ask.outcome import AnswerCard, UnfinishedCard
from wikitrail.desktop.ask.trail import Trail
from wikitrail.desktop.look.widgets import column
from wikitrail.desktop.work.model_queue import ModelQueue
from wikitrail.desktop.work.run import LiveRun, State
from wikitrail.engine.agent.steps import Answer, Event, Step


class RunView(QWidget):
    """Draws events, wherever they come from."""

    def __init__(self, *, is_editable: bool = False, is_narrow: bool = False) -> None:
        super().__init__()
        self.answer: Answer | None = None
        self.outcome: QWidget | None = None
        self._is_narrow = is_narrow
        self._run: LiveRun | None = None
        self.trail = Trail(is_editable=is_editable)
        self._layout = column(self.trail, spacing=14)
        self.setLayout(self._layout)

    def follow(self, run: LiveRun, model: ModelQueue) -> None:
        self._run = run
        is_loaded = model.state.status is not None
        self.trail.wait(self.tr("Waiting…") if is_loaded else self.tr("Loading the model…"))
        for step in run.steps:
            self.advance(step)
        run.advanced.connect(self.advance)
        run.ended.connect(self._ended)

    def replay(self, steps: Sequence[Step], answer: Answer | None) -> None:
        for step in steps:
            self.advance(step)
        if answer:
            self.advance(answer)
        else:
            self._end(UnfinishedCard(self.tr("This run did not reach its end.")))

    def advance(self, event: Event) -> None:
        if not isinstance(event, Answer):
            self.trail.advance(event)
            return
        self.answer = event
        self._end(AnswerCard(event, is_narrow=self._is_narrow))
        has_chain = any(citation.title != event.text for citation in event.citations)
        if has_chain and event.text and event.confidence is None and not event.from_memory:
            chain = Chain(event)
            self._layout.insertWidget(1, chain)
            chain.stackUnder(self.trail)

    def _ended(self) -> None:
        assert self._run
        reasons = {
            State.STOPPED: self.tr("Stopped."),
            State.FAILED: self.tr("This could not be answered."),
            State.REFUSED: self._run.refusal,
        }
        if self._run.state in reasons:
            self._end(UnfinishedCard(reasons[self._run.state]))

    def _end(self, outcome: QWidget) -> None:
        self.outcome = outcome
        self.trail.end()
        self._layout.insertWidget(0, outcome)
        outcome.stackUnder(self.trail)  # The order of children is the order that Tab takes.
