"""What a run has done so far, over however many loops its strategy uses."""

import contextlib
import time
from collections import deque
from collections.abc import Generator, Iterable
from typing import TypeAlias, TypeVar

from wikitrail.engine.agent.protocols import Model, Ranking, Reply, Request, Weighing
from wikitrail.engine.agent.steps import Calibrating, Draft, Reading, Step, StepKind, Usage

T = TypeVar("T")
Running: TypeAlias = Generator[Calibrating | Reading | Draft | Step, None, T]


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

    def take(self, kind: StepKind) -> Step | None:
        """The next given step, if it is of that kind."""
        return self.given.popleft() if self.given and self.given[0].kind == kind else None

    def write(self, request: Request, shown_as: StepKind | None) -> Running[Reply]:
        with contextlib.closing(self.model.write(request)) as writing:
            try:
                while True:
                    news = next(writing)
                    if isinstance(news, Reading):
                        yield news
                    elif shown_as:
                        yield Draft(shown_as, news.strip())
            except StopIteration as end:
                reply: Reply = end.value
        self.usage += reply.usage
        return reply._replace(text=reply.text.strip())

    def rank(self, ranking: Ranking) -> Running[list[Reply]]:
        replies = yield from self.model.rank(ranking)
        self.usage = sum((reply.usage for reply in replies), self.usage)
        return replies

    def weigh(self, weighing: Weighing) -> Running[tuple[tuple[float, ...], ...]]:
        weights = yield from self.model.weigh(weighing)
        self.usage += weights.usage
        return weights.tokens
