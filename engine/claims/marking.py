"""A document's paragraphs, cut where its claims begin and end, for drawing."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.index.documents.document import Document, ParagraphKind


class Run(NamedTuple):
    """`span` is the place, among those given, of the one that covers this text."""

    text: str
    span: int | None


class Marked(NamedTuple):
    source: str
    paragraphs: list[tuple[ParagraphKind, list[Run]]]


def mark(document: Document, spans: Sequence[tuple[int, int]]) -> Marked:
    """The spans are places in the source, in order."""
    paragraphs, span = [], 0
    for kind, text, places, _ in document.paragraphs:
        runs, done = [], 0
        while span < len(spans) and spans[span][0] <= places[-1]:
            start, end = (bisect_left(places, edge, done) for edge in spans[span])
            runs += [Run(text[done:start], None), Run(text[start:end], span)]
            done, span = end, span + 1
        paragraphs.append((kind, [run for run in (*runs, Run(text[done:], None)) if run.text]))
    return Marked(document.source, paragraphs)
