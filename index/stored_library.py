"""A library that wikitrail built: a store, with indexes that are made again when need be."""

import os
import sqlite3
from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from wikitrail.index.analysis import Analyzer
from wikitrail.index.build.indexing import INDEX_NAME, IndexPlan, build_index, recorded_files
from wikitrail.index.build.workers import Workers
from wikitrail.index.build.workspace import explaining_failed_writes, when_free
from wikitrail.index.errors import WikitrailError
from wikitrail.index.fulltext.backend import UnusableIndexError, load_backend
from wikitrail.index.home import data_home
from wikitrail.index.jobs import Job, Notice
from wikitrail.index.library import Hit
from wikitrail.index.manifest import Manifest
from wikitrail.index.page import Page
from wikitrail.index.sources.clues import is_web_address
from wikitrail.index.store import STORE_NAME, Store, explaining_damage
from wikitrail.index.titles.similar import similar_titles
from wikitrail.index.titles.table import TITLES_NAME, TitleTable

_ARTICLES_PER_NAME = 8
_MENTIONS_PER_NEAR_MISS = 20


class StoredLibrary:
    """Raises UnusableIndexError if the index in `index_folder` must be made again."""

    def __init__(self, folder: Path, manifest: Manifest, index_folder: Path) -> None:
        self.info = manifest.info(folder)
        self.analyzer = Analyzer(manifest.language)
        self._base_urls = [source.base_url for source in manifest.sources]
        recorded_files(index_folder, index_plan(manifest))
        backend = load_backend(manifest.backend)
        self._fulltext = backend.open(index_folder / manifest.backend, manifest.id)
        if len(self._fulltext) != manifest.articles:
            raise UnusableIndexError("lacks some pages")
        with ExitStack() as opened:
            with explaining_damage(folder):
                self._store = opened.enter_context(closing(Store(folder / STORE_NAME)))
                len(self._store)
            try:
                self._titles = TitleTable(index_folder / TITLES_NAME, self._store)
                opened.callback(self._titles.close)
                self._titles.with_keys([""])
            except sqlite3.DatabaseError as error:
                raise UnusableIndexError("is damaged") from error
            self._opened = opened.pop_all()

    def page(self, title: str) -> Page | None:
        with explaining_damage(self.info.path):
            name = self._titles.find(title)
            if name is None:
                return None
            source, entry = self._store.entry(name.number)
            blocks = self._store.blocks(name.number)
        url = entry.url or _address(self._base_urls[source], entry.title)
        return Page(
            entry.title,
            blocks,
            bool(entry.is_disambiguation),
            entry.page_id,
            entry.revision,
            entry.timestamp,
            url if url and is_web_address(url) else None,
        )

    def titles_named(self, names: Collection[str]) -> dict[str, list[str]]:
        with explaining_damage(self.info.path):
            named = {
                key: [article.title for article in islice(articles, _ARTICLES_PER_NAME)]
                for key, articles in self._titles.named(names)
            }
        return {key: titles for key, titles in named.items() if titles}

    def similar_titles(self, title: str, limit: int) -> list[str]:
        mentions = [hit.title for hit in self.rank(title, _MENTIONS_PER_NEAR_MISS)]
        with explaining_damage(self.info.path):
            return similar_titles(self._titles, title, mentions, max(limit, 0))

    def rank(self, query: str, limit: int) -> list[Hit]:
        terms = self.analyzer.query_terms(query.encode(errors="replace").decode())
        ranked = self._fulltext.rank(terms, limit) if terms and limit > 0 else []
        with explaining_damage(self.info.path):
            return [Hit(self._store.entry(number)[1].title, score) for number, score in ranked]

    def page_frequencies(self, terms: Sequence[str]) -> list[int]:
        return [self._fulltext.page_frequency(term) for term in terms]

    def close(self) -> None:
        self._opened.close()


def index_plan(manifest: Manifest) -> IndexPlan:
    return IndexPlan(manifest.id, manifest.language, manifest.backend)


def index_folders(folder: Path, manifest: Manifest) -> tuple[Path, Path]:
    """The library's own index, and the one that stands in for it when that is read-only."""
    return folder / INDEX_NAME, data_home() / "indexes" / f"{manifest.id}-{manifest.backend}"


def open_stored_library(folder: Path, manifest: Manifest) -> Job[StoredLibrary]:
    reasons = []
    for index_folder in reversed(index_folders(folder, manifest)):
        try:
            return StoredLibrary(folder, manifest, index_folder)
        except UnusableIndexError as error:
            reasons.append(str(error))
    yield Notice(f"The search index of {folder.name} {reasons[-1]}. Making it from the pages.")
    index_folder = yield from rebuild_index(folder, manifest)
    try:
        return StoredLibrary(folder, manifest, index_folder)
    except UnusableIndexError as error:
        message = f"The new search index of {folder} {error}. Build the library again with --force."
        raise WikitrailError(message) from error


def rebuild_index(folder: Path, manifest: Manifest) -> Job[Path]:
    own, stand_in = index_folders(folder, manifest)
    is_writable = os.access(folder, os.W_OK) and folder.stat().st_mode & 0o222
    target = own if is_writable else stand_in
    with explaining_damage(folder), closing(Store(folder / STORE_NAME)) as store:
        len(store)
    workspace = yield from when_free(target)
    with (
        closing(workspace),
        explaining_damage(folder),
        explaining_failed_writes(target.parent),
        closing(Workers(None)) as workers,
    ):
        plan = index_plan(manifest)
        yield from build_index(folder / STORE_NAME, workspace.draft, plan, workers)
        workspace.publish()
    return target


def _address(base_url: str | None, title: str) -> str | None:
    return base_url and base_url + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")
