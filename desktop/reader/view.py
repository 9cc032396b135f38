"""An article, with a cited sentence marked in it and a word on where it comes from."""

from dataclasses import dataclass, replace
from functools import partial
from urllib.parse import unquote

from PySide6.QtCore import QEvent, QUrl, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame

from wikitrail.desktop.look.theme import current_theme
from wikitrail.desktop.look.widgets import (
    STRETCH,
    Line,
    Paragraph,
    column,
    icon_button,
    row,
    rule,
    styled,
)
from wikitrail.desktop.reader.document import Article
from wikitrail.desktop.reader.text import ArticleText
from wikitrail.desktop.work.librarian import LinkedPage
from wikitrail.desktop.work.session import Session
from wikitrail.engine.steps import Citation


@dataclass(frozen=True, slots=True)
class _Place:
    """`top` is the document position that was uppermost when the reader left."""

    title: str
    citation: Citation | None = None
    top: int | None = None


class ReaderView(QFrame):
    """Hidden until it has an article."""

    closed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._places: list[_Place] = []
        self._theme = current_theme()
        self.back_button = icon_button("back", self.tr("Back"))
        self.back_button.setShortcut(QKeySequence.StandardKey.Back)
        self.close_button = icon_button("close", self.tr("Close the article"))
        self._title = Line("", "small strong muted")
        self.text = ArticleText()
        self.source = Paragraph("", "small muted", selectable=True)
        tools = row(
            self.back_button, self._title, STRETCH, self.close_button, margins=(24, 6, 8, 6)
        )
        footer = row(self.source, margins=(24, 7, 24, 7))
        self.setLayout(column(tools, rule(), self.text, rule(), footer, spacing=0))
        styled(self, "sheet").setMinimumWidth(340)
        self.hide()

        self.back_button.clicked.connect(self._go_back)
        self.close_button.clicked.connect(self.put_away)
        self.text.anchorClicked.connect(self._follow)
        session.library_changed.connect(self.put_away)

    def show_citation(self, citation: Citation) -> None:
        self._open([_Place(citation.title, citation)])

    def put_away(self) -> None:
        if not self.isHidden():
            self.hide()
            self.closed.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # A document holds its own colours, so it is drawn again.
        if event.type() == QEvent.Type.StyleChange and self._theme != current_theme():
            self._theme = current_theme()
            if self.isVisible():
                self._open(self._places_so_far())

    def _follow(self, address: QUrl) -> None:
        title = unquote(address.path(QUrl.ComponentFormattingOption.FullyEncoded))
        self._open([*self._places_so_far(), _Place(title)])

    def _go_back(self) -> None:
        self._open(self._places[:-1])

    def _places_so_far(self) -> list[_Place]:
        return [*self._places[:-1], replace(self._places[-1], top=self.text.top())]

    def _open(self, places: list[_Place]) -> None:
        self._session.read(places[-1].title, partial(self._show, places))

    def _show(self, places: list[_Place], found: LinkedPage) -> None:
        self._places = places
        self._title.setText(found.page.title)
        self.back_button.setVisible(len(places) > 1)
        self.source.setText(self._describe_source())
        self.show()
        article = Article(found.page, found.targets, current_theme(), self.text.font())
        self.text.present(article, places[-1].citation, places[-1].top)

    def _describe_source(self) -> str:
        library = self._session.library
        assert library
        info = library.info
        if library.is_sample:
            return self.tr("A sample written for wikitrail, not Wikipedia  ·  MIT licence")
        facts = (
            info.wiki,
            info.dump_date and self.tr("dump of {}").format(info.dump_date),
            None if info.complete else self.tr("incomplete"),
            info.licence or self.tr("licence not stated"),
        )
        return "  ·  ".join(filter(None, facts))
