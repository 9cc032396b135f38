"""The main window: places the views, and binds the keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMainWindow, QSplitter

from wikitrail.desktop.ask.view import AskView
from wikitrail.desktop.banners import Banners
from wikitrail.desktop.choosers import LibraryChooser, ModelChooser
from wikitrail.desktop.look.icons import application_icon
from wikitrail.desktop.look.theme import use_fonts_for
from wikitrail.desktop.look.widgets import STRETCH, Label, centred, column, frame, row, rule
from wikitrail.desktop.reader.view import ReaderView
from wikitrail.desktop.status_bar import StatusBar
from wikitrail.desktop.work.session import Session

NAME = "wikitrail"


class Window(QMainWindow):
    """Closing it closes the session."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.library_chooser = LibraryChooser(session)
        self.model_chooser = ModelChooser(session)
        self.banners = Banners(session)
        self.ask_view = AskView(session)
        self.reader = ReaderView(session)
        self.status = StatusBar(session)
        self.setWindowTitle(NAME)
        self.setWindowIcon(application_icon())
        layout = column(self._header(), rule(), spacing=0)
        layout.addWidget(self._panes(), stretch=1)
        self.setCentralWidget(frame(layout))
        self.setStatusBar(self.status)
        room = self.screen().availableSize()
        self.resize(min(1200, room.width()), min(800, room.height()))

        session.library_changed.connect(self._match_fonts)
        self.ask_view.cited.connect(self.reader.show_citation)
        self.reader.closed.connect(self.ask_view.setFocus)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self._escape)
        QShortcut(QKeySequence(self.tr("Ctrl+L")), self, self._go_to_question)
        QShortcut(QKeySequence(self.tr("Ctrl+Q")), self, self.close)
        QShortcut(QKeySequence(Qt.Key.Key_F6), self, self._switch_pane)
        self.ask_view.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.hide()
        self.session.close()
        super().closeEvent(event)

    def _header(self) -> QFrame:
        icon = Label()
        icon.setPixmap(self.windowIcon().pixmap(26))
        parts = (
            icon,
            Label(NAME, "large strong"),
            STRETCH,
            self.library_chooser,
            self.model_chooser,
        )
        return frame(row(*parts, margins=(16, 9, 16, 9)))

    def _panes(self) -> QSplitter:
        panes = QSplitter()
        panes.setHandleWidth(1)
        panes.setChildrenCollapsible(False)
        panes.addWidget(frame(column(centred(self.banners), self.ask_view, spacing=0)))
        panes.addWidget(self.reader)
        panes.setSizes([5400, 4600])  # Shares of whatever width there is.
        return panes

    def _match_fonts(self) -> None:
        assert self.session.library
        use_fonts_for(self.session.library.info.language)

    def _escape(self) -> None:
        if self.session.is_running:
            self.session.stop()
        else:
            self.reader.put_away()

    def _go_to_question(self) -> None:
        self.ask_view.setFocus()
        self.ask_view.box.field.selectAll()

    def _switch_pane(self) -> None:
        is_reader_next = self.reader.isVisible() and not self.reader.text.hasFocus()
        (self.reader.text if is_reader_next else self.ask_view).setFocus()
