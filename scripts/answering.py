"""What the commands that run a model have in common."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.check import check
from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.llm.messages import Device
from wikitrail.engine.llm.process import CONTEXT_TOKENS, LlamaModel
from wikitrail.engine.models.catalogue import language_warning
from wikitrail.engine.models.shelf import ModelFile, chosen_model
from wikitrail.engine.questions.ask import ask
from wikitrail.engine.results.as_json import Record, answer_record, claim_record
from wikitrail.index.library.protocol import Library
from wikitrail.index.system.wording import counted
from wikitrail.scripts.results import chosen_library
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
        basis = (items, self.library.info, self.model.identity, work, self.samples)
        return Journal(*basis, fresh=fresh)


@contextlib.contextmanager
def open_answerer(
    library: str | None, model: str | None, threads: int | None, device: Device, samples: int
) -> Iterator[Answerer]:
    with chosen_library(library) as wiki, open_model(model, threads, device) as (weights, llama):
        warn(f"Library {wiki.info.name} ({wiki.info.wiki})", "dim")
        if warning := language_warning(weights.name, wiki.info.language):
            warn(warning)
        yield Answerer(wiki, weights, llama, samples)


@contextlib.contextmanager
def open_model(
    model: str | None, threads: int | None, device: Device, context_tokens: int = CONTEXT_TOKENS
) -> Iterator[tuple[ModelFile, LlamaModel]]:
    weights = chosen_model(model)
    with contextlib.closing(LlamaModel(weights.path, threads, device, context_tokens)) as llama:
        status = llama.load()
        warn(f"{weights.name} on {status.device}, {counted(status.threads, 'thread')}", "dim")
        for warning in status.warnings(context_tokens):
            warn(warning)
        yield weights, llama
