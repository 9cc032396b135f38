"""The claims of a document or a table, each with its verdict once it has one."""

from bisect import bisect_right
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from wikitrail.engine.claims.marking import Marked, mark
from wikitrail.engine.claims.splitting import Piece, pieces_of
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import Record
from wikitrail.index.documents.document import Document
from wikitrail.index.library.protocol import Library
from wikitrail.index.system.jobs import Progress

UNREAD_PAGE = "unread page"

_PIECES_BETWEEN_NEWS = 50
_LONGEST_RUN_LISTED = 5


class Checklist(NamedTuple):
    """A record that has no `verdict`, `skipped` or `error` is still open.

    A page that could not be read has a record too, after those of the claims.
    """

    title: str
    records: list[Record]
    document: Marked | None = None

    @classmethod
    def of_document(
        cls, document: Document, library: Library
    ) -> Generator[Progress, None, "Checklist"]:
        pieces = []
        for piece in pieces_of(document, library):
            pieces.append(piece)
            if len(pieces) % _PIECES_BETWEEN_NEWS == 0:
                yield Progress("Finding the claims", piece.end, len(document.source))
        records = [_placed(number, piece, document) for number, piece in enumerate(pieces, 1)]
        records += [
            _unread(number, page, document)
            for number, page in enumerate(document.unread_pages, len(records) + 1)
        ]
        return cls(document.name, records, mark(document, [(p.start, p.end) for p in pieces]))

    @classmethod
    def of_items(cls, title: str, items: Sequence[Item]) -> "Checklist":
        return cls(
            title,
            [
                {"id": i.id, "error": i.error} if i.error else {"id": i.id, "claim": i.text}
                for i in items
            ],
        )

    def open_items(self) -> list[Item]:
        return [Item(record["id"], record["claim"]) for record in filter(is_open, self.records)]

    def settle(self, place: int, result: Record) -> None:
        dropped = ("skipped", "claim") if "error" in result else ("skipped",)
        kept = {name: value for name, value in self.records[place].items() if name not in dropped}
        self.records[place] = kept | result

    def reopen(self, place: int) -> None:
        kept = ("id", "claim", "original", "start", "end", "page")
        self.records[place] = {k: v for k, v in self.records[place].items() if k in kept}

    def filled(self, results: Iterator[Record]) -> Iterator[Record]:
        """Every record in order. `results` has one for each of the `open_items`."""
        for place, record in enumerate(self.records):
            if is_open(record):
                self.settle(place, next(results))
            yield self.records[place]


def is_open(record: Record) -> bool:
    return not record.keys() & {"verdict", "skipped", "error"}


def unread_pages(records: Iterable[Record]) -> str:
    """The pages that are pictures, such as "2, 3, 7–40", or an empty text."""
    pages = [record["page"] for record in records if record.get("skipped") == UNREAD_PAGE]
    runs = groupby(enumerate(pages), lambda pair: pair[1] - pair[0])
    return ", ".join(_run_text([page for _, page in run]) for _, run in runs)


def _run_text(pages: Sequence[int]) -> str:
    is_long = len(pages) > _LONGEST_RUN_LISTED
    return f"{pages[0]}–{pages[-1]}" if is_long else ", ".join(map(str, pages))


def _unread(number: int, page: int, document: Document) -> Record:
    start = (*document.page_starts[page - 1 :], len(document.source))[0]
    record = _placed(number, Piece("", start, start), document)
    return record | {"skipped": UNREAD_PAGE, "page": page}


def _placed(number: int, piece: Piece, document: Document) -> Record:
    record: Record = {"id": number, "claim": piece.claim}
    record |= {"skipped": piece.skipped} if piece.skipped else {}
    record |= {"original": document.source[piece.start : piece.end]}
    record |= {"start": piece.start, "end": piece.end}
    if document.page_starts:
        record["page"] = bisect_right(document.page_starts, piece.start)
    return record
