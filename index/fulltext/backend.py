"""What the two search libraries are asked to do."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from wikitrail.index.system.workers import Workers


class UnusableIndexError(Exception):
    """The index is missing, damaged, out of date or not ours, and must be made again."""


class FullText(Protocol):
    """An open index. It knows pages by their numbers in the store."""

    def __len__(self) -> int: ...

    def rank(self, terms: Sequence[str], limit: int) -> list[tuple[int, float]]:
        """The best pages with their scores. Of equal scores, the lower number is first."""

    def page_frequency(self, term: str) -> int: ...


@dataclass(frozen=True)
class Corpus:
    """The articles to index. `groups(after, size)` gives their numbers, `size` bytes at a time."""

    id: str
    store_path: Path
    language: str
    groups: Callable[[int, int], Iterator[list[int]]]


class Backend(Protocol):
    def write(self, folder: Path, corpus: Corpus, workers: Workers) -> Generator[int, None, None]:
        """Go on from what is in the folder. Yields the count of pages done, each second."""

    def open(self, folder: Path, corpus_id: str) -> FullText: ...
