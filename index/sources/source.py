"""What the build needs from any kind of source."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, TypeAlias

from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.page import Content

# About a twentieth of a second of work: long beside the trip to a worker and back.
BATCH_BYTES = 512 * 1024
# Sixteen times the largest page that Wikipedia accepts.
LARGEST_PAGE_BYTES = 32 * 1024 * 1024
TOO_LARGE = f"it is larger than {LARGEST_PAGE_BYTES >> 20} MB"
DAMAGED_HERE = "the file is damaged there"

# A place to go on from. Only the source that gave it knows what the numbers mean.
Position: TypeAlias = tuple[int, int]
START: Position = (0, 0)
END: Position = (-1, 0)


class NotASourceError(WikitrailError):
    """The file is something else, as opposed to a source that is damaged."""


class EndsEarlyError(Exception):
    """Nothing more can be read. The message completes a sentence about the file."""


@dataclass(frozen=True, slots=True)
class Site:
    """Where the pages come from. A page's address is `base_url` followed by its title."""

    wiki: str
    language: str
    is_language_guessed: bool = False
    base_url: str | None = None
    licence: str | None = None
    dump_date: str | None = None


class RawPage(NamedTuple):
    """An article, still in its markup, or a redirect to `target`."""

    title: str
    text: str = ""
    target: str | None = None
    fragment: str | None = None
    page_id: int | None = None
    revision: int | None = None
    timestamp: str | None = None
    url: str | None = None


class Fault(NamedTuple):
    """A page that was left out or, if `is_kept`, stored as plainer text."""

    title: str
    reason: str
    is_kept: bool = False


class Damage(Fault):
    """A stretch that cannot be read, and may have held other pages than the one it names."""


class Markup(Protocol):
    def extract(self, page: RawPage) -> Content: ...

    def extract_plainly(self, page: RawPage) -> Content:
        """A rougher reading in linear time, for a page that `extract` cannot manage."""


class Batch(Protocol):
    """Some pages, not yet parsed. It is pickled, and read in a worker process."""

    @property
    def markup(self) -> Markup: ...

    def pages(self) -> Iterator[RawPage | Fault]: ...


class Portion(NamedTuple):
    """A batch, the position just after it, and how many of the source's bytes lie before that."""

    batch: Batch
    position: Position
    done: int


class Source(Protocol):
    @property
    def files(self) -> tuple[Path, ...]: ...

    @property
    def site(self) -> Site: ...

    @property
    def disk_needed(self) -> int:
        """Roughly how many bytes its pages will take in a library."""

    def portions(self, start: Position, threads: int) -> Generator[Portion | None, None, None]:
        """The batches after `start`, with None now and then while there is nothing to give.

        Raises EndsEarlyError after the last whole page of a file that cannot be read to its end.
        """
