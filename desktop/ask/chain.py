"""The pages that led to an answer, at a glance."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.icons import Glyph
from wikitrail.desktop.look.widgets import Line
from wikitrail.desktop.page import open_citation
from wikitrail.engine.agent.steps import Answer


class Chain(QWidget):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        pages = {citation.title: citation for citation in answer.citations}
        pages.pop(answer.text or "", None)  # The answer ends the chain, page or not.
        self.setAccessibleName(" → ".join([*pages, answer.text or ""]))
        parts: list[QWidget] = []
        for title, citation in pages.items():
            chip = button(title, partial(open_citation, self, citation), "outlined chip accent")
            parts += [chip, Glyph("action")]
        self.setLayout(Flow(*parts, Line(answer.text or "", "small strong")))
