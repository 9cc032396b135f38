"""Either the place to paste claims, or the results of the latest check."""

from pathlib import Path

from PySide6.QtCore import Signal

from wikitrail.desktop.check.intake import Intake
from wikitrail.desktop.check.results import Results
from wikitrail.desktop.look.widgets import centred, column, discard, frame
from wikitrail.desktop.page import Page
from wikitrail.desktop.work.checking import Checking
from wikitrail.desktop.work.session import Session
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.results.history.saved import SavedCheck


class CheckView(Page):
    export_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.checking: Checking | None = None
        self.results: Results | None = None
        self._file: Path | None = None
        self.intake = Intake(session)
        self._entrance = frame(centred(self.intake))
        self._layout = column(self._entrance, spacing=0)
        self.setLayout(self._layout)
        self.setFocusProxy(self.intake)
        self.intake.ready.connect(self._begin)
        self.intake.unsettled.connect(self.start_afresh)

    def take(self, source: Path | str) -> None:
        """Any results stay until this has been read."""
        self.intake.take(source)

    def reopen(self, saved: SavedCheck) -> None:
        if self.checking and self.checking.id == saved.id:
            return
        self._show(Checking(self._session, saved.checklist, saved)).rest()

    def start_afresh(self) -> None:
        if self.checking:
            self.checking.stop()
        if self.results:
            discard(self.results)
        self.checking = self.results = self._file = None
        self._entrance.show()
        self.setFocusProxy(self.intake)
        if self.isVisible():
            self.setFocus()

    def forget(self) -> None:
        self.start_afresh()
        self.intake.forget()

    def escape(self) -> bool:
        if self.results and self.results.review.escape():
            return True
        if not (self.checking and self.checking.run):
            return self.intake.stop_reading()
        self.checking.stop()
        return True

    def shown_runs(self) -> list[SavedCheck]:
        saved = self.checking and self.checking.as_saved()
        return [saved] if saved else []

    def file_of(self, check: SavedCheck) -> Path | None:
        """The history keeps a document's text, but not where its file is."""
        return self._file if self.checking and self.checking.id == check.id else None

    def _begin(self, checklist: Checklist) -> None:
        checking = Checking(self._session, checklist)
        self._show(checking)
        self._file = self.intake.file
        checking.go_on()

    def _show(self, checking: Checking) -> Results:
        self.start_afresh()
        self.checking = checking
        self.results = results = Results(checking, self._session.model)
        results.new_button.clicked.connect(self.start_afresh)
        results.export_button.clicked.connect(self.export_wanted)
        self._entrance.hide()
        self._layout.addWidget(results)
        self.setFocusProxy(results)
        if self.isVisible():
            self.setFocus()
        return results
