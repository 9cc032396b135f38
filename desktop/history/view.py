"""Saved runs: search, reopen, export and delete them, or store none."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QCheckBox

from wikitrail.desktop.history.listing import Listing, RunList
from wikitrail.desktop.look.controls import Field, button
from wikitrail.desktop.look.dialogs import confirm
from wikitrail.desktop.look.widgets import (
    STRETCH,
    Line,
    Paragraph,
    centred,
    column,
    frame,
    row,
    styled,
)
from wikitrail.desktop.page import Page
from wikitrail.desktop.work.session import Session
from wikitrail.desktop.work.worker import QueuedJob
from wikitrail.engine.results.history.saved import Entry

_PAUSE_MS = 120


class HistoryView(Page):
    """`thread_opened` carries a thread's runs, and the id of the one that was chosen."""

    check_opened = Signal(object)
    thread_opened = Signal(object, str)
    export_wanted = Signal(object)
    erased = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._saved = session, session.history
        self._queued: QueuedJob | None = None
        self.field = Field(
            self.tr("Search questions, replies, quotes, claims and notes"), look="question"
        )
        self.listing = Listing()
        self.list = styled(RunList(self.listing), "card")
        self.list.setAccessibleName(self.tr("Saved runs"))
        self.empty = Paragraph("", "muted")
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button(self.tr("Open"), self._open, "primary compact")
        self.export_button = button(self.tr("Export…"), self._export)
        self.delete_button = button(self.tr("Delete"), self._delete)
        self.erase_button = button(self.tr("Erase all…"), self._confirm_erasing)
        self.private = QCheckBox(self.tr("Private mode: store nothing from now on"))
        self.count = Line("", "small muted")
        tools = self.open_button, self.export_button, self.delete_button
        buttons = row(*tools, self.count, STRETCH, self.erase_button)
        layout = column(self.field, self.list, self.empty, buttons, self.private, spacing=12)
        layout.setStretchFactor(self.empty, 1)
        layout.setContentsMargins(0, 20, 0, 16)
        self.setLayout(centred(frame(layout)))
        self.setFocusProxy(self.field)

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.field.textChanged.connect(self._search_soon)
        self.field.sent.connect(self._open)
        self.list.activated.connect(self._open)
        self.list.selectionModel().selectionChanged.connect(self._show_selection)
        self.private.clicked.connect(lambda is_on: session.change(private=is_on))
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.list, self._delete)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._saved.changed.connect(self._search_soon)
        session.settings_changed.connect(self._show_privacy)
        self._show_privacy()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._search()

    def _show_privacy(self) -> None:
        self.private.setChecked(self._session.settings.private)

    def _search_soon(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _search(self) -> None:
        self._saved.worker.cancel(self._queued)
        self._queued = self._saved.search(self.field.text(), self._present)

    def _present(self, entries: list[Entry]) -> None:
        if entries != self.listing.entries:
            self.list.present(entries)
        self.list.setVisible(bool(entries))
        self.empty.setHidden(bool(entries))
        self.empty.setText(
            self.tr("No saved run holds those words.")
            if self.field.text().strip()
            else self.tr("Your questions and checks will be kept here, on this computer only.")
        )
        self._show_selection()

    def _show_selection(self) -> None:
        count = len(self.list.selected())
        self.export_button.setEnabled(count > 0)
        for each in (self.open_button, self.delete_button):
            each.setEnabled(count == 1)
        hint = self.tr("Shift or Ctrl selects several") if len(self.listing.entries) > 1 else ""
        self.count.setText(self.tr("{:,} selected").format(count) if count > 1 else hint)

    def _open(self) -> None:
        index = self.list.currentIndex()
        if not index.isValid():
            return
        entry = self.listing.entries[index.row()]
        if isinstance(entry.summary, dict):
            self._saved.load([entry.id], lambda runs: self.check_opened.emit(*runs))
        else:
            self._saved.load_thread(entry.id, lambda runs: self.thread_opened.emit(runs, entry.id))

    def _export(self) -> None:
        self._saved.load([entry.id for entry in self.list.selected()], self.export_wanted.emit)

    def _delete(self) -> None:
        if self.delete_button.isEnabled():
            [entry] = self.list.selected()
            question, verb = self.tr("Delete this run for good?"), self.tr("Delete")
            confirm(self, question, entry.title, verb, lambda: self._saved.delete(entry.id))

    def _confirm_erasing(self) -> None:
        def erase() -> None:
            self.erased.emit()
            self.field.setText("")
            self._saved.erase()

        detail = self.tr(
            "Every saved question and check is overwritten on the disk, and this cannot be undone. "
            "Reports that you exported stay where they are."
        )
        confirm(self, self.tr("Erase the whole history?"), detail, self.tr("Erase"), erase)
