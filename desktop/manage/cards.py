"""The card in which a library, a model or an offer is listed."""

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import STRETCH, Line, Paragraph, column, frame, row


def card(glyph: str, name: str, detail: str, *parts: QWidget) -> QFrame:
    """Its buttons stand at the end. The other parts are badges, beside the name."""
    buttons = [part for part in parts if isinstance(part, QPushButton)]
    badges = [part for part in parts if part not in buttons]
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
