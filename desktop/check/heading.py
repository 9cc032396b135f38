"""A claim above its evidence, with its correction and whatever the editor has done to it."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame, QWidget

from wikitrail.desktop.ask.outcome import marked
from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import Label, Paragraph, clear, column, frame, row
from wikitrail.desktop.words import claim_marks, shortened
from wikitrail.engine.agent.question import LONGEST_QUESTION
from wikitrail.engine.claims.checklist import SYMBOLS, kind_of
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.corrections import claim_pieces


class ClaimHeading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._item: Item[Verdict] = Item(None)
        self.claim = Paragraph("", "large strong", selectable=True)
        self._cards = column()
        self.setLayout(column(self.claim, self._cards, spacing=10, margins=(0, 2, 4, 0)))

    def show_claim(self, item: Item[Verdict]) -> None:
        before, self._item = self._item, item
        self._write_claim()
        if _on_cards(item) == _on_cards(before):
            return
        clear(self._cards)
        if first := item.unedited:
            kind = kind_of(first)
            pattern = (
                self.tr("Before: {}, by you") if first.editors_verdict else self.tr("Before: {}")
            )
            was = pattern.format(f"{SYMBOLS[kind]} {claim_marks()[kind].words}")
            self._cards.addWidget(_text_card(self.tr("edited by you"), was, first.text))
        if item.unfinished_edit:
            state = self.tr("Not checked yet")
            self._cards.addWidget(_text_card(self.tr("your edit"), state, item.unfinished_edit))
        if item.editors_verdict:
            head = marked(claim_marks()[kind_of(item)], "large")
            head.addWidget(Label(self.tr("your verdict"), "badge caution"))
            head.setContentsMargins(18, 10, 12, 10)
            self._cards.addWidget(frame(head, "card draft"))
            self._cards.addWidget(Label(self.tr("The engine's verdict"), "small strong muted"))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:  # Rich text holds its own colours.
            self._write_claim()

    def _write_claim(self) -> None:
        pieces, theme = claim_pieces(self._item), current_theme()
        if len(pieces) == 1 and pieces[0].role == "plain":
            self.claim.setTextFormat(Qt.TextFormat.PlainText)
            self.claim.setText(shortened(self._item.text, LONGEST_QUESTION))
            return
        forms = {
            "wrong": f'<s style="color: {theme.danger}">{{}}</s>',
            "right": f'<span style="color: {theme.accent}">&nbsp;→&nbsp;{{}}</span>',
        }
        self.claim.setTextFormat(Qt.TextFormat.RichText)
        self.claim.setText("".join(forms.get(p.role, "{}").format(escape(p.text)) for p in pieces))


def _on_cards(item: Item[Verdict]) -> tuple[object, ...]:
    return item.unedited, item.unfinished_edit, item.editors_verdict


def _text_card(badge: str, state: str, text: str) -> QFrame:
    head = row(Label(badge, "badge caution"), Paragraph(state, "small muted"))
    words = Paragraph(shortened(text, LONGEST_QUESTION), selectable=True)
    return frame(column(head, words, spacing=4, margins=(12, 8, 12, 10)), "card draft")
