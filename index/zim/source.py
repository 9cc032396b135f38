"""A ZIM as a source to build from, like a dump."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from wikitrail.index.sources.source import Fault, Portion, Position, RawPage
from wikitrail.index.zim.about import describe
from wikitrail.index.zim.archive import ZimFile
from wikitrail.index.zim.extractor import Html
from wikitrail.index.zim.reader import Reader, explaining_damage

_ENTRIES_PER_BATCH = 64


class ZimSource:
    def __init__(self, zim: ZimFile, language: str | None) -> None:
        with explaining_damage(zim.path):
            reader = Reader(zim.path)
            self.site = describe(reader, zim.path, language)
            self._entry_count = entries = reader.archive.entry_count
            # Pictures take most of a file that has them, and none of the library.
            self.disk_needed = zim.size * (entries - reader.archive.media_count) // max(entries, 1)
        self.files = zim.parts
        self._size = zim.size

    def portions(self, start: Position, threads: int) -> Generator[Portion | None, None, None]:
        markup = Html(self.site.language)
        for first in range(start[0], self._entry_count, _ENTRIES_PER_BATCH):
            stop = min(first + _ENTRIES_PER_BATCH, self._entry_count)
            done = self._size * stop // self._entry_count
            yield Portion(ZimBatch(markup, self.files[0], first, stop), (stop, 0), done)


@dataclass(frozen=True)
class ZimBatch:
    """Only the numbers of its entries, so that the workers do the decompressing."""

    markup: Html
    path: Path
    start: int
    stop: int

    def pages(self) -> Iterator[RawPage | Fault]:
        with explaining_damage(self.path):
            reader = _reader(self.path)
            for entry in reader.entries(self.start, self.stop):
                try:
                    yield reader.raw_page(entry)
                except RuntimeError:
                    yield Fault(reader.title(entry), "its part of the ZIM file is damaged")


@lru_cache(maxsize=1)
def _reader(path: Path) -> Reader:
    return Reader(path)
