"""A document's paragraphs, cut where its claims begin and end, for drawing."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.index.documents.document import Document, ParagraphKind


class Segment(NamedTuple):
    """`span` is the place, among those given, of the one that covers this text."""

    text: str
    span: int | None


class Marked(NamedTuple):
    source: str
    paragraphs: list[tuple[ParagraphKind, list[Segment]]]


def mark(document: Document, spans: Sequence[tuple[int, int]]) -> Marked:
    """The spans are places in the source, in order."""
    paragraphs, span = [], 0
    for kind, text, places, _ in document.paragraphs:
        segments, done = [], 0
        while span < len(spans) and spans[span][0] <= places[-1]:
            start, end = (bisect_left(places, edge, done) for edge in spans[span])
            segments += [Segment(text[done:start], None), Segment(text[start:end], span)]
            done, span = end, span + 1
        paragraphs.append(
            (kind, [segment for segment in (*segments, Segment(text[done:], None)) if segment.text])
        )
    return Marked(document.source, paragraphs)
