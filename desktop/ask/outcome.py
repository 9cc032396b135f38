"""How a run ended: its answer with the citations, or why there is none."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import (
    STRETCH,
    Label,
    Paragraph,
    Tile,
    column,
    row,
    rule,
    styled,
)
from wikitrail.engine.steps import Answer, Citation, Ending

_LONGEST_HEADLINE = 60


class AnswerCard(QFrame):
    cited = Signal(Citation)

    def __init__(self, answer: Answer) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(self.tr("Answer"))
        seconds = Label(self.tr("{:.1f} s").format(answer.usage.seconds), "small muted")
        text = answer.text or self.tr("No answer was found")
        is_headline = answer.text and len(text) <= _LONGEST_HEADLINE
        head = column(
            row(*self._mark(answer), STRETCH, seconds, spacing=6),
            Paragraph(text, "huge strong" if is_headline else "large strong", selectable=True),
            *(Paragraph(note, "small muted") for note in self._notes(answer)),
            spacing=4,
            margins=(10, 6, 10, 6),
        )
        layout = column(head, spacing=2, margins=(8, 8, 8, 8))
        if answer.citations:
            layout.addLayout(row(rule(), margins=(10, 0, 10, 4)))
        for number, citation in enumerate(answer.citations, 1):
            layout.addWidget(self._citation(number, citation, answer.grounded))
        self.setLayout(layout)

    def _mark(self, answer: Answer) -> tuple[Glyph, Label]:
        if not answer.text:
            glyph, tone, words = "close", "muted", self.tr("No answer")
        elif answer.grounded:
            glyph, tone, words = "check", "accent", self.tr("Supported by the library")
        else:
            glyph, tone, words = "alert", "caution", self.tr("Not confirmed by the library")
        return Glyph(glyph, tone), Label(words, f"small strong {tone}")

    def _notes(self, answer: Answer) -> list[str]:
        endings: dict[Ending, str] = {
            "step_limit": self.tr("The step limit was reached, so the model had to answer."),
            "context_full": self.tr("The model's context was full, so it had to answer."),
            "no_action": self.tr("The model wrote no usable action."),
        }
        notes = [] if answer.ending == "finished" else [endings[answer.ending]]
        if not answer.text:
            notes.append(self.tr("Try other words, or another library or model."))
        elif answer.from_memory:
            notes.append(self.tr("The answer is from the model's memory, and may be wrong."))
        elif answer.citations and not answer.grounded:
            notes.append(self.tr("These are only the closest sentences; the answer may be wrong."))
        return notes

    def _citation(self, number: int, citation: Citation, is_support: bool) -> Tile:
        place = " › ".join(filter(None, (citation.title, citation.section)))
        badge = Label(str(number), "badge strong accent" if is_support else "badge strong muted")
        words = column(
            Paragraph(place, "small strong accent"), Paragraph(citation.quote), spacing=1
        )
        content = row(badge, words, spacing=10, margins=(10, 7, 10, 7))
        content.setAlignment(badge, Qt.AlignmentFlag.AlignTop)
        name = self.tr("Citation {number}, {place}").format(number=number, place=place)
        tile = Tile(name, content)
        tile.setAccessibleDescription(citation.quote)
        tile.clicked.connect(partial(self.cited.emit, citation))
        return tile


class UnfinishedCard(QFrame):
    def __init__(self, reason: str) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(reason)
        self.setLayout(row(Glyph("close"), Paragraph(reason, "muted"), margins=(18, 12, 18, 12)))
