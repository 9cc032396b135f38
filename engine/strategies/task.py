"""What a strategy is given, and what it gives back."""

from dataclasses import dataclass

from wikitrail.engine.prompts import Prompts
from wikitrail.engine.steps import Citation, Ending
from wikitrail.engine.trail import Trail
from wikitrail.engine.transcript import Transcript
from wikitrail.index.library import Library


@dataclass(frozen=True, slots=True)
class Task:
    question: str
    library: Library
    prompts: Prompts
    trail: Trail
    max_turns: int | None
    samples: int

    def transcript(self, script: str) -> Transcript:
        return Transcript(self.prompts.scripts[script], self.question)


@dataclass(frozen=True, slots=True)
class Outcome:
    text: str | None
    ending: Ending = "finished"
    grounded: bool = False
    from_memory: bool = False
    citations: tuple[Citation, ...] = ()
