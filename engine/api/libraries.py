"""Building, searching and reading a library. None of this needs a model."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.api.handles import Library, inside_of, name_or_path, require_positive
from wikitrail.engine.wiki import browsing
from wikitrail.engine.wiki.browsing import SearchResult
from wikitrail.index.fulltext.choosing import BACKENDS
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.shelf.libraries import new_library_path
from wikitrail.index.system.jobs import Notice, finish
from wikitrail.index.text.page import Page


def search(
    query: str, library: Library, *, limit: int = 5, plain: bool = False
) -> list[SearchResult]:
    require_positive(limit=limit)
    return list(browsing.search(inside_of(library), query, limit, plain=plain).results)


def page(title: str, library: Library) -> Page:
    """By its title or a redirect. The error for a missing one names similar titles."""
    return browsing.page_titled(inside_of(library), title)


def lookup(title: str, word: str, library: Library) -> list[Citation]:
    """The sentences of that page that hold the word."""
    return browsing.look_up(inside_of(library), page(title, library), word)


def build(
    sources: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    library: str | os.PathLike[str],
    *,
    jobs: int | None = None,
    backend: str = "auto",
    language: str | None = None,
    force: bool = False,
) -> LibraryInfo:
    """If it is stopped, the same call goes on from there."""
    from wikitrail.index.build.pipeline import build_library  # Slow to import.

    require_positive(jobs=jobs)
    if backend not in (known := ("auto", *BACKENDS)):
        raise ValueError(f"backend is one of {', '.join(known)}, not {backend!r}.")
    paths = [Path(sources)] if isinstance(sources, str | os.PathLike) else [*map(Path, sources)]
    if not paths:
        raise ValueError("sources is empty. Give at least one file or folder.")
    target, notices = new_library_path(name_or_path(library)), []
    job = build_library(paths, target, jobs=jobs, backend=backend, language=language, force=force)
    built = finish(job, lambda news: notices.append(news.text) if isinstance(news, Notice) else 0)
    for text in (*notices, *(f"The library is incomplete: {cause}." for cause in built.problems)):
        warnings.warn(text, stacklevel=2)
    return built.info
