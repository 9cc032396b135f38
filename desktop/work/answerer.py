"""The owner of the model, and of the library handle that runs search in."""

from collections.abc import Generator
from pathlib import Path

from wikitrail.engine.ask import ask
from wikitrail.engine.llm.messages import ModelStatus
from wikitrail.engine.llm.process import LlamaModel
from wikitrail.engine.models.shelf import ModelFile, find_model
from wikitrail.engine.steps import Event
from wikitrail.index.library import Library
from wikitrail.index.shelf import open_library


class Answerer:
    """One thread uses it. Any thread may `interrupt`."""

    def __init__(self) -> None:
        self._choice: str | None = None
        self._file: ModelFile | None = None
        self._model: LlamaModel | None = None
        self._library: Library | None = None

    def start(self, choice: str | None) -> Generator[ModelFile | ModelStatus, None, None]:
        """The first choice holds even if it is missing: the user may yet install it."""
        self._choice = choice
        yield from self.load(choice)

    def load(self, choice: str | None) -> Generator[ModelFile | ModelStatus, None, None]:
        """Yield the chosen file, then how it runs. If it is no model, the old one stays."""
        file = find_model(choice)
        self._choice = choice
        yield file
        if self._model is None or file != self._file:
            self._close_model()
            self._file, self._model = file, LlamaModel(file.path)
        yield self._model.load()

    def answer(
        self, question: str, library: Path
    ) -> Generator[ModelFile | ModelStatus | Event, None, None]:
        yield from self.load(self._choice)
        assert self._model
        if self._library is None:
            self._library = open_library(str(library))
        yield from ask(question, self._library, self._model)

    def close_library(self) -> None:
        library, self._library = self._library, None
        if library:
            library.close()

    def interrupt(self) -> None:
        if model := self._model:
            model.interrupt()

    def close(self) -> None:
        self._close_model()
        self.close_library()

    def _close_model(self) -> None:
        model, self._model = self._model, None
        if model:
            model.close()
