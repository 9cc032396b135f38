"""What the commands that run a model have in common."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wikitrail.engine.ask import ask
from wikitrail.engine.check import check
from wikitrail.engine.inputs.item import Item
from wikitrail.engine.journal import Journal
from wikitrail.engine.llm.messages import Device
from wikitrail.engine.llm.process import CONTEXT_TOKENS, LlamaModel
from wikitrail.engine.models.catalogue import language_warning
from wikitrail.engine.models.shelf import ModelFile, find_model
from wikitrail.engine.records import Record, answer_record, claim_record
from wikitrail.engine.settings import load_settings
from wikitrail.engine.strategies.names import StrategyName
from wikitrail.index.library import Library
from wikitrail.scripts.reading import chosen_library
from wikitrail.scripts.terminal import warn
from wikitrail.scripts.trail import follow_run


@dataclass(frozen=True)
class Answerer:
    library: Library
    weights: ModelFile
    model: LlamaModel
    samples: int

    def answer(self, strategy: StrategyName, question: str, *, show_trail: bool = False) -> Record:
        run = ask(question, self.library, self.model, strategy=strategy, samples=self.samples)
        return answer_record(question, follow_run(run, show_trail=show_trail))

    def check(self, strategy: StrategyName, claim: str, *, show_trail: bool = False) -> Record:
        run = check(claim, self.library, self.model, strategy=strategy, samples=self.samples)
        return claim_record(claim, follow_run(run, show_trail=show_trail))

    def journal(
        self, work: tuple[str, StrategyName], items: Sequence[Item], *, fresh: bool
    ) -> Journal:
        journal = Journal(items, self.library.info, self.model.identity, work, self.samples)
        if fresh:
            journal.discard()
        return journal


@contextlib.contextmanager
def open_answerer(
    library: str | None, model: str | None, threads: int | None, device: Device, samples: int
) -> Iterator[Answerer]:
    with chosen_library(library) as wiki:
        weights = find_model(load_settings().model if model is None else model)
        with contextlib.closing(LlamaModel(weights.path, threads, device)) as llama:
            status = llama.load()
            running = f"{weights.name} on {status.device}, {status.threads} threads"
            warn(f"{running}; library {wiki.info.name} ({wiki.info.wiki})", "dim")
            if status.context_tokens < CONTEXT_TOKENS:
                warn(f"Memory or the model limits the context to {status.context_tokens:,} tokens.")
            if warning := language_warning(weights.name, wiki.info.language):
                warn(warning)
            yield Answerer(wiki, weights, llama, samples)
