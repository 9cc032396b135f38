"""The card in which a library, a model or an offer is listed."""

from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.dialogs import confirm
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import STRETCH, Line, Paragraph, column, frame, row
from wikitrail.desktop.work.session import Session
from wikitrail.engine.upkeep.jobs.job import BackgroundJob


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


def upkeep_buttons(parent: QWidget, session: Session, model: str) -> list[QWidget]:
    """Verify and Remove, for a model of any kind."""
    question = QCoreApplication.translate("Models", "Remove the model {}?").format(model)
    detail = QCoreApplication.translate("Models", "Its file is deleted.")
    verb = QCoreApplication.translate("Models", "Remove")
    verify = partial(session.jobs.add, BackgroundJob("verify model", model))
    remove = partial(confirm, parent, question, detail, verb, partial(session.remove_model, model))
    return [button(QCoreApplication.translate("Models", "Verify"), verify), button(verb, remove)]
