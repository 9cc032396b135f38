"""The cards that end a run without a reply, and what all such cards share."""

from collections.abc import Iterator

from PySide6.QtWidgets import QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

from wikitrail.desktop.ask.sources import source
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import Label, Paragraph, column, row, rule, styled
from wikitrail.desktop.words import Mark, claim_marks, dotted, seconds_words
from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.checklist import VERDICT_KINDS
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.results.reply import has_sources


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
        for finding, look in self._findings(verdict):
            layout.addLayout(row(Paragraph(finding, look, selectable=True), margins=(10, 0, 10, 4)))
        if verdict.citations:
            layout.addLayout(row(rule(), margins=(10, 0, 10, 2)))
        for number, citation in enumerate(verdict.citations, 1):
            layout.addWidget(source(number, citation, is_support=has_sources(verdict)))
        self.setLayout(layout)

    def _findings(self, verdict: Verdict) -> Iterator[tuple[str, str]]:
        """Each with its look."""
        if correction := verdict.correction:
            pattern = self.tr("In place of “{wrong}”, the library gives “{right}”.")
            yield pattern.format(wrong=correction.wrong, right=correction.right), "strong"
        if verdict.disputed:
            words = self.tr(
                "The library disagrees with itself: one of these passages bears the claim out, "
                "and another contradicts it."
            )
            yield words, "strong caution"

    def _notes(self, verdict: Verdict) -> str:
        notes = [self.tr("{:.0%} confident").format(verdict.confidence)]
        if verdict.from_memory:
            notes.append(self.tr("From the model's memory"))
        elif verdict.citations and not has_sources(verdict):
            notes.append(self.tr("These are only the closest sentences."))
        return dotted(*notes)


class UnfinishedCard(QFrame):
    def __init__(self, reason: str) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(reason)
        self.setLayout(row(Glyph("close"), Paragraph(reason, "muted"), margins=(18, 12, 18, 12)))
