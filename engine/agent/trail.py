"""What a run has done so far, over however many loops its strategy uses."""

import contextlib
import logging
import time
from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import dataclass, fields, replace
from typing import Literal, TypeAlias, TypeVar

from wikitrail.engine.agent.protocols import Model, Reply, Request, Weighing
from wikitrail.engine.agent.steps import (
    Answer,
    Citation,
    Draft,
    Ending,
    Reading,
    Replying,
    ReplySentence,
    Step,
    StepKind,
    Understood,
    Usage,
)

_log = logging.getLogger(__name__)

T = TypeVar("T")
A = TypeVar("A", bound=Answer)
Running: TypeAlias = Generator[Reading | Understood | Draft | Replying | Step, None, T]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a strategy has found. With the trail, it makes an answer."""

    text: str | None
    ending: Ending = "finished"
    grounded: bool = False
    from_memory: bool = False
    citations: tuple[Citation, ...] = ()
    confidence: float | None = None
    reply: str = ""
    sentences: tuple[ReplySentence, ...] = ()
    declined: bool = False
    understood: str | None = None


class Trail:
    """The `given` steps are taken as they are, before the model or the engine makes any."""

    def __init__(self, model: Model, given: Iterable[Step] = ()) -> None:
        self.model = model
        self.given = deque(given)
        self.steps: list[Step] = []
        self.usage = Usage()
        self.started = time.perf_counter()

    def note(self, step: Step) -> Step:
        self.steps.append(step)
        return step

    def conclude(self, kind: type[A], question: str, strategy: str, outcome: Outcome) -> A:
        _log.info("%s: %s after %d steps", strategy, outcome.ending, len(self.steps))
        _log.debug("Steps: %r", [step.text for step in self.steps])
        usage = replace(self.usage, seconds=time.perf_counter() - self.started)
        found = {field.name: getattr(outcome, field.name) for field in fields(outcome)}
        steps = tuple(self.steps)
        return kind(question=question, strategy=strategy, steps=steps, usage=usage, **found)

    def take(self, kind: StepKind) -> Step | None:
        """The next given step, if it is of that kind."""
        return self.given.popleft() if self.given and self.given[0].kind == kind else None

    def write(
        self, request: Request, shown_as: StepKind | Literal["reply"] | None
    ) -> Running[Reply]:
        with contextlib.closing(self.model.write(request)) as writing:
            try:
                while True:
                    news = next(writing)
                    if isinstance(news, Reading):
                        yield news
                    elif shown_as == "reply":
                        yield Replying(news.strip())
                    elif shown_as:
                        yield Draft(shown_as, news.strip())
            except StopIteration as end:
                reply: Reply = end.value
        self.usage += reply.usage
        return reply._replace(text=reply.text.strip())

    def weigh(self, weighing: Weighing) -> Running[tuple[tuple[float, ...], ...]]:
        weights = yield from self.model.weigh(weighing)
        self.usage += weights.usage
        return weights.tokens
