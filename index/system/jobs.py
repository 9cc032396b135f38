"""Slow work is a generator: it yields news, returns its result, and stops when closed."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

N = TypeVar("N")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a stage has come. `detail` is extra text, such as a count and a rate."""

    stage: str
    done: int = 0
    total: int | None = None
    unit: Literal["bytes", "items"] = "items"
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that the user should read, though the job goes on."""

    text: str


Job: TypeAlias = Generator[Progress | Notice, None, T]


def finish(job: Generator[N, None, T], report: Callable[[N], object] = lambda _: None) -> T:
    """Run a job to its end, passing its news to `report`."""
    try:
        while True:
            report(next(job))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        job.close()
