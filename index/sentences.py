"""A page as the pieces that can be shown and cited: sentences, infobox fields and table rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import sentencex

from wikitrail.index.page import BlockKind, Link, Page, PlacedBlock

# Longer ones, such as run-on lists and wide rows, would crowd a small model's context.
LONGEST_SENTENCE = 500

_PIECE = re.compile(
    rf".{{1,{LONGEST_SENTENCE}}}$"
    rf"|.{{{LONGEST_SENTENCE // 2},{LONGEST_SENTENCE - 1}}}(?:[;,|](?= )|[、；])"
    rf"|.{{{LONGEST_SENTENCE // 2},{LONGEST_SENTENCE}}}(?= )"
    rf"|.{{{LONGEST_SENTENCE}}}",
    re.DOTALL,
)
_WIDE_MARKS = re.compile("[「『（(」』）)。]")
_SPLIT_KINDS = ("paragraph", "item", "caption")


class Sentence(NamedTuple):
    """`text` stands at `start` in the page's text. Its `anchors` count from its own start."""

    start: int
    text: str
    section: str | None
    kind: BlockKind
    anchors: tuple[Link, ...]

    @property
    def links(self) -> tuple[str, ...]:
        """The titles that it points to."""
        return tuple(anchor.target for anchor in self.anchors)


def block_sentences(placed: PlacedBlock, language: str) -> Iterator[Sentence]:
    """A heading gives none."""
    start, section, block = placed
    if block.kind == "heading":
        return
    parts = split_sentences(block.text, language) if block.kind in _SPLIT_KINDS else [block.text]
    end = 0
    for part in parts:
        for piece in _PIECE.findall(part):
            text = piece.strip()
            if text and (begin := block.text.find(text, end)) >= 0:
                end = begin + len(text)
                anchors = tuple(
                    Link(link.start - begin, link.end - begin, link.target)
                    for link in block.links
                    if begin <= link.start < end
                )
                yield Sentence(start + begin, text, section, block.kind, anchors)


def split_sentences(text: str, language: str) -> Iterator[str]:
    """sentencex takes 。 before a digit or a small letter for no end, as it would a full stop."""
    for part in sentencex.segment(language, text):
        start = depth = 0
        for mark in _WIDE_MARKS.finditer(part):
            depth = max(depth + (mark[0] in "「『（(") - (mark[0] in "」』）)"), 0)
            if mark[0] == "。" and not depth:
                yield part[start : mark.end()]
                start = mark.end()
        yield part[start:]


def page_sentences(page: Page, language: str) -> Iterator[Sentence]:
    for placed in page.placed_blocks():
        yield from block_sentences(placed, language)
