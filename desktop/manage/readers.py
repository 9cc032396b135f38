"""The rankers and entailers: the list of them all, and the offer of those that are missing."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from wikitrail.desktop.look.controls import button
from wikitrail.desktop.look.widgets import Label, clear, column
from wikitrail.desktop.manage.cards import card, upkeep_buttons
from wikitrail.desktop.manage.job_cards import JobCards
from wikitrail.desktop.words import dotted, readers_purpose, size_words
from wikitrail.desktop.work.jobs import Stage
from wikitrail.desktop.work.session import Session
from wikitrail.engine.models.catalogue import ReaderEntry, reader_catalogue, reader_named
from wikitrail.engine.models.readers.shelf import (
    best_readers,
    installed_or,
    missing_readers,
    readers_like,
)
from wikitrail.engine.upkeep.jobs.job import BackgroundJob


def download_size(entries: Iterable[ReaderEntry]) -> str:
    return size_words(sum(entry.download_size for entry in entries))


def _coming(session: Session) -> set[ReaderEntry]:
    """Those that an unfinished job will bring."""
    coming: set[ReaderEntry] = set()
    for job in (live.job for live in session.jobs.jobs if live.stage is not Stage.DONE):
        if job.kind == "pull readers":
            coming.update(map(installed_or, best_readers(job.name)))
        elif job.kind == "pull" and (entry := reader_named(job.name)):
            coming.add(entry)
        elif job.kind == "pull" and session.shelves:
            coming.update(session.shelves.readers_to_come)
    return coming


def _needed(session: Session) -> tuple[ReaderEntry, ...]:
    """What the library in use lacks, and no job will bring."""
    missing = missing_readers(session.library.language) if session.library else []
    return tuple(entry for entry in missing if _coming(session).isdisjoint(readers_like(entry)))


class ReaderOffer(QWidget):
    """For someone who has only a chat model. It takes no room otherwise."""

    changed = Signal()

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._drawn: object = None
        self._offer = column()
        self._jobs = JobCards(self, session, lambda job: job.kind == "pull readers")
        self.setLayout(column(self._offer, self._jobs, spacing=0))
        for signal in (session.shelves_changed, session.library_changed, session.model.changed):
            signal.connect(self._refresh)
        session.jobs.listed.connect(self._refresh)
        session.jobs.finished.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session, library = self._session, self._session.library
        needed = _needed(session) if session.model.state.file else ()
        if self._drawn != (state := (needed, library)):
            self._drawn = state
            clear(self._offer)
            if needed and library:
                self._offer.addWidget(self._card(needed, library.language))
            self.changed.emit()
        self.setHidden(not (needed or self._jobs.cards))

    def _card(self, needed: tuple[ReaderEntry, ...], language: str) -> QFrame:
        size = self.tr("{} to download").format(download_size(needed))
        licences = ", ".join(dict.fromkeys(entry.licence for entry in needed))
        pull = partial(self._session.jobs.add, BackgroundJob("pull readers", language))
        return card(
            "model",
            self.tr("Get more reliable answers"),
            f"{readers_purpose()}\n{dotted(size, licences)}",
            button(self.tr("Download"), pull, "primary compact"),
        )


class Readers(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._drawn: object = None
        self._cards = column()
        self.setLayout(column(JobCards(self, session, is_about_readers), self._cards))
        for signal in (session.shelves_changed, session.library_changed, session.jobs.listed):
            signal.connect(self._list)
        session.jobs.finished.connect(self._list)
        self._list()

    def _list(self) -> None:
        session, shelves = self._session, self._session.shelves
        coming, needed = _coming(session), _needed(session)
        if shelves is None or self._drawn == (state := (shelves.readers, coming, needed)):
            return
        self._drawn = state
        clear(self._cards)
        for entry in reader_catalogue():
            if entry.name in shelves.readers:
                self._cards.addWidget(self._installed(entry, shelves.readers[entry.name]))
            elif entry not in coming:
                self._cards.addWidget(self._offer(entry, is_needed=entry in needed))

    def _installed(self, entry: ReaderEntry, size: int) -> QFrame:
        detail = dotted(self._about(entry), size_words(size), entry.licence)
        return card("model", entry.name, detail, *upkeep_buttons(self, self._session, entry.name))

    def _offer(self, entry: ReaderEntry, *, is_needed: bool) -> QFrame:
        size = self.tr("{} to download").format(download_size([entry]))
        pull = partial(self._session.jobs.add, BackgroundJob("pull", entry.name))
        look = "primary compact" if is_needed else "outlined compact"
        parts: list[QWidget] = [button(self.tr("Download"), pull, look)]
        if is_needed:
            parts.append(Label(self.tr("suits this library"), "badge muted"))
        return card("model", entry.name, dotted(self._about(entry), size, entry.licence), *parts)

    def _about(self, entry: ReaderEntry) -> str:
        if entry != readers_like(entry)[0]:
            return self.tr("Smaller, and refuses more true sentences; English")
        return {
            ("ranker", False): self.tr("Picks the evidence; English"),
            ("ranker", True): self.tr("Picks the evidence; many languages"),
            ("entailer", False): self.tr("Checks each sentence; English"),
            ("entailer", True): self.tr("Checks each sentence; many languages"),
        }[entry.role, entry.is_multilingual]


def is_about_readers(job: BackgroundJob) -> bool:
    return job.kind == "pull readers" or (job.subject == "model" and bool(reader_named(job.name)))
