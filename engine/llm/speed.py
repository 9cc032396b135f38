"""How fast a model reads and writes, as its requests have shown."""

import contextlib
import time
from collections.abc import Generator
from typing import NamedTuple

from wikitrail.engine.agent.protocols import Reply
from wikitrail.engine.agent.steps import Reading

# A few tokens cost nearly as much as many, and would understate the rate.
_FEWEST_READ = 32


class Speed(NamedTuple):
    """Tokens a second."""

    reading: float
    writing: float


class Speedometer:
    def __init__(self) -> None:
        self._read = self._written = 0
        self._reading_seconds = self._writing_seconds = 0.0

    def measured(self) -> Speed | None:
        if not (self._reading_seconds and self._writing_seconds):
            return None
        return Speed(self._read / self._reading_seconds, self._written / self._writing_seconds)

    def timed(
        self, writing: Generator[Reading | str, None, Reply]
    ) -> Generator[Reading | str, None, Reply]:
        firsts: dict[type, float] = {}
        with contextlib.closing(writing):
            try:
                while True:
                    news = next(writing)
                    firsts.setdefault(type(news), time.perf_counter())
                    yield news
            except StopIteration as end:
                reply: Reply = end.value
        if len(firsts) == 2 and reply.usage.prompt_tokens >= _FEWEST_READ:
            self._read += reply.usage.prompt_tokens
            self._reading_seconds += firsts[str] - firsts[Reading]
            self._written += reply.usage.generated_tokens - 1
            self._writing_seconds += time.perf_counter() - firsts[str]
        return reply
