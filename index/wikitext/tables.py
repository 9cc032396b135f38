"""Reads the markup of a table, line by line, into cells."""

import re
from collections.abc import Iterator

from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    HOLE,
    LINK_START,
    without_links,
)
from wikitrail.index.wikitext.rows import WIDEST, Cell, labelled_rows
from wikitrail.index.wikitext.tidy import join_values

_SPAN = re.compile(r"(row|col)span *+= *+[\"']? *+([0-9]{1,4})", re.IGNORECASE)
_ATTRIBUTES = re.compile(
    r" *+(?>(?:(?:style|class|v?align|bgcolor|width|\w{3}span) ?= ?"
    r"(?:\"[^\"\x01]*+\"|[^\s\x01]*+) *+)+)"
)
_MORE_ATTRIBUTES = re.compile(r"(?>(?: *+(?:[a-zA-Z-]{3,20} ?=[^|\x01]*+)?\|)+)")
_FIRST_ROWS = re.compile(
    r"\n[: ]*+\{\|.*+\n(?:\|\+.*+\n)?(?>(?:\|-.*+\n)*)"
    r"(?:! ?colspan[^\n!]*+\n\|-.*+\n)?"  # a title across the table
    r"((?>(?:\|(?![-}]).*+\n)+))\|-.*+\n((?>(?:\|(?![-}]).*+\n)*))"
)
_BOLD_CELL = re.compile(r"(?:[^|\[]*+\|)? *+(?:'''.*'''.{0,20})?")
_BOLD_AMOUNT = re.compile(r"'''(?![12][0-9]{3}')[0-9][0-9,. ]*+%?'")  # but not a year
_FIGURES = re.compile(r"[-−+0-9,. ]+|\([^()]*+\)")
_STARTS_WITH_A_WORD = re.compile(r"[^\W\d]")
_STARTS_WITH_A_NUMBER = re.compile(r"[-−+~$€£]?[0-9]")
_SHORTEST_WORTH_A_HOLE = 40
_LINE_MARKUP = "*#:; " + CAPTION


class Table:
    """An implied table was opened by a template, so its end is not marked either."""

    def __init__(self, language: Language, is_implied: bool) -> None:
        self.is_implied = is_implied
        self._language = language
        self._rows: list[list[Cell]] = [[]]
        self._caption = ""

    def add(self, line: str) -> None:
        """Take a line that starts with a bar or an exclamation mark."""
        if line.startswith("|-"):
            if self._rows[-1]:
                self._rows.append([])
        elif line.startswith("|+"):
            self._caption = _cell(line[2:], is_header=False).text
        else:
            is_header = line[0] == "!"
            cells = (line[1:].replace("!!", "||") if is_header else line[1:]).split("||")
            self._rows[-1] += [
                _cell(cell, is_header) if "|" in cell or "=" in cell else Cell(cell, is_header)
                for cell in cells
            ]

    def extend_cell(self, line: str) -> bool:
        """Add a further line to the last cell, if the row has one."""
        if not self._rows[-1]:
            return False
        cell = self._rows[-1][-1]
        lines = cell.further_lines = cell.further_lines or []
        lines.append(line)
        return True

    def lines(self, is_closed: bool = True) -> Iterator[str]:
        """The table as lines: a row starts with CELL_END, and the others are ordinary wikitext."""
        if self._caption:
            yield CAPTION + self._caption
        cells = [cell for row in self._rows for cell in row]
        has_headers = any(cell.is_header for cell in cells)
        if not has_headers and any(map(_holds_blocks, cells)):
            for cell in cells:  # the table only lays the page out in columns
                yield from (cell.text.strip(), *cell.further_lines, "")
            return
        after: list[str] = []
        if cells and not is_closed:  # what follows the last cell is the rest of the page
            after, cells[-1].further_lines = list(cells[-1].further_lines), ()
        for cell in cells:
            is_plain = not (cell.further_lines or BREAK in cell.text or HOLE in cell.text)
            cell.text = cell.text.strip() if is_plain else self._one_line(cell)
        if not has_headers and _starts_with_headers(rows := list(filter(None, self._rows))):
            for cell in rows[0]:
                cell.is_header = True
        yield from labelled_rows(self._rows)
        yield from after

    def _one_line(self, cell: Cell) -> str:
        text = BREAK.join([cell.text, *(line.lstrip(_LINE_MARKUP) for line in cell.further_lines)])
        if HOLE in text and len(without_links(text)) < _SHORTEST_WORTH_A_HOLE:
            return ""
        comma = " " if cell.is_header else self._language.comma
        return join_values(text, comma, self._language.words["joining_words"])


def _holds_blocks(cell: Cell) -> bool:
    return any(line.startswith(("*", "#", ";")) for line in cell.further_lines)


def _starts_with_headers(rows: list[list[Cell]]) -> bool:
    """Headers written as ordinary cells: a row of words, one of them over a column of numbers."""
    if len(rows) < 3 or any(len(row) != len(rows[0]) for row in rows):
        return False
    if not all(_STARTS_WITH_A_WORD.match(cell.text) for cell in rows[0]):
        return False
    columns = zip(*rows[1:], strict=True)
    numeric = [c for c in columns if all(_STARTS_WITH_A_NUMBER.match(cell.text) for cell in c)]
    if len(rows[0]) != 2:
        return bool(numeric)
    # Two columns may be names and their values, which come in all sorts of units.
    return any(len({_FIGURES.sub("", cell.text) for cell in column}) == 1 for column in numeric)


def bold_rows_as_headers(text: str) -> str:
    """A table's first row is its header if it alone is bold. Call this while the bold is there."""
    return _FIRST_ROWS.sub(_with_header, text)


def _with_header(table: re.Match[str]) -> str:
    if not _is_bold(table[1]) or _is_bold(table[2]) or _BOLD_AMOUNT.search(table[1]):
        return table[0]
    start, end = (position - table.start() for position in table.span(1))
    return table[0][:start] + "!" + table[1][1:].replace("\n|", "\n!") + table[0][end:]


def _is_bold(row: str) -> bool:
    cells = row[1:].replace("\n|", "||").split("||")
    return sum("'''" in cell for cell in cells) > 1 and all(
        _BOLD_CELL.fullmatch(cell.strip()) for cell in cells
    )


def _cell(source: str, is_header: bool) -> Cell:
    attributes, bar, text = source.partition("|")
    if not bar:  # a template may have been meant to supply the bar
        found = _ATTRIBUTES.match(source)
        attributes, text = (found[0], source[found.end() :]) if found else ("", source)
    elif "=" not in attributes and LINK_START in attributes:
        return Cell(source, is_header)
    elif found := _MORE_ATTRIBUTES.match(text):  # from a template; any other bar is text
        attributes, text = attributes + found[0], text[found.end() :]
    cell = Cell(text, is_header)
    if "span" in attributes.lower():
        for direction, count in _SPAN.findall(attributes):
            if direction.lower() == "row":
                cell.rows = int(count)
            else:
                cell.columns = max(min(int(count), WIDEST), 1)
    return cell
