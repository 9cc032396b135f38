"""Builds and downloads in the background, each of which can be paused and taken up again."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from wikitrail.desktop.work.problems import Problems, Topic
from wikitrail.desktop.work.worker import Task, Worker
from wikitrail.engine.upkeep.jobs.job import Chore, Discard, Done
from wikitrail.engine.upkeep.jobs.process import ChoreProcess
from wikitrail.engine.upkeep.jobs.unfinished import load_chores, remember
from wikitrail.index.system.jobs import Notice, Progress


class Stage(Enum):
    WORKING = auto()
    PAUSED = auto()
    FAILED = auto()
    DONE = auto()


class Errand(QObject):
    """A chore as it stands. `note` is the latest notice, or why it failed."""

    changed = Signal()

    def __init__(self, chore: Chore) -> None:
        super().__init__()
        self.chore = chore
        self.stage = Stage.PAUSED
        self.progress: Progress | None = None
        self.note = ""
        self.done: Done | None = None
        self._process = ChoreProcess()
        self._worker = Worker(self, lambda: None, self._process.interrupt)
        self._task: Task | None = None

    def resume(self) -> None:
        if self.stage in (Stage.PAUSED, Stage.FAILED):
            self.note = ""
            self._start(self.chore, self._advanced)

    def pause(self) -> None:
        self._worker.cancel(self._task)
        self._become(Stage.PAUSED)

    def discard(self, on_done: Callable[[], object]) -> None:
        self._worker.cancel(self._task)
        self.progress = None
        self._start(Discard(self.chore), lambda _: on_done())

    def close(self) -> None:
        self._worker.close()

    def _start(
        self, order: Chore | Discard, on_news: Callable[[Progress | Notice | Done], object]
    ) -> None:
        self._task = self._worker.stream(partial(self._process.run, order), on_news, self._failed)
        self._become(Stage.WORKING)

    def _advanced(self, news: Progress | Notice | Done) -> None:
        if isinstance(news, Progress):
            self.progress = news
        elif isinstance(news, Notice):
            self.note = news.text
        else:
            self.done, self.note = news, "; ".join(news.problems)
        self._become(Stage.DONE if self.done else Stage.WORKING)

    def _failed(self, message: str) -> None:
        self.note = message
        self._become(Stage.FAILED)

    def _become(self, stage: Stage) -> None:
        self.stage = stage
        self.changed.emit()


class Chores(QObject):
    """`changed` is for any errand's news, and `listed` for one that comes or goes.

    `halted` is for one that failed or was discarded, which may have changed the shelves too.
    """

    listed = Signal()
    changed = Signal()
    finished = Signal(object, object)
    halted = Signal()

    def __init__(self, problems: Problems, writer: Worker) -> None:
        super().__init__()
        self.errands: list[Errand] = []
        self._writer = writer
        self._report = problems.reporter(Topic.NOTICE)

    def restore(self) -> None:
        """They come back paused: nothing is downloaded unasked."""
        self._writer.call(load_chores, lambda chores: [*map(self._listed, chores)], self._report)

    def add(self, chore: Chore) -> None:
        for old in [e for e in self.errands if e.chore == chore and e.stage is Stage.DONE]:
            self.drop(old)
        self._remember(chore, is_ended=False)
        self._listed(chore).resume()

    def drop(self, errand: Errand) -> None:
        """With whatever an unfinished one has left on the disk."""
        leaves_files = errand.chore.is_lasting or errand.chore.subject == "bundle"
        if leaves_files and errand.stage is not Stage.DONE:
            errand.discard(partial(self._forget, errand))
        else:
            self._forget(errand)

    def close(self) -> None:
        for errand in self.errands:
            errand.close()

    def _listed(self, chore: Chore) -> Errand:
        errand = next((each for each in self.errands if each.chore == chore), None)
        if errand is None:
            self.errands.append(errand := Errand(chore))
            errand.changed.connect(partial(self._changed, errand))
            self.listed.emit()
        return errand

    def _changed(self, errand: Errand) -> None:
        if errand.stage is Stage.DONE:
            self._remember(errand.chore, is_ended=True)
            self.finished.emit(errand.chore, errand.done)
            if errand.chore.kind.startswith("remove"):
                self._forget(errand)
        elif errand.stage is Stage.FAILED:
            self.halted.emit()
        self.changed.emit()

    def _forget(self, errand: Errand) -> None:
        errand.close()
        self.errands.remove(errand)
        self._remember(errand.chore, is_ended=True)
        self.halted.emit()
        self.listed.emit()
        self.changed.emit()

    def _remember(self, chore: Chore, *, is_ended: bool) -> None:
        if chore.is_lasting:
            work = partial(remember, ended=[chore]) if is_ended else partial(remember, [chore])
            self._writer.call(work, lambda _: None, self._report)
