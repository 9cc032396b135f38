"""The claims of a document or a table, each with its verdict once it has one."""

from bisect import bisect_right
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from wikitrail.engine.documents.claims import Piece, pieces_of
from wikitrail.engine.documents.document import Document
from wikitrail.engine.documents.marking import Marked, mark
from wikitrail.engine.inputs.item import Item
from wikitrail.engine.records import Record
from wikitrail.index.jobs import Progress
from wikitrail.index.library import Library

_PIECES_BETWEEN_NEWS = 50


class Checklist(NamedTuple):
    """A record that has no `verdict`, `skipped` or `error` is still open."""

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

    def filled(self, results: Iterator[Record]) -> Iterator[Record]:
        """Every record in order. `results` has one for each of the `open_items`."""
        for place, record in enumerate(self.records):
            if is_open(record):
                self.settle(place, next(results))
            yield self.records[place]


def is_open(record: Record) -> bool:
    return not record.keys() & {"verdict", "skipped", "error"}


def _placed(number: int, piece: Piece, document: Document) -> Record:
    record: Record = {"id": number, "claim": piece.claim}
    record |= {"skipped": piece.skipped} if piece.skipped else {}
    record |= {"original": document.source[piece.start : piece.end]}
    record |= {"start": piece.start, "end": piece.end}
    if document.page_starts:
        record["page"] = bisect_right(document.page_starts, piece.start)
    return record
