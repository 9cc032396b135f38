"""A document as paragraphs of plain text, each of which knows where it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wikitrail.index.documents.files import UnreadableError

LONGEST_DOCUMENT = 1_000_000

ParagraphKind = Literal["prose", "heading", "item", "header", "row", "code", "note"]


class Paragraph(NamedTuple):
    """`text` has no markup or line breaks. `text[i]` stands at `places[i]` in the source.

    A table's row has `facts`: each column's name and value, beginning with the row's subject.
    """

    kind: ParagraphKind
    text: str
    places: Sequence[int]
    facts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """`source` is a text file's own text, or the text taken from a DOCX or PDF file.

    A PDF's pages begin at `page_starts` in it. Its `unread_pages`, counted from 1, are pictures.
    """

    name: str
    source: str
    paragraphs: tuple[Paragraph, ...]
    page_starts: tuple[int, ...] = ()
    unread_pages: tuple[int, ...] = ()


def require_short(characters: int) -> None:
    if characters > LONGEST_DOCUMENT:
        raise UnreadableError(
            f"it has over {LONGEST_DOCUMENT:,} characters. Split it into smaller files"
        )
