"""The last pass: marked lines become blocks, with the position of each link."""

import re
from collections.abc import Iterable, Iterator

from wikitrail.index.page import Block, BlockKind, Link
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    CELL_END,
    FIELD,
    HOLE,
    LABEL_END,
    LINK_START,
    restore,
    without_links,
)
from wikitrail.index.wikitext.tables import Table
from wikitrail.index.wikitext.tidy import join_values

_LINK = re.compile("\x01([^\x01-\x03]*+)\x02([^\x01-\x03]*+)\x03")
_UNFINISHED = re.compile("[\x05-\x0f\ufdd0-\ufdef]")
_STRAY_MARK = re.compile("[\x01-\x03]")
_WORD = re.compile(r"[^\W_]")
_LINE_STARTS = frozenset("*#:;=-" + FIELD + CAPTION + CELL_END)
_MARKS_AS_TEXT = ((HOLE, "…"), (FIELD, " "), (CAPTION, " "), (LABEL_END, ":"), (CELL_END, "|"))


def read_blocks(text: str, language: Language) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for kind, marked, level in _classified(_with_tables_read(text, language.comma), language):
        if BREAK in marked:
            marked = join_values(marked, " " if kind == "heading" else language.comma)
        block = _block(kind, marked.strip(), level)
        if block is None:
            continue
        if kind == "heading":
            _drop_empty_sections(blocks, level)
        blocks.append(block)
    _drop_empty_sections(blocks, 0)
    return tuple(blocks)


def _drop_empty_sections(blocks: list[Block], level: int) -> None:
    while blocks and blocks[-1].kind == "heading" and blocks[-1].level >= level:
        blocks.pop()


def _with_tables_read(text: str, comma: str) -> list[str]:
    lines: list[str] = []
    tables: list[Table] = []
    is_implied = False  # a template opened the table, so nothing may close it
    for line in text.split("\n"):
        line = line.strip(" " + BREAK)
        first = line[:1]
        if first in "{:" and line.lstrip(": ").startswith("{|"):
            tables.append(Table(comma))
            is_implied = False
        elif line.startswith("|}"):
            lines += ["", *(tables.pop().lines() if tables else ()), "", line[2:]]
        elif first == "|" or (first == "!" and tables):
            if not tables:
                tables, is_implied = [Table(comma)], True
            tables[-1].add(line)
        elif not tables:
            lines.append(line)
        elif is_implied or (first == "=" and line.endswith("=")):
            lines += [*(row for table in tables for row in table.lines()), "", line]
            tables = []
        elif line and not tables[-1].extend_cell(line):
            lines.append(line)
    return [*lines, "", *(row for table in tables for row in table.lines())]


def _classified(lines: Iterable[str], language: Language) -> Iterator[tuple[BlockKind, str, int]]:
    paragraph: list[str] = []
    for line in (*lines, ""):
        if line and (line[0] not in _LINE_STARTS or (marked := _marked_line(line)) is None):
            paragraph.append(line)
            continue
        if paragraph:
            yield "paragraph", language.space.join(paragraph), 0
            paragraph = []
        if line and marked:
            yield marked


def _marked_line(line: str) -> tuple[BlockKind, str, int] | None:
    first = line[0]
    if first in "*#:;":
        text = line.lstrip("*#:;")
        return "item", text, len(line) - len(text)
    if first == CELL_END:
        return "row", line[1:], 0
    if first == FIELD:
        label, _, value = line[1:].partition(LABEL_END)
        label, value = label.replace(BREAK, " ").strip(" :："), value.strip(" ,;、" + BREAK)
        if HOLE in value or not _WORD.search(value):
            return "field", "", 0
        return "field", f"{' '.join(label.split())}{LABEL_END} {value}" if label else value, 0
    if first == CAPTION:
        return "caption", line[1:], 0
    if first == "=" and line.endswith("="):
        rank = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")))
        return "heading", line.strip("="), min(max(rank, 2), 6)
    return ("paragraph", line.lstrip("-"), 0) if line.startswith("----") else None


def _block(kind: BlockKind, text: str, level: int) -> Block | None:
    links: tuple[Link, ...] = ()
    is_unfinished = _UNFINISHED.search(text)
    if LINK_START in text:
        text, links = _placed_links(text)
    if not text.isprintable() and _STRAY_MARK.search(text):  # other markup cut a link in two
        text, links = without_links(text).strip(), ()
    if not _WORD.search(text):
        return None
    cells: tuple[tuple[str, str], ...] = ()
    if is_unfinished:
        text = restore(text)
        links = tuple([Link(start, end, restore(target)) for start, end, target in links])
    if kind in ("row", "field"):
        pairs = [cell.rpartition(LABEL_END + " ") for cell in text.split(f" {CELL_END} ")]
        cells = tuple([(_finished(label), _finished(value)) for label, _, value in pairs])
    return Block(kind, _finished(text) if is_unfinished else text, level, links, cells)


def _finished(text: str) -> str:
    if not text.isprintable():
        for mark, shown in _MARKS_AS_TEXT:
            text = text.replace(mark, shown)
    return text


def _placed_links(marked: str) -> tuple[str, tuple[Link, ...]]:
    pieces = _LINK.split(marked)  # text, then (target, label, text) for each link
    links = []
    end = 0
    for index in range(1, len(pieces), 3):
        start = end + len(pieces[index - 1])
        end = start + len(pieces[index + 1])
        if start < end:
            links.append(Link(start, end, pieces[index]))
    del pieces[1::3]
    return "".join(pieces), tuple(links)
