"""A page as the pieces that can be shown and cited: sentences, infobox fields and table rows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import sentencex

from wikitrail.index.page import BlockKind, Page, PlacedBlock

# Longer ones, such as run-on lists and wide rows, would crowd a small model's context.
LONGEST_SENTENCE = 500

_PIECE = re.compile(
    rf".{{1,{LONGEST_SENTENCE}}}$"
    rf"|.{{{LONGEST_SENTENCE // 2},{LONGEST_SENTENCE - 1}}}(?:[;,|](?= )|[、；])"
    rf"|.{{{LONGEST_SENTENCE // 2},{LONGEST_SENTENCE}}}(?= )"
    rf"|.{{{LONGEST_SENTENCE}}}",
    re.DOTALL,
)
_SPLIT_KINDS = ("paragraph", "item", "caption")


class Sentence(NamedTuple):
    """`text` stands at `start` in the page's text; `links` are the titles that it points to."""

    start: int
    text: str
    section: str | None
    kind: BlockKind
    links: tuple[str, ...]


def block_sentences(placed: PlacedBlock, language: str) -> Iterator[Sentence]:
    """A heading gives none."""
    start, section, block = placed
    if block.kind == "heading":
        return
    parts = sentencex.segment(language, block.text) if block.kind in _SPLIT_KINDS else [block.text]
    end = 0
    for part in parts:
        for piece in _PIECE.findall(part):
            text = piece.strip()
            if text and (begin := block.text.find(text, end)) >= 0:
                end = begin + len(text)
                links = tuple(link.target for link in block.links if begin <= link.start < end)
                yield Sentence(start + begin, text, section, block.kind, links)


def page_sentences(page: Page, language: str) -> Iterator[Sentence]:
    for placed in page.placed_blocks():
        yield from block_sentences(placed, language)
