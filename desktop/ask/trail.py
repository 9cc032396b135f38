"""The steps of a run, as cards along a line, growing as the events arrive."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.step_card import NODE, StepCard, waypoint
from wikitrail.desktop.look.controls import progress_bar
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import STRETCH, Line, column, discard, frame
from wikitrail.engine.agent.steps import Calibrating, Draft, Reading, Step


class Trail(QWidget):
    """`edited` carries a step's place and its new text."""

    edited = Signal(int, str)

    def __init__(self, *, is_editable: bool) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Trail"))
        self._is_editable = is_editable
        self.cards: list[StepCard] = []
        self.activity = Line("", "small muted")
        self.progress = progress_bar(self.tr("Progress"))
        self.progress.setMaximumWidth(240)
        glyph = Glyph("waiting", "node muted", NODE)
        self._waiting = frame(waypoint(glyph, [self.activity, STRETCH], self.progress))
        self._layout = column(self._waiting, spacing=8)
        self.setLayout(self._layout)

    def wait(self, activity: str, done: int = 0, total: int = 0) -> None:
        """With no total, the bar only shows that something is going on."""
        self.activity.setText(activity)
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self._waiting.show()

    def advance(self, event: Calibrating | Reading | Draft | Step) -> None:
        match event:
            case Calibrating(done, total):
                self.wait(self.tr("Measuring this model's lean, once only…"), done, total)
            case Reading(done, total):
                self._drop_draft()  # The model is starting its reply again.
                self.wait(self.tr("The model is reading…"), done, total)
            case Draft() if (card := self._draft()) and card.step.kind == event.kind:
                card.continue_draft(event)
            case Draft():
                self._add(event)
                self._waiting.hide()
            case Step():
                self._add(event)
                self.wait(self.tr("Working…"))

    def end(self) -> None:
        """The observations fold, so that the whole way can be seen at once."""
        self._drop_draft()
        self._waiting.hide()
        for card in self.cards:
            card.fold()

    def paintEvent(self, event: QPaintEvent) -> None:
        stops = [stop for stop in (*self.cards, self._waiting) if stop.isVisible()]
        if stops:
            with QPainter(self) as painter:
                painter.fillRect(NODE // 2, 0, 1, stops[-1].y(), QColor(current_theme().line))

    def _add(self, step: Step | Draft) -> None:
        self._drop_draft()
        card = StepCard(step, is_editable=self._is_editable)
        card.edited.connect(partial(self.edited.emit, len(self.cards)))
        self._layout.insertWidget(self._layout.count() - 1, card)
        self.cards.append(card)
        card.show()
        self.update()

    def _draft(self) -> StepCard | None:
        return self.cards[-1] if self.cards and isinstance(self.cards[-1].step, Draft) else None

    def _drop_draft(self) -> None:
        if self._draft():
            discard(self.cards.pop())
