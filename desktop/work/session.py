"""What the views share: the chosen library and model, the run, and the threads behind them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from wikitrail.desktop.work.answerer import Answerer
from wikitrail.desktop.work.librarian import Librarian, LinkedPage, OpenLibrary
from wikitrail.desktop.work.problems import explain
from wikitrail.desktop.work.worker import Task, Worker
from wikitrail.engine.ask import BadQuestionError, clean_question
from wikitrail.engine.llm.messages import ModelStatus
from wikitrail.engine.models.catalogue import language_warning
from wikitrail.engine.models.shelf import ModelFile, installed_models
from wikitrail.engine.settings import Settings, load_settings, save_settings
from wikitrail.engine.steps import Answer, Event
from wikitrail.index.errors import WikitrailError
from wikitrail.index.jobs import Notice, Progress
from wikitrail.index.library import LibraryInfo
from wikitrail.index.shelf import list_libraries


class Topic(Enum):
    """What a problem is about. Trying that thing again takes the old message away."""

    LIBRARY = auto()
    MODEL = auto()
    QUESTION = auto()
    ARTICLE = auto()
    SETTINGS = auto()
    LANGUAGE = auto()
    NOTICE = auto()
    UNEXPECTED = auto()


@dataclass(frozen=True, slots=True)
class ModelState:
    """A file with no status is loading, unless it has `failed`."""

    file: ModelFile | None = None
    status: ModelStatus | None = None
    failed: bool = False


class Session(QObject):
    """Every method returns at once; what comes of it arrives as a signal."""

    library_opening = Signal(Progress)
    library_changed = Signal()
    library_refused = Signal()
    model_changed = Signal()
    run_started = Signal(str)
    run_advanced = Signal(object)
    run_stopped = Signal()
    run_failed = Signal()
    problem = Signal(Topic, str)
    problem_gone = Signal(Topic)

    def __init__(self) -> None:
        super().__init__()
        self.library: OpenLibrary | None = None
        self.model = ModelState()
        self._librarian = Librarian()
        self._answerer = Answerer()
        self._reading = Worker(self, self._librarian.close)
        self._answering = Worker(self, self._answerer.close, self._answerer.interrupt)
        self._unsaved_model: str | None = None  # Chosen, and to be saved once it has loaded.
        self._loading: Task | None = None
        self._run: tuple[Worker, Task] | None = None
        self.library_changed.connect(self._check_language)
        self.model_changed.connect(self._check_language)

    def start(self, library: str | None, model: str | None) -> None:
        """Open what the settings name. A choice given here wins over them, and is not saved."""
        try:
            settings = load_settings()
        except (WikitrailError, OSError) as error:
            self.problem.emit(Topic.SETTINGS, explain(error))
            settings = Settings()
        self.choose_library(settings.library if library is None else library, save=False)
        work = partial(self._answerer.start, settings.model if model is None else model)
        self._loading = self._answering.stream(work, self._model_advanced, self._model_failed)

    def close(self) -> None:
        self._answering.close()
        self._reading.close()

    def list_libraries(self, on_result: Callable[[list[LibraryInfo]], object]) -> None:
        self._reading.call(list_libraries, on_result, self._reporter(Topic.LIBRARY))

    def list_models(self, on_result: Callable[[list[ModelFile]], object]) -> None:
        self._reading.call(installed_models, on_result, self._reporter(Topic.MODEL))

    def choose_library(self, choice: str, *, save: bool = True) -> None:
        def advanced(news: Progress | Notice | OpenLibrary) -> None:
            if isinstance(news, Notice):
                self.problem.emit(Topic.NOTICE, news.text)
            elif isinstance(news, Progress):
                self.library_opening.emit(news)
            else:
                opened(news)

        def opened(library: OpenLibrary) -> None:
            self.library = library
            self._answering.call(
                self._answerer.close_library, lambda _: None, self._reporter(Topic.LIBRARY)
            )
            for topic in (Topic.LIBRARY, Topic.QUESTION, Topic.ARTICLE):
                self.problem_gone.emit(topic)
            self.library_changed.emit()
            if save:
                self._save(lambda settings: replace(settings, library=choice))

        def refused(message: str) -> None:
            self.problem.emit(Topic.LIBRARY, message)
            self.library_refused.emit()

        self.stop()
        self.library_opening.emit(Progress(self.tr("Opening the library")))
        self._reading.stream(partial(self._librarian.open, choice), advanced, refused)

    def choose_model(self, choice: str) -> None:
        def advanced(news: ModelFile | ModelStatus) -> None:
            if isinstance(news, ModelFile):
                self._unsaved_model = choice
            self._model_advanced(news)

        self.stop()
        self._answering.cancel(self._loading)
        self._loading = self._answering.stream(
            partial(self._answerer.load, choice), advanced, self._model_failed
        )

    def read(self, title: str, on_result: Callable[[LinkedPage], object]) -> None:
        self.problem_gone.emit(Topic.ARTICLE)
        work = partial(self._librarian.page, title)
        self._reading.call(work, on_result, self._reporter(Topic.ARTICLE))

    @property
    def is_running(self) -> bool:
        return self._run is not None

    def ask(self, text: str) -> None:
        """Begin a run, in place of any that is going."""
        try:
            question = clean_question(text)
        except BadQuestionError as error:
            self.problem.emit(Topic.QUESTION, str(error))
            return

        def answer_from(info: LibraryInfo) -> None:
            work = partial(self._answerer.answer, question, info.path)
            task = self._answering.stream(work, self._run_advanced, self._run_failed)
            self._run = self._answering, task

        self.stop()
        self.problem_gone.emit(Topic.QUESTION)
        # In line behind a library that is still opening, so that the question waits for it.
        task = self._reading.call(self._librarian.info, answer_from, self._run_failed)
        self._run = self._reading, task
        self.run_started.emit(question)

    def stop(self) -> None:
        if self._run:
            (worker, task), self._run = self._run, None
            worker.cancel(task)
            self.run_stopped.emit()

    def _run_advanced(self, news: ModelFile | ModelStatus | Event) -> None:
        if isinstance(news, ModelFile | ModelStatus):
            self._model_advanced(news)
            return
        if isinstance(news, Answer):
            self._run = None
        self.run_advanced.emit(news)

    def _run_failed(self, message: str) -> None:
        had_reached_model = self._run is not None and self._run[0] is self._answering
        self._run = None
        if had_reached_model and self.model.status is None:
            self._model_failed(message)
        else:
            self.problem.emit(Topic.QUESTION, message)
        self.run_failed.emit()

    def _model_advanced(self, news: ModelFile | ModelStatus) -> None:
        if isinstance(news, ModelStatus):
            self.model = ModelState(self.model.file, news)
            self.problem_gone.emit(Topic.MODEL)
            if choice := self._unsaved_model:
                self._unsaved_model = None
                self._save(lambda settings: replace(settings, model=choice))
        elif news != self.model.file or self.model.failed:
            self.model = ModelState(news)
        self.model_changed.emit()

    def _model_failed(self, message: str) -> None:
        self.model = replace(self.model, failed=self.model.status is None)
        self.problem.emit(Topic.MODEL, message)
        self.model_changed.emit()

    def _check_language(self) -> None:
        self.problem_gone.emit(Topic.LANGUAGE)
        if self.library and self.model.file:
            warning = language_warning(self.model.file.name, self.library.info.language)
            if warning:
                self.problem.emit(Topic.LANGUAGE, warning)

    def _save(self, change: Callable[[Settings], Settings]) -> None:
        self._reading.call(
            lambda: save_settings(change(load_settings())),
            lambda _: self.problem_gone.emit(Topic.SETTINGS),
            self._reporter(Topic.SETTINGS),
        )

    def _reporter(self, topic: Topic) -> Callable[[str], None]:
        return partial(self.problem.emit, topic)
