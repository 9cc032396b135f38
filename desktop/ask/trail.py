"""The steps of a run, as cards along a line, growing as the events arrive."""

from collections import Counter
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wikitrail.desktop.ask.step_card import NODE, StepCard, waypoint
from wikitrail.desktop.look.controls import progress_bar
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import STRETCH, Line, column, discard, frame
from wikitrail.desktop.words import dotted
from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.steps import Draft, Reading, Step
from wikitrail.engine.wiki.passages import CALCULATE


class Trail(QWidget):
    """`edited` carries a step's place and its new text."""

    edited = Signal(int, str)

    def __init__(self, *, is_editable: bool) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Trail"))
        self._is_editable = is_editable
        self.cards: list[StepCard] = []
        self._veiled: list[StepCard] = []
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

    def advance(self, event: Reading | Draft | Step) -> None:
        match event:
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
        self.rest()
        for card in self.cards:
            card.fold()

    def rest(self) -> None:
        self._waiting.hide()

    def veil(self, guess: str) -> None:
        """Each Finish that gives it, and the engine's note on that, which would repeat it."""
        for card, after in zip_longest(self.cards, self.cards[1:]):
            if card.verb == FINISH and card.text == guess:
                self._veiled.append(card)
                if after and after.step.kind == "observation":
                    self._veiled.append(after)
        for card in self._veiled:
            card.show_text(self.tr("(Hidden until you ask for the model's guess)"))

    def unveil(self) -> None:
        for card in self._veiled:
            card.show_text(card.text)

    def summary(self) -> str:
        """How often each action was taken."""
        counts = Counter(card.name for card in self.cards if card.verb not in (None, FINISH))
        return dotted(*(name if n == 1 else f"{name} × {n}" for name, n in counts.items()))

    def paintEvent(self, event: QPaintEvent) -> None:
        stops = [stop for stop in (*self.cards, self._waiting) if stop.isVisible()]
        if stops:
            with QPainter(self) as painter:
                painter.fillRect(NODE // 2, 0, 1, stops[-1].y(), QColor(current_theme().line))

    def _add(self, step: Step | Draft) -> None:
        self._drop_draft()
        is_result = bool(self.cards) and self.cards[-1].verb == CALCULATE
        card = StepCard(step, is_editable=self._is_editable, is_result=is_result)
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
