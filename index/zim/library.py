"""A ZIM with a full-text index, used where it lies."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from wikitrail.index.errors import WikitrailError
from wikitrail.index.library import Hit, LibraryInfo
from wikitrail.index.page import Page
from wikitrail.index.zim.archive import ZimFile
from wikitrail.index.zim.extractor import Html
from wikitrail.index.zim.ranking import Ranker
from wikitrail.index.zim.reader import Reader, explaining_damage, for_libzim
from wikitrail.index.zim.titles import Titles
from wikitrail.index.zim.words import SpellingAnalyzer, WordIndex

_PAGES_REMEMBERED = 32
_LONGEST_FULLY_READ = 16 * 1024 * 1024
_MENTIONS_PER_NEAR_MISS = 10


class _Parts(NamedTuple):
    reader: Reader
    words: WordIndex
    titles: Titles
    ranker: Ranker


class ZimLibrary:
    def __init__(self, zim: ZimFile, info: LibraryInfo) -> None:
        self.info = info
        self.analyzer = SpellingAnalyzer(info.language)
        self._path = zim.path
        self._page_at = lru_cache(maxsize=_PAGES_REMEMBERED)(self._read_page)
        with explaining_damage(zim.path):
            reader = Reader(zim.path)
            searchers = reader.searchers()
        if searchers is None:
            raise WikitrailError(
                f"The search index in {zim.path} cannot be read. If the file was split, join its "
                "parts; otherwise download it again."
            )
        index = WordIndex(searchers[0], self.analyzer)
        self._parts: _Parts | None = _Parts(
            reader,
            index,
            Titles(reader, searchers[1], index, self.analyzer),
            Ranker(reader, index, self.analyzer, info.articles),
        )

    def page(self, title: str) -> Page | None:
        with self._reading() as parts:
            article = parts.titles.find(for_libzim(title))
            return self._page_at(article.path) if article else None

    def titles_named(self, names: Collection[str]) -> dict[str, list[str]]:
        with self._reading() as parts:
            return parts.titles.named([name for name in names if name == for_libzim(name)])

    def similar_titles(self, title: str, limit: int) -> list[str]:
        mentions = [hit.title for hit in self.rank(title, _MENTIONS_PER_NEAR_MISS)]
        with self._reading() as parts:
            return parts.titles.similar(for_libzim(title), mentions, limit)

    def rank(self, query: str, limit: int) -> list[Hit]:
        with self._reading() as parts:
            return parts.ranker.rank(for_libzim(query), limit) if limit > 0 else []

    def page_frequencies(self, terms: Sequence[str]) -> list[int]:
        with self._reading() as parts:
            return [parts.words.term_frequency(for_libzim(term)) for term in terms]

    def close(self) -> None:
        # libzim closes the file when nothing refers to it any more.
        self._parts = None

    @contextmanager
    def _reading(self) -> Iterator[_Parts]:
        if self._parts is None:
            raise ValueError("The library is closed.")
        with explaining_damage(self._path):
            yield self._parts

    def _read_page(self, path: str) -> Page:
        with self._reading() as parts:
            raw = parts.reader.raw_page(parts.reader.archive.get_entry_by_path(path))
        markup = Html(self.info.language)
        is_huge = len(raw.text) > _LONGEST_FULLY_READ
        content = markup.extract_plainly(raw) if is_huge else markup.extract(raw)
        return Page(raw.title, *content, revision=raw.revision, url=raw.url)
