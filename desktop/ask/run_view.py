"""One run: the question, then how it ended, then the trail."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.outcome import AnswerCard, UnfinishedCard
from wikitrail.desktop.ask.trail import Trail
from wikitrail.desktop.look.widgets import Paragraph, column
from wikitrail.engine.steps import Answer, Citation, Event


class RunView(QWidget):
    """Draws events, wherever they come from."""

    cited = Signal(Citation)

    def __init__(self, question: str) -> None:
        super().__init__()
        self.question = question
        self.answer: Answer | None = None
        self.outcome: QWidget | None = None
        self.trail = Trail()
        self.trail.cited.connect(self.cited)
        heading = Paragraph(question, "large strong", selectable=True)
        self._layout = column(heading, self.trail, spacing=16, margins=(0, 4, 0, 0))
        self.setLayout(self._layout)

    def advance(self, event: Event) -> None:
        if isinstance(event, Answer):
            self.answer = event
            card = AnswerCard(event)
            card.cited.connect(self.cited)
            self.trail.fold()
            self._end(card)
        else:
            self.trail.advance(event)

    def abandon(self, reason: str) -> None:
        self._end(UnfinishedCard(reason))

    def _end(self, outcome: QWidget) -> None:
        self.outcome = outcome
        self.trail.end()
        self._layout.insertWidget(1, outcome)
        outcome.stackUnder(self.trail)  # The order of children is the order that Tab takes.
