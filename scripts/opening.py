"""Opens the library and the model for a command, and says which they are."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.api.answerer import Answerer
from wikitrail.engine.api.opening import open_model, opening
from wikitrail.engine.llm.process import CONTEXT_TOKENS, LlamaModel
from wikitrail.engine.machine.gpus import Device
from wikitrail.engine.models.catalogue import language_warning
from wikitrail.engine.models.readers.shelf import missing_readers, pull_command
from wikitrail.index.library.protocol import Library
from wikitrail.index.system.wording import counted
from wikitrail.scripts.terminal import show_progress, warn

# As --model, --threads and --device give it.
ModelChoice = tuple[str | None, int | None, Device]


@contextmanager
def chosen_library(choice: str | None) -> Iterator[Library]:
    with closing(show_progress(opening(choice))) as library:
        if not library.info.complete:
            warn(f"The library {library.info.name} is incomplete: its dump was cut or damaged.")
        yield library


@contextmanager
def loaded_model(choice: ModelChoice, context_tokens: int = CONTEXT_TOKENS) -> Iterator[LlamaModel]:
    with closing(open_model(*choice, context_tokens)) as model:
        status = model.load()
        warn(f"{model.path.stem} on {status.device}, {counted(status.threads, 'thread')}", "dim")
        for warning in status.warnings(context_tokens):
            warn(warning)
        yield model


@contextmanager
def open_answerer(
    library: str | None, model: ModelChoice, strategy: StrategyName, samples: int
) -> Iterator[Answerer]:
    with chosen_library(library) as wiki, loaded_model(model) as llama:
        warn(f"Library {wiki.info.name} ({wiki.info.wiki})", "dim")
        if warning := language_warning(llama.path.stem, wiki.info.language):
            warn(warning)
        yield Answerer(wiki, llama, strategy, samples=samples)


def tell_of_missing_readers(language: str) -> None:
    if missing := missing_readers(language):
        roles = " or ".join(entry.role for entry in missing)
        warn(
            f"No {roles} is installed for this library's language, so answers are less reliable. "
            f"Run: {pull_command(missing)}"
        )
