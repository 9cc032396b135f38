"""Whoosh, for small libraries: a series of small indexes, each one sealed file.

Workers write the parts side by side, and a stopped build keeps those that are done. Whoosh files
hold pickles, so a part is only ever read from the very bytes whose seal was checked.
"""

import heapq
import io
import json
import math
import operator
import warnings
import zipfile
from array import array
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from wikitrail.index.fulltext.backend import Corpus, UnusableIndexError
from wikitrail.index.fulltext.seal import sealed, unsealed
from wikitrail.index.library.protocol import BM25_B, BM25_K1
from wikitrail.index.library.store import Store
from wikitrail.index.system.home import write_atomically
from wikitrail.index.system.workers import Workers
from wikitrail.index.text.analysis import ANALYZER_VERSION, Analyzer

with warnings.catch_warnings():
    # Whoosh predates Python's warnings about `is 0` and invalid escapes.
    warnings.simplefilter("ignore")
    import whoosh.reading
    import whoosh.writing
    from whoosh.codec.whoosh3 import W3Codec
    from whoosh.fields import KEYWORD, Schema
    from whoosh.filedb.filestore import RamStorage

_FIELD = "text"
_PAGES_NAME = "pages.json"
_PART_BYTES = 1_000_000
_REMEMBERED_TERMS = 512


class _MemoryStorage(RamStorage):  # type: ignore[misc]
    def temp_storage(self, name: str | None = None) -> "_MemoryStorage":
        """Whoosh's own is one folder on disk that all processes would share."""
        return _MemoryStorage()

    def destroy(self) -> None:
        self.clean()


class _Part(NamedTuple):
    reader: Any
    numbers: list[int]
    lengths: list[int]


class WhooshBackend:
    def write(self, folder: Path, corpus: Corpus, workers: Workers) -> Generator[int, None, None]:
        def write_part(numbers: list[int]) -> int:
            path = folder / f"{numbers[0]:010}.part"
            label = _label(corpus.id, path)
            if not path.exists() or unsealed(label, path.read_bytes()) is None:
                part = workers.call(_make_part, corpus.store_path, corpus.language, numbers)
                write_atomically(path, sealed(label, part))
            return len(numbers)

        done = 0
        tasks = (partial(write_part, numbers) for numbers in corpus.groups(0, _PART_BYTES))
        for count in workers.in_order(tasks):
            done += count or 0
            yield done

    def open(self, folder: Path, corpus_id: str) -> "WhooshIndex":
        return WhooshIndex([_read_part(corpus_id, path) for path in sorted(folder.glob("*.part"))])


class WhooshIndex:
    """Scores from the postings, a term at a time: Whoosh's matchers are slow on long queries."""

    def __init__(self, parts: list[_Part]) -> None:
        self._parts = parts
        self._count = sum(len(part.numbers) for part in parts)
        self._mean_length = sum(sum(part.lengths) for part in parts) / max(self._count, 1)
        self._scores = lru_cache(_REMEMBERED_TERMS)(self._read_scores)

    def __len__(self) -> int:
        return self._count

    def rank(self, terms: Sequence[str], limit: int) -> list[tuple[int, float]]:
        totals: dict[int, float] = {}
        for term in terms:
            for number, score in zip(*self._scores(term), strict=True):
                totals[number] = totals.get(number, 0.0) + score
        best = heapq.nlargest(limit, zip(totals.values(), map(operator.neg, totals), strict=True))
        return [(-negated, score) for score, negated in best]

    def page_frequency(self, term: str) -> int:
        return sum(part.reader.doc_frequency(_FIELD, term) for part in self._parts)

    def _read_scores(self, term: str) -> tuple[Sequence[int], Sequence[float]]:
        numbers, weights = array("q"), []
        fixed, per_term = BM25_K1 * (1 - BM25_B), BM25_K1 * BM25_B / (self._mean_length or 1)
        for part in self._parts:
            try:
                postings = part.reader.postings(_FIELD, term)
            except whoosh.reading.TermNotFound:
                continue
            while postings.is_active():
                page, count = postings.id(), postings.weight()
                numbers.append(part.numbers[page])
                weights.append(count / (count + fixed + per_term * part.lengths[page]))
                postings.next()
        rarity = math.log(1 + (self._count - len(numbers) + 0.5) / (len(numbers) + 0.5))
        return numbers, array("d", [rarity * (BM25_K1 + 1) * weight for weight in weights])


def _label(corpus_id: str, path: Path) -> str:
    return f"whoosh {ANALYZER_VERSION} {corpus_id} {path.name}"


def _make_part(store_path: Path, language: str, numbers: list[int]) -> bytes:
    analyzer = Analyzer(language)
    storage = _MemoryStorage()
    index = storage.create_index(Schema(**{_FIELD: KEYWORD()}))
    writer = index.writer(compound=False, codec=W3Codec(compression=0))
    lengths = []
    with closing(Store(store_path)) as store:
        for number in numbers:
            terms = analyzer.terms(store.searchable_text(number))
            lengths.append(len(terms))
            writer.add_document(**{_FIELD: terms})
    writer.commit()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_PAGES_NAME, json.dumps([numbers, lengths]))
        for name, content in storage.files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _read_part(corpus_id: str, path: Path) -> _Part:
    content = unsealed(_label(corpus_id, path), path.read_bytes())
    if content is None:
        raise UnusableIndexError("was changed, or made by another installation")
    storage = _MemoryStorage()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        storage.files = {name: archive.read(name) for name in archive.namelist()}
    numbers, lengths = json.loads(storage.files.pop(_PAGES_NAME))
    return _Part(storage.open_index().reader(), numbers, lengths)
