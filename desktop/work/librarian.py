"""The owner of the library handle that articles are read from, free even while a run goes on."""

import tomllib
from collections.abc import Generator, Set
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from rapidfuzz import fuzz

from wikitrail.engine.checklist import Checklist
from wikitrail.engine.inputs.files import read_file
from wikitrail.engine.inputs.item import Hints
from wikitrail.engine.intake import checklist_of
from wikitrail.engine.steps import Citation
from wikitrail.engine.wiki.passages import citations_of
from wikitrail.index.analysis import fold, name_key, without_qualifier
from wikitrail.index.errors import WikitrailError
from wikitrail.index.jobs import Notice, Progress
from wikitrail.index.library import Library, LibraryInfo
from wikitrail.index.page import Page
from wikitrail.index.samples import SAMPLE_LANGUAGES, sample_folder
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.query import Query
from wikitrail.index.shelf import opening_library

_TITLES, _PAGES = 8, 8
_LEAST_LIKENESS = 75


@dataclass(frozen=True, slots=True)
class OpenLibrary:
    """Only a sample comes with questions."""

    info: LibraryInfo
    is_sample: bool
    questions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LinkedPage:
    """`targets` are those of the page's links that lead to an article in the library."""

    page: Page
    targets: Set[str]


@dataclass(frozen=True, slots=True)
class Results:
    """For each page, the sentence that best meets the search."""

    titles: list[str]
    pages: list[Citation]


class Librarian:
    """One thread uses it."""

    def __init__(self) -> None:
        self._library: Library | None = None

    def open(self, choice: str) -> Generator[Progress | Notice | OpenLibrary, None, None]:
        """If the choice cannot be opened, the old library stays."""
        library = yield from opening_library(choice)
        self.close()
        self._library = library
        info = library.info
        is_sample = info.name in SAMPLE_LANGUAGES and info.path == sample_folder(info.name)
        yield OpenLibrary(info, is_sample, _sample_questions(info.name) if is_sample else ())

    def info(self) -> LibraryInfo:
        return self._opened().info

    def page(self, title: str) -> LinkedPage:
        page = self._opened().page(title)
        if page is None:
            message = QCoreApplication.translate(
                "Librarian", "This library has no article “{title}”. A fuller library may have it."
            )
            raise WikitrailError(message.format(title=title))
        return LinkedPage(page, self._present_targets(page))

    def search(self, text: str) -> Results:
        """Titles that begin so or nearly match, and the pages whose text does."""
        library = self._opened()
        near = library.similar_titles(text, _TITLES)
        # The nearest may be reached by a redirect; the others may only mention the words.
        titles = near[:1] + [
            t for t in near[1:] if fuzz.partial_ratio(fold(text), fold(t)) >= _LEAST_LIKENESS
        ]
        found = guided_search(library, text, _PAGES)
        query = Query(library, text)
        best = [
            max(
                citations_of(each), key=lambda citation: query.share(query.terms_in(citation.quote))
            )
            for each in found
            if each.sentences
        ]
        return Results(titles, best)

    def checklist(
        self, source: Path | str, name: str, hints: Hints
    ) -> Generator[Progress | Checklist, None, None]:
        """From a file, or from pasted text."""
        data = read_file(source) if isinstance(source, Path) else source.encode(errors="replace")
        yield (yield from checklist_of(data, name, self._opened(), hints))

    def close(self) -> None:
        library, self._library = self._library, None
        if library:
            library.close()

    def _opened(self) -> Library:
        if self._library is None:
            raise WikitrailError(
                QCoreApplication.translate(
                    "Librarian", "No library is open. Choose one at the top of the window."
                )
            )
        return self._library

    def _present_targets(self, page: Page) -> set[str]:
        """One query finds the names; only a qualifier, which names leave out, needs its page."""
        library = self._opened()
        keys = {link.target: name_key(link.target) for block in page.blocks for link in block.links}
        named = library.titles_named(set(keys.values()))

        def is_present(target: str, titles: list[str]) -> bool:
            if target in titles:
                return True
            is_qualified = any(without_qualifier(name) != name for name in (target, titles[0]))
            return not is_qualified or library.page(target) is not None

        return {t for t, key in keys.items() if named.get(key) and is_present(t, named[key])}


def _sample_questions(name: str) -> tuple[str, ...]:
    text = (files("wikitrail.index") / "samples" / "questions.toml").read_text(encoding="utf-8")
    return tuple(entry["question"] for entry in tomllib.loads(text)[name])
