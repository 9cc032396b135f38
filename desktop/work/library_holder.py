"""The owner of the library handle that articles are read from, free even while a run goes on."""

from collections.abc import Generator, Set
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.intake import checklist_of
from wikitrail.engine.lists.item import Hints
from wikitrail.engine.wiki.browsing import Results, browse, present_targets
from wikitrail.index.documents.files import read_file
from wikitrail.index.library.protocol import Library, LibraryInfo
from wikitrail.index.shelf.libraries import opening_library
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Notice, Progress
from wikitrail.index.text.page import Page


@dataclass(frozen=True, slots=True)
class LinkedPage:
    """`targets` are those of the page's links that lead to an article in the library."""

    page: Page
    targets: Set[str]


class LibraryHolder:
    """One thread uses it."""

    def __init__(self) -> None:
        self._library: Library | None = None

    def open(self, choice: str) -> Generator[Progress | Notice | LibraryInfo, None, None]:
        """If the choice cannot be opened, the old library stays."""
        library = yield from opening_library(choice)
        self.close()
        self._library = library
        yield library.info

    def info(self) -> LibraryInfo:
        return self._opened().info

    def page(self, title: str) -> LinkedPage:
        page = self._opened().page(title)
        if page is None:
            message = QCoreApplication.translate(
                "LibraryHolder",
                "This library has no article “{title}”. A fuller library may have it.",
            )
            raise WikitrailError(message.format(title=title))
        return LinkedPage(page, present_targets(self._opened(), page))

    def search(self, text: str) -> Results:
        return browse(self._opened(), text)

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
                    "LibraryHolder", "No library is open. Choose one at the top of the window."
                )
            )
        return self._library
