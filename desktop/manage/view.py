"""The page of libraries and models."""

from PySide6.QtGui import QShowEvent

from wikitrail.desktop.look.controls import Scroller
from wikitrail.desktop.look.widgets import STRETCH, Paragraph, column
from wikitrail.desktop.manage.libraries import Libraries
from wikitrail.desktop.manage.models import Models
from wikitrail.desktop.page import Page
from wikitrail.desktop.work.session import Session


class ManageView(Page):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.libraries, self.models = Libraries(session), Models(session)
        content = column(
            column(Paragraph(self.tr("Libraries"), "large strong"), self.libraries),
            column(Paragraph(self.tr("Models"), "large strong"), self.models),
            STRETCH,
            spacing=26,
            margins=(0, 22, 0, 24),
        )
        self.setLayout(column(Scroller(self.tr("Libraries and models"), content)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._session.survey_shelves()
