"""What the views share: the settings, the library, the model, the history and the jobs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from wikitrail.desktop.work.history_holder import HistoryHolder
from wikitrail.desktop.work.jobs import LiveJobs
from wikitrail.desktop.work.library_holder import LibraryHolder
from wikitrail.desktop.work.model_holder import Hardware, RunRequest
from wikitrail.desktop.work.model_queue import ModelQueue
from wikitrail.desktop.work.problems import Problems, Topic, explain
from wikitrail.desktop.work.run import LiveRun, State
from wikitrail.desktop.work.shelves import Shelves, survey
from wikitrail.desktop.work.worker import QueuedJob, Worker
from wikitrail.engine.agent.question import LONGEST_QUESTION, BadQuestionError, clean_question
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.lists.item import Hints
from wikitrail.engine.models.catalogue import entry_for, language_warning
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Done, new_model
from wikitrail.engine.user.settings import Settings, load_settings, save_settings
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Notice, Progress

T = TypeVar("T")


class Session(QObject):
    """Every method returns at once; what comes of it arrives as a signal."""

    library_opening = Signal(Progress)
    library_changed = Signal()
    library_refused = Signal()
    shelves_changed = Signal()
    settings_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.problems = Problems()
        self.library: LibraryInfo | None = None
        self.shelves: Shelves | None = None
        self._unread_settings = ""
        try:
            self.settings = load_settings()
        except (WikitrailError, OSError) as error:
            self.settings, self._unread_settings = Settings(), explain(error)
            with suppress(WikitrailError, OSError):  # Those that replaced a damaged file.
                self.settings = load_settings()
        self.model = ModelQueue(self.problems, self._hardware())
        self.history = HistoryHolder(self.problems, lambda: self.settings.private)
        self.jobs = LiveJobs(self.problems, self.history.worker)
        self._library_holder = LibraryHolder()
        self._reading = Worker(self, self._library_holder.close)
        self.library_changed.connect(self._check_language)
        self.model.changed.connect(self._check_language)
        self.model.chosen.connect(lambda choice: self.change(model=choice))
        self.jobs.finished.connect(self._job_finished)
        self.jobs.halted.connect(self.survey_shelves)

    def start(self, library: str | None, model: str | None) -> None:
        """Open what the settings name. A choice given here wins over them, and is not saved."""
        if self._unread_settings:
            self.problems.tell(Topic.SETTINGS, self._unread_settings)
        self.choose_library(self.settings.library if library is None else library, save=False)
        self.model.start(self.settings.model if model is None else model)
        self.jobs.restore()
        self.survey_shelves()

    def close(self) -> None:
        self.model.stop_all()
        for part in (self.jobs, self.model, self._reading, self.history):
            part.close()

    def change(self, **choices: Any) -> None:
        """Change settings, and save them. Those that another window has changed are kept."""
        self.settings = replace(self.settings, **choices)
        self.model.use(self._hardware())
        self.settings_changed.emit()
        self.history.worker.call(
            lambda: save_settings(replace(load_settings(), **choices)),
            lambda _: self.problems.dismiss(Topic.SETTINGS),
            self.problems.reporter(Topic.SETTINGS),
        )

    def survey_shelves(self) -> None:
        def surveyed(shelves: Shelves) -> None:
            if shelves != self.shelves:
                self.shelves = shelves
                self.shelves_changed.emit()

        self._reading.call(survey, surveyed, self.problems.reporter(Topic.LIBRARY))

    def choose_library(self, choice: str, *, save: bool = True) -> None:
        def advanced(news: Progress | Notice | LibraryInfo) -> None:
            if isinstance(news, Notice):
                self.problems.tell(Topic.NOTICE, news.text)
            elif isinstance(news, Progress):
                self.library_opening.emit(news)
            else:
                self.library = news
                self.model.forget_library()
                self.problems.dismiss(Topic.LIBRARY, Topic.QUESTION, Topic.ARTICLE)
                self.library_changed.emit()
                if save:
                    self.change(library=choice)

        def refused(message: str) -> None:
            self.problems.tell(Topic.LIBRARY, message)
            self.library_refused.emit()

        self.model.stop_all()
        self.library_opening.emit(Progress(self.tr("Opening the library")))
        self._reading.stream(partial(self._library_holder.open, choice), advanced, refused)

    def remove_library(self, name: str) -> None:
        """Once both threads have let go of it: not every system deletes an open file."""
        remove = partial(self.jobs.add, BackgroundJob("remove library", name))
        if self.library and self.library.name == name:
            self.choose_library(Settings().library)
            self.consult(lambda _: None, lambda _: self.model.forget_library(remove))
        else:
            remove()

    def remove_model(self, name: str) -> None:
        remove = partial(self.jobs.add, BackgroundJob("remove model", name))
        file = self.model.state.file
        if file and file.name == name:
            self.model.unload(remove)
        else:
            remove()

    def consult(
        self,
        work: Callable[[LibraryHolder], T],
        on_result: Callable[[T], object],
        on_problem: Callable[[str], object] | None = None,
    ) -> QueuedJob:
        """Use the library, even while a run goes on. It waits for one that is still opening."""
        self.problems.dismiss(Topic.ARTICLE)
        report = on_problem or self.problems.reporter(Topic.ARTICLE)
        return self._reading.call(partial(work, self._library_holder), on_result, report)

    def read_claims(
        self,
        source: Path | str,
        name: str,
        hints: Hints,
        on_news: Callable[[Progress | Checklist], object],
        on_problem: Callable[[str], object],
    ) -> QueuedJob:
        work = partial(self._library_holder.checklist, source, name, hints)
        return self._reading.stream(work, on_news, on_problem)

    def cancel(self, job: QueuedJob | None) -> None:
        self._reading.cancel(job)

    def accepts(self, question: str) -> str | None:
        """The question as it will be asked. What is wrong with a bad one is told."""
        self.problems.dismiss(Topic.QUESTION)
        try:
            return clean_question(question)
        except BadQuestionError:
            too_long = self.tr("The question is over {:,} characters long. Shorten it.")
            empty = self.tr("The question is empty. Type what you want to know.")
            is_long = len(question.strip()) > LONGEST_QUESTION
            self.problems.tell(
                Topic.QUESTION, too_long.format(LONGEST_QUESTION) if is_long else empty
            )
            return None

    def begin(self, request: RunRequest, typed: str = "", thread: str = "") -> LiveRun:
        """Runs take turns, within the settings' step limit. A question's is saved as it goes."""
        run = LiveRun(replace(request, max_turns=self.settings.max_turns), typed, thread)

        def failed(message: str) -> None:
            self.problems.tell(Topic.QUESTION, message)
            run.end(State.FAILED)

        self.model.admit(run)
        if not request.is_claim:
            self.history.follow(run)
        self.consult(LibraryHolder.info, lambda info: self.model.begin(run, info.path), failed)
        return run

    def _hardware(self) -> Hardware:
        return Hardware(self.settings.threads, self.settings.device)

    def _job_finished(self, job: BackgroundJob, done: Done) -> None:
        self.survey_shelves()
        file = self.model.state.file
        if (model := new_model(job, done)) and self.model.state.status is None:
            self.model.choose(model)
        elif job.kind == "remove model" and file and file.name == job.name:
            self.model.start(None)

    def _check_language(self) -> None:
        file, warning = self.model.state.file, None
        if self.library and file and language_warning(file.name, self.library.language):
            warning = self.tr(
                "{model} reads this library's language poorly, so expect wrong answers. "
                "{better} is better at it, and is offered under Libraries."
            ).format(model=file.name, better=entry_for("default").name)
        self.problems.tell_once(Topic.LANGUAGE, warning)
