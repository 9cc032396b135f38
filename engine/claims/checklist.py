"""The claims of a document or a table, each with its verdict once it has one."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Generator, Sequence
from itertools import groupby
from typing import NamedTuple

from wikitrail.engine.claims.marking import Marked, mark
from wikitrail.engine.claims.splitting import pieces_of
from wikitrail.engine.claims.verdict import SUPPORTS, Verdict
from wikitrail.engine.lists.item import Item, Place
from wikitrail.index.documents.document import Document
from wikitrail.index.library.protocol import Library
from wikitrail.index.system.jobs import Progress

UNREAD_PAGE = "unread page"
# The order in which a reader wants them.
SYMBOLS = {
    "refutes": "✗",
    "unknown": "?",
    "supports": "✓",
    "skipped": "–",
    "error": "!",
    "pending": "…",
}
VERDICT_KINDS = {"SUPPORTS": "supports", "REFUTES": "refutes", "NOT ENOUGH INFO": "unknown"}

_LOWEST_TRUSTED_CONFIDENCE = 0.8
_PIECES_BETWEEN_NEWS = 50
_LONGEST_RUN_LISTED = 5


class Checklist(NamedTuple):
    """A page that could not be read has an item too, after those of the claims."""

    title: str
    items: list[Item[Verdict]]
    document: Marked | None = None

    @classmethod
    def of_document(
        cls, document: Document, library: Library
    ) -> Generator[Progress, None, "Checklist"]:
        items: list[Item[Verdict]] = []
        source, spans = document.source, []
        for number, (claim, start, end, skipped) in enumerate(pieces_of(document, library), 1):
            page = bisect_right(document.page_starts, start) if document.page_starts else None
            place = Place(source[start:end], start, end, page)
            items.append(Item(number, claim, skipped=skipped, place=place))
            spans.append((start, end))
            if number % _PIECES_BETWEEN_NEWS == 0:
                yield Progress("Finding the claims", end, len(source))
        for number, page in enumerate(document.unread_pages, len(items) + 1):
            start = (*document.page_starts[page - 1 :], len(source))[0]
            items.append(Item(number, skipped=UNREAD_PAGE, place=Place("", start, start, page)))
        return cls(document.name, items, mark(document, spans))

    def counts(self) -> Counter[str]:
        return Counter(map(kind_of, self.items))

    def unread_pages(self) -> str:
        """The pages that are pictures, such as "2, 3, 7–40", or an empty text."""
        pages = [*filter(None, map(unread_page, self.items))]
        runs = groupby(enumerate(pages), lambda pair: pair[1] - pair[0])
        return ", ".join(_run_text([page for _, page in run]) for _, run in runs)


def kind_of(item: Item[Verdict]) -> str:
    """One of the keys of `SYMBOLS`. An editor's verdict goes before the engine's."""
    return VERDICT_KINDS[verdict] if (verdict := item.editors_verdict) else engines_kind_of(item)


def engines_kind_of(item: Item[Verdict]) -> str:
    if item.result:
        return VERDICT_KINDS[item.result.text]
    return "skipped" if item.skipped else "error" if item.error else "pending"


def is_doubtful(item: Item[Verdict]) -> bool:
    """It stays so once overruled or edited, so that an editor can step back to it."""
    if item.unedited or item.unfinished_edit or item.editors_verdict not in (None, SUPPORTS):
        return True
    verdict = item.result
    return verdict is not None and (
        verdict.text != SUPPORTS
        or verdict.disputed
        or verdict.confidence < _LOWEST_TRUSTED_CONFIDENCE
    )


def tags_of(item: Item[Verdict]) -> list[str]:
    """What is to be said beside its mark."""
    facts = {
        "disputed": item.result and item.result.disputed,
        "edited": item.unedited,
        "overruled": item.editors_verdict,
        "noted": item.editors_note,
    }
    return [tag for tag, holds in facts.items() if holds]


def unread_page(item: Item[Verdict]) -> int | None:
    return item.place.page if item.place and item.skipped == UNREAD_PAGE else None


def _run_text(pages: Sequence[int]) -> str:
    is_long = len(pages) > _LONGEST_RUN_LISTED
    return f"{pages[0]}–{pages[-1]}" if is_long else ", ".join(map(str, pages))
