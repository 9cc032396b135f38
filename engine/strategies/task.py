"""What a strategy is given, and what it gives back."""

import logging
import time
from dataclasses import dataclass, replace

from wikitrail.engine.agent.steps import Answer, Citation, Ending
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.prompts import Prompts
from wikitrail.index.library.protocol import Library

_log = logging.getLogger(__name__)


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
    confidence: float | None = None

    def as_answer(self, strategy: str, trail: Trail) -> Answer:
        _log.info("%s: %s after %d steps", strategy, self.ending, len(trail.steps))
        _log.debug("Steps: %r", [step.text for step in trail.steps])
        return Answer(
            text=self.text,
            grounded=self.grounded,
            from_memory=self.from_memory,
            confidence=self.confidence,
            citations=self.citations,
            steps=tuple(trail.steps),
            strategy=strategy,
            ending=self.ending,
            usage=replace(trail.usage, seconds=time.perf_counter() - trail.started),
        )
