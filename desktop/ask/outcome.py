"""How a run ended: its answer or verdict with the citations, or why there is none."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import (
    Label,
    Paragraph,
    Tile,
    column,
    row,
    rule,
    styled,
)
from wikitrail.desktop.page import open_citation
from wikitrail.desktop.words import Mark, claim_marks, dotted
from wikitrail.engine.agent.steps import Answer, Citation, Ending
from wikitrail.engine.claims.checklist import VERDICT_KINDS
from wikitrail.engine.claims.verdict import Verdict

_LONGEST_HEADLINE = 60


class AnswerCard(QFrame):
    def __init__(self, answer: Answer, *, is_narrow: bool = False) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(self.tr("Answer"))
        self._text_look = "small" if is_narrow else ""
        seconds = Label(self.tr("{:.1f} s").format(answer.usage.seconds), "small muted")
        is_verdict = isinstance(answer, Verdict)
        glyph, tone, words = self._mark(answer)
        size = "large" if is_verdict else "small"
        mark = row(Glyph(glyph, tone), Paragraph(words, f"{size} strong {tone}"), spacing=6)
        head = column(mark, spacing=4, margins=(10, 6, 10, 6))
        if not is_verdict:
            text = answer.text or self.tr("No answer was found")
            is_headline = answer.text and len(text) <= _LONGEST_HEADLINE and not is_narrow
            size = "huge" if is_headline else "large"
            head.addWidget(Paragraph(text, f"{size} strong", selectable=True))
        for note in self._verdict_notes(answer) if is_verdict else self._notes(answer):
            head.addWidget(Paragraph(note, "small muted"))
        (head if is_narrow else mark).addWidget(seconds)
        layout = column(head, spacing=2, margins=(2, 4, 2, 4) if is_narrow else (8, 8, 8, 8))
        if answer.citations:
            layout.addLayout(row(rule(), margins=(10, 0, 10, 4)))
        for number, citation in enumerate(answer.citations, 1):
            layout.addWidget(self._citation(number, citation, answer.grounded))
        self.setLayout(layout)

    def _mark(self, answer: Answer) -> Mark:
        if isinstance(answer, Verdict):
            return claim_marks()[VERDICT_KINDS[answer.text]]
        return {
            "grounded": Mark("check", "accent", self.tr("Supported by the library")),
            "from_memory": Mark("thought", "caution", self.tr("From the model's memory")),
            "not_confirmed": Mark("alert", "caution", self.tr("Not confirmed by the library")),
            "no_answer": Mark("close", "muted", self.tr("No answer")),
        }[answer.mark]

    def _notes(self, answer: Answer) -> list[str]:
        endings: dict[Ending, str] = {
            "step_limit": self.tr("The step limit was reached."),
            "context_full": self.tr("The model's context was full, so it had to answer."),
            "no_action": self.tr("The model wrote no usable action."),
        }
        notes = [] if answer.ending == "finished" else [endings[answer.ending]]
        if answer.text and answer.from_memory:
            notes.append(self.tr("The library does not confirm it."))
        if not answer.text:
            notes.append(self.tr("Try other words, or another library or model."))
        elif answer.citations and not answer.grounded:
            notes.append(self.tr("These are only the closest sentences; the answer may be wrong."))
        return notes

    def _verdict_notes(self, answer: Answer) -> list[str]:
        notes = [self.tr("{:.0%} confident").format(answer.confidence)]
        if answer.from_memory:
            notes.append(self.tr("From the model's memory"))
        elif answer.citations and not answer.grounded:
            notes.append(self.tr("These are only the closest sentences."))
        return [dotted(*notes)]

    def _citation(self, number: int, citation: Citation, is_support: bool) -> Tile:
        place = " › ".join(filter(None, (citation.title, citation.section)))
        badge = Label(str(number), "badge strong accent" if is_support else "badge strong muted")
        words = column(
            Paragraph(place, "small strong accent"),
            Paragraph(citation.quote, self._text_look),
            spacing=1,
        )
        content = row(badge, words, spacing=10, margins=(10, 7, 10, 7))
        content.setAlignment(badge, Qt.AlignmentFlag.AlignTop)
        name = self.tr("Citation {number}, {place}").format(number=number, place=place)
        tile = Tile(name, content)
        tile.setAccessibleDescription(citation.quote)
        tile.clicked.connect(partial(open_citation, self, citation))
        return tile


class UnfinishedCard(QFrame):
    def __init__(self, reason: str) -> None:
        super().__init__()
        styled(self, "card").setAccessibleName(reason)
        self.setLayout(row(Glyph("close"), Paragraph(reason, "muted"), margins=(18, 12, 18, 12)))
