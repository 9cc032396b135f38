"""The installed libraries, and the ways to get another."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QFileDialog, QFrame, QWidget

from wikitrail.desktop.look.controls import Field, button
from wikitrail.desktop.look.dialogs import choose_files, confirm
from wikitrail.desktop.look.flow import Flow
from wikitrail.desktop.look.widgets import Label, clear, column, frame, row
from wikitrail.desktop.manage.cards import card
from wikitrail.desktop.manage.job_cards import JobCards
from wikitrail.desktop.words import article_count, dotted, dump_words, size_words
from wikitrail.desktop.work.session import Session
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, name_for
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.shelf.samples import SAMPLE_LANGUAGES


def add_library(session: Session, sources: Sequence[str], *, is_download: bool = False) -> None:
    """Under a free name, unless the same is already under way."""
    jobs = session.jobs.jobs
    same = (live.job for live in jobs if not live.done and live.job.sources == tuple(sources))
    taken = {*SAMPLE_LANGUAGES, *(live.job.name for live in jobs)}
    if shelves := session.shelves:
        taken |= {info.name for info in shelves.libraries}
    new = BackgroundJob(
        "download" if is_download else "build", name_for(sources[0], taken), tuple(sources)
    )
    session.jobs.add(next(same, new))


class Libraries(QWidget):
    """The guide, which `is_brief`, lists none."""

    def __init__(self, session: Session, *, is_brief: bool = False) -> None:
        super().__init__()
        self._session = session
        self._cards = column()
        self._drawn: object = None
        self.jobs = JobCards(self, session, lambda job: job.subject == "library")
        self.wikis = QComboBox()
        self.wikis.setAccessibleName(self.tr("Wiki to download"))
        self.wikis.addItem(self.tr("Simple English Wikipedia (about 0.3 GB)"), "simplewiki")
        self.wikis.addItem(self.tr("Japanese Wikipedia (about 4 GB)"), "jawiki")
        self.wikis.addItem(self.tr("English Wikipedia (about 25 GB)"), "enwiki")
        self.wikis.addItem(self.tr("Another wiki, or a mirror…"), "")
        self.wiki = Field(self.tr("Wiki"), self.tr("Its name, such as dewiki"))
        self.mirror = Field(self.tr("Mirror"), self.tr("A mirror's address, if any"))
        other = frame(row(self.wiki, self.mirror))
        other.hide()
        self.download_button = button(self.tr("Download"), self._download)
        self.add_button = button(self.tr("Add a dump or ZIM file…"), self._browse)
        ways = Flow(self.wikis, self.download_button, self.add_button, spacing=8)
        self.setLayout(column(self.jobs, self._cards, ways, other))
        self.wikis.currentIndexChanged.connect(
            lambda: other.setHidden(bool(self.wikis.currentData()))
        )
        if not is_brief:
            for signal in (session.shelves_changed, session.library_changed, session.jobs.listed):
                signal.connect(self._list)
            self._list()

    def _list(self) -> None:
        session, shelves = self._session, self._session.shelves
        under_way = {live.job.name for live in session.jobs.jobs}
        broken = sorted(shelves.unusable.keys() - under_way) if shelves else []
        if shelves and self._drawn != (state := (shelves.libraries, session.library, broken)):
            self._drawn = state
            clear(self._cards)
            for info, size in shelves.libraries.items():
                self._cards.addWidget(self._installed(info, size))
            for name in broken:
                badge = Label(self.tr("cannot be used"), "badge danger")
                remove = button(self.tr("Remove"), partial(self._confirm_removing, name))
                self._cards.addWidget(card("alert", name, shelves.unusable[name], badge, remove))

    def _installed(self, info: LibraryInfo, size: int) -> QFrame:
        session, name = self._session, info.name
        if session.library and session.library.path == info.path:
            parts: list[QWidget] = [Label(self.tr("in use"), "badge accent")]
        else:
            parts = [button(self.tr("Use"), partial(session.choose_library, name))]
        if name in SAMPLE_LANGUAGES:
            detail = dotted(self.tr("Built in; not Wikipedia"), article_count(info.articles))
            return card("library", name, detail, *parts)
        if not info.complete:
            parts.append(Label(self.tr("incomplete"), "badge caution"))
        verify = partial(session.jobs.add, BackgroundJob("verify library", name))
        parts.append(button(self.tr("Verify"), verify))
        parts.append(button(self.tr("Remove"), partial(self._confirm_removing, name)))
        date = info.dump_date and dump_words(info.dump_date)
        detail = dotted(info.wiki, article_count(info.articles), size_words(size), date)
        return card("library", name, detail, *parts)

    def _download(self) -> None:
        if wiki := self.wikis.currentData():
            add_library(self._session, [wiki], is_download=True)
        elif wiki := self.wiki.text().strip():
            mirror = self.mirror.text().strip()
            add_library(self._session, [wiki, mirror] if mirror else [wiki], is_download=True)
        else:
            self.wiki.setFocus()

    def _browse(self) -> None:
        filters = self.tr("Dumps and ZIM files ({});;All files (*)")
        filters = filters.format("*.xml *.bz2 *.gz *.zst *.jsonl *.zim *.zimaa")
        several = QFileDialog.FileMode.ExistingFiles
        choose_files(self, self.add_button.text(), self._add_files, filters, several)

    def _add_files(self, *paths: str) -> None:
        add_library(self._session, paths)

    def _confirm_removing(self, name: str) -> None:
        remove = partial(self._session.remove_library, name)
        detail = self.tr("The dump or ZIM file that it came from stays, and so does your history.")
        confirm(
            self, self.tr("Remove the library {}?").format(name), detail, self.tr("Remove"), remove
        )
