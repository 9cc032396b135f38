"""The steps of a run, as cards along a line, growing as the events arrive."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from wikitrail.desktop.ask.evidence import Evidence
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import (
    STRETCH,
    Label,
    Paragraph,
    column,
    discard,
    row,
)
from wikitrail.engine.steps import Citation, Draft, Reading, Step, StepKind

_NODE = 26


class _Waypoint(QWidget):
    """An icon on the trail's line, with a heading and a body beside it."""

    def __init__(self, glyph: Glyph, heading: Sequence[QWidget], body: QWidget) -> None:
        super().__init__()
        top = row(*heading, STRETCH)
        top.addStrut(_NODE)
        layout = row(glyph, column(top, body, spacing=2), spacing=12)
        layout.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)


class StepCard(QWidget):
    """A `Draft` is the model's own writing, so far."""

    cited = Signal(Citation)

    def __init__(self, step: Step | Draft) -> None:
        super().__init__()
        self.step = step
        names: dict[StepKind, str] = {
            "thought": self.tr("Thought"),
            "action": self.tr("Action"),
            "observation": self.tr("Observation"),
        }
        authors = {"engine": self.tr("by the engine"), "user": self.tr("by you")}
        heading = [Label(names[step.kind], "small strong muted")]
        if isinstance(step, Step) and step.by != "model":
            heading.append(Label(authors[step.by], "badge muted"))
        self.setAccessibleName(", ".join(label.text() for label in heading))
        body: QWidget
        if isinstance(step, Step) and step.evidence:
            body = Evidence(step.evidence)
            body.cited.connect(self.cited)
        else:
            look = {"thought": "", "action": "code", "observation": "muted"}[step.kind]
            body = Paragraph(step.text, look, selectable=True)
        self._body = body
        glyph = Glyph(step.kind, "node accent" if step.kind == "action" else "node muted", _NODE)
        self.setLayout(row(_Waypoint(glyph, heading, body)))

    def continue_draft(self, draft: Draft) -> None:
        assert isinstance(self._body, Paragraph)
        self.step = draft
        self._body.setText(draft.text)


class Trail(QWidget):
    cited = Signal(Citation)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Trail"))
        self.cards: list[StepCard] = []
        self.activity = Label("", "small muted")
        self.progress = QProgressBar()
        self.progress.setTextVisible(False)
        self.progress.setMaximumWidth(240)
        self.progress.setAccessibleName(self.tr("Progress"))
        glyph = Glyph("waiting", "node muted", _NODE)
        self._waiting = _Waypoint(glyph, [self.activity], self.progress)
        self._layout = column(self._waiting, spacing=10)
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

    def fold(self) -> None:
        """Shorten the observations, so that the whole way can be seen at once."""
        for evidence in self.findChildren(Evidence):
            evidence.fold()

    def end(self) -> None:
        self._drop_draft()
        self._waiting.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        stops = [stop for stop in (*self.cards, self._waiting) if stop.isVisible()]
        if stops:
            with QPainter(self) as painter:
                painter.fillRect(_NODE // 2, 0, 1, stops[-1].y(), QColor(current_theme().line))

    def _add(self, step: Step | Draft) -> None:
        self._drop_draft()
        card = StepCard(step)
        card.cited.connect(self.cited)
        self._layout.insertWidget(self._layout.count() - 1, card)
        self.cards.append(card)
        card.show()
        self.update()

    def _draft(self) -> StepCard | None:
        return self.cards[-1] if self.cards and isinstance(self.cards[-1].step, Draft) else None

    def _drop_draft(self) -> None:
        if self._draft():
            discard(self.cards.pop())
