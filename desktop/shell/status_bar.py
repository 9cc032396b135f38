"""Which model runs on which device, and what the library holds."""

from PySide6.QtWidgets import QStatusBar

from wikitrail.desktop.look.widgets import Line
from wikitrail.desktop.work.session import Session
from wikitrail.index.jobs import Progress


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.model = Line("", "small muted")
        self.library = Line("", "small muted")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(14, 2, 14, 2)
        self.addWidget(self.model)
        self.addPermanentWidget(self.library)
        session.model_changed.connect(self._describe_model)
        session.library_opening.connect(self._tell_of_opening)
        session.library_changed.connect(self._describe_library)
        session.library_refused.connect(self._describe_library)

    def _describe_model(self) -> None:
        state = self._session.model
        if state.file is None:
            pattern = self.tr("No model")
        elif state.failed:
            pattern = self.tr("{name} could not be loaded")
        elif state.status is None:
            pattern = self.tr("Loading {name}…")
        elif state.status.threads == 1:
            pattern = self.tr("{name} on {status.device}, 1 thread")
        else:
            pattern = self.tr("{name} on {status.device}, {status.threads} threads")
        self.model.setText(pattern.format(name=state.file and state.file.name, status=state.status))

    def _tell_of_opening(self, progress: Progress) -> None:
        share = f" {progress.done / progress.total:.0%}" if progress.total else ""
        self.library.setText(f"{progress.stage}…{share}")

    def _describe_library(self) -> None:
        library = self._session.library
        if library is None:
            pattern = self.tr("No library")
        elif library.info.articles == 1:
            pattern = self.tr("{info.wiki}, 1 article")
        else:
            pattern = self.tr("{info.wiki}, {info.articles:,} articles")
        self.library.setText(pattern.format(info=library and library.info))
