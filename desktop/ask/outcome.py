"""The cards that end a run without a reply, and what all such cards share."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from wikitrail.desktop.ask.sources import source
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import Label, Paragraph, column, row, rule, styled
from wikitrail.desktop.words import Mark, claim_marks, dotted, seconds_words
from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.checklist import VERDICT_KINDS
from wikitrail.engine.claims.verdict import Verdict


def marked(mark: Mark, size: str = "small") -> QHBoxLayout:
    words = Paragraph(mark.words, f"{size} strong {mark.tone}")
    return row(Glyph(mark.glyph, mark.tone), words, spacing=6)


def seconds_taken(answer: Answer) -> Label:
    return Label(seconds_words(answer.usage.seconds), "small muted")


def card_layout(head: QLayout, *body: QWidget | QLayout, is_narrow: bool = False) -> QVBoxLayout:
    head.setContentsMargins(10, 4, 4, 0)
    return column(head, *body, spacing=4, margins=(2, 4, 2, 4) if is_narrow else (8, 8, 8, 8))


class VerdictCard(QFrame):
    def __init__(self, verdict: Verdict) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(self.tr("Answer"))
        head = marked(claim_marks()[VERDICT_KINDS[verdict.text]], "large")
        head.addWidget(seconds_taken(verdict))
        notes = row(Paragraph(self._notes(verdict), "small muted"), margins=(10, 0, 10, 4))
        layout = card_layout(head, notes)
        if verdict.citations:
            layout.addLayout(row(rule(), margins=(10, 0, 10, 2)))
        for number, citation in enumerate(verdict.citations, 1):
            layout.addWidget(source(number, citation, is_support=verdict.grounded))
        self.setLayout(layout)

    def _notes(self, verdict: Verdict) -> str:
        notes = [self.tr("{:.0%} confident").format(verdict.confidence)]
        if verdict.from_memory:
            notes.append(self.tr("From the model's memory"))
        elif verdict.citations and not verdict.grounded:
            notes.append(self.tr("These are only the closest sentences."))
        return dotted(*notes)


class UnfinishedCard(QFrame):
    def __init__(self, reason: str) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(reason)
        self.setLayout(row(Glyph("close"), Paragraph(reason, "muted"), margins=(18, 12, 18, 12)))
