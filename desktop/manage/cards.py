"""The card in which a library, a model or an offer is listed."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import STRETCH, Line, Paragraph, column, frame, row


def card(
    glyph: str, name: str, detail: str, badges: Sequence[QWidget], buttons: Sequence[QPushButton]
) -> QFrame:
    words = column(
        row(Line(name, "strong"), *badges, STRETCH), Paragraph(detail, "small muted"), spacing=1
    )
    layout = row(Glyph(glyph, side=24), words, *buttons, margins=(12, 9, 12, 9))
    layout.setStretchFactor(words, 1)
    made = frame(layout, "card")
    made.setAccessibleName(name)
    for each in buttons:
        each.setAccessibleName(f"{each.text()}: {name}")
    return made
