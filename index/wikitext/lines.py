"""Sorts the lines of a page into paragraphs, headings, items, fields, rows and captions."""

import re

from wikitrail.index.text.page import BlockKind
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, CAPTION, CELL_END, FIELD, HOLE, LABEL_END
from wikitrail.index.wikitext.tables import Table

Line = tuple[BlockKind, str, int]  # its kind, its text with the marks still in, and its level

_LIST_MARKS = "*#:;"
_LINE_STARTS = frozenset(_LIST_MARKS + "=" + FIELD + CAPTION + CELL_END)
_TABLE_STARTS = frozenset("{|:")
_BETWEEN_WORDS = re.compile(r"\n(?<=[!-\u052f]\n)(?=[!-\u052f])")
_BLANK = " " + BREAK


def read_lines(text: str, language: Language) -> list[Line]:
    lines = [line.strip(_BLANK) for line in text.split("\n")]
    if text.count(LABEL_END) != text.count("\n" + FIELD):  # other markup cut a field in two
        lines = [line if line[:1] == FIELD else line.replace(LABEL_END, ": ") for line in lines]
    if "|" in text:
        lines = _with_tables_read(lines, language)
    read: list[Line] = []
    paragraph: list[str] = []
    for line in [*lines, ""]:
        first = line[:1]
        if first not in _LINE_STARTS and line:
            paragraph.append(line)
            continue
        if paragraph:
            read.append(("paragraph", _joined(paragraph, language.space), 0))
            paragraph = []
        if not line:
            continue
        if first in _LIST_MARKS:
            item = line.lstrip(_LIST_MARKS)
            read.append(("item", item, len(line) - len(item)))
        elif first == CELL_END:
            read.append(("row", line[1:], 0))
        else:
            read.append(_rarer_line(line))
    return read


def _joined(lines: list[str], space: str) -> str:
    """Even a language with no spaces needs one between two foreign words."""
    if space or len(lines) == 1:
        return space.join(lines)
    return _BETWEEN_WORDS.sub(" ", "\n".join(lines)).replace("\n", "")


def _rarer_line(line: str) -> Line:
    first = line[0]
    if first == "=" and line.endswith("="):
        rank = min(len(line) - len(line.lstrip("=")), len(line) - len(line.rstrip("=")))
        return "heading", line.strip("="), min(max(rank, 2), 6)
    if first == FIELD:
        label, _, value = line[1:].partition(LABEL_END)
        label, value = label.replace(BREAK, " ").strip(" :：-•"), value.strip(",;、・" + _BLANK)
        if HOLE in value or not any(map(str.isalnum, value)):
            return "field", "", 0
        return "field", f"{' '.join(label.split())}{LABEL_END} {value}" if label else value, 0
    if first == CAPTION:
        return "caption", line[1:], 0
    return "paragraph", line, 0


def _with_tables_read(source: list[str], language: Language) -> list[str]:
    lines: list[str] = []
    tables: list[Table] = []
    for line in source:
        first = line[:1]
        if not tables and first not in _TABLE_STARTS:
            lines.append(line)
        elif line.startswith("|}"):
            lines += ["", *(tables.pop().lines() if tables else ()), "", line[2:].lstrip()]
        elif first == "|" or first == "!":
            if not tables:
                tables.append(Table(language, is_implied=True))
            tables[-1].add(line)
        elif first in _TABLE_STARTS and line.lstrip(": ").startswith("{|"):
            tables.append(Table(language, is_implied=False))
        elif tables and (tables[-1].is_implied or (first == "=" and line.endswith("="))):
            lines += [*_never_closed(tables), line]
            tables = []
        elif not tables or first == FIELD or not tables[-1].extend_cell(line):
            lines.append(line)
    return lines + _never_closed(tables)


def _never_closed(tables: list[Table]) -> list[str]:
    return ["", *(line for table in tables for line in table.lines(is_closed=False)), ""]
