"""How a claim is written in the marked text: its symbol, its words, and any tags after them."""

from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor

from wikitrail.desktop.look.theme import Theme
from wikitrail.desktop.reader.formats import Formats
from wikitrail.desktop.words import claim_marks, claim_tags
from wikitrail.engine.claims.checklist import SYMBOLS, kind_of, tags_of
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.corrections import Piece


class ClaimStyles:
    def __init__(self, theme: Theme, formats: Formats) -> None:
        self._theme, self._formats = theme, formats
        self._marks, self._tags = claim_marks(), claim_tags()

    def write(
        self,
        cursor: QTextCursor,
        address: str,
        item: Item[Verdict],
        pieces: list[Piece],
        around: QTextCharFormat,
    ) -> None:
        kind, theme = kind_of(item), self._theme
        _, tone, words = self._marks[kind]
        tags = [self._tags[tag] for tag in tags_of(item)]
        link = QTextCharFormat()
        link.setAnchor(True)
        link.setAnchorHref(address)
        link.setToolTip(" · ".join([words, *tags]))
        link.setBackground(QColor(getattr(theme, f"{tone}_wash", theme.surface)))
        body = _merged(around, link, theme.muted if kind == "skipped" else theme.text)
        symbol = _merged(self._formats.heading(6), link, getattr(theme, tone))
        cursor.insertText(SYMBOLS[kind], symbol)
        cursor.insertText("\xa0", body)
        for text, role in pieces:
            arrow = "\xa0→\xa0" if role == "right" else ""
            cursor.insertText(arrow + text, self._for_role(role, body))
        for tag in tags:
            unbroken = tag.replace(" ", "\xa0")
            cursor.insertText(f" [{unbroken}]", _merged(self._formats.label, link, theme.muted))

    def _for_role(self, role: str, body: QTextCharFormat) -> QTextCharFormat:
        theme, style = self._theme, QTextCharFormat(body)
        colours = {"wrong": theme.danger, "right": theme.accent, "replaced": theme.muted}
        if role in colours:
            style.setForeground(QColor(colours[role]))
        if role == "right":
            style.setFontWeight(QFont.Weight.DemiBold)
        style.setFontStrikeOut(role in ("wrong", "replaced"))
        return style


def _merged(base: QTextCharFormat, link: QTextCharFormat, colour: str) -> QTextCharFormat:
    style = QTextCharFormat(base)
    style.merge(link)
    style.setForeground(QColor(colour))
    return style
