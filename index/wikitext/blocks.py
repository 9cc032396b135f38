"""The last pass: marked lines become blocks, with the position of each link."""

import re
from functools import partial

from wikitrail.index.text.page import Block, Link
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.lines import Line
from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    CELL_END,
    FIELD,
    HOLE,
    LABEL_END,
    LINK_END,
    LINK_LABEL,
    LINK_START,
    restore,
)
from wikitrail.index.wikitext.tidy import join_values

_WORD = re.compile(r"[^\W_]")
_WITH_CELLS = frozenset(("row", "field"))
_LINE_EDGES = " ,、"
_AFTER_LABEL = LABEL_END + " "
_BETWEEN_CELLS = f" {CELL_END} "
# A named tuple's own constructor is written in Python, and takes twice as long.
_new_link = partial(tuple.__new__, Link)
_new_block = partial(tuple.__new__, Block)


def make_blocks(lines: list[Line], language: Language) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for (kind, _, level), text in zip(lines, _finished_texts(lines, language), strict=False):
        links: tuple[Link, ...] = ()
        if LINK_START in text:
            text, links = _placed_links(text)
        if not text[:1].isalnum() and not _WORD.search(text):
            continue
        cells: tuple[tuple[str, str], ...] = ()
        if kind in _WITH_CELLS:
            cells = tuple(
                [cell.rpartition(_AFTER_LABEL)[::2] for cell in text.split(_BETWEEN_CELLS)]
            )
            text = text.replace(LABEL_END, ":").replace(CELL_END, "|")
        elif kind == "heading":
            _drop_empty_sections(blocks, level)
        blocks.append(_new_block((kind, text, level, links, cells)))
    _drop_empty_sections(blocks, 0)
    return tuple(blocks)


def _finished_texts(lines: list[Line], language: Language) -> list[str]:
    """Each line with no marks left but those of links and cells."""
    joining_words = language.words["joining_words"]
    texts = []
    for kind, text, _ in lines:
        if BREAK in text:
            text = join_values(text, " " if kind == "heading" else language.comma, joining_words)
        texts.append((text if kind in _WITH_CELLS else text.strip(_LINE_EDGES)).strip())
    page = "\n".join(texts)
    page = page.replace(HOLE, "…").replace(FIELD, " ").replace(CAPTION, " ")
    return restore(page).split("\n")


def _drop_empty_sections(blocks: list[Block], level: int) -> None:
    while blocks and blocks[-1].kind == "heading" and blocks[-1].level >= level:
        blocks.pop()


def _placed_links(marked: str) -> tuple[str, tuple[Link, ...]]:
    pieces = marked.replace(LINK_LABEL, LINK_START).replace(LINK_END, LINK_START).split(LINK_START)
    links = []
    end = 0
    each = iter(pieces)
    for before, target, label in zip(each, each, each, strict=False):
        start = end + len(before)
        end = start + len(label)
        if label and target:
            links.append(_new_link((start, end, target)))
    del pieces[1::3]
    return "".join(pieces), tuple(links)
