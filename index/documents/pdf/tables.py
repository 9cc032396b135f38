"""Spans that stand in a grid, as rows of cells. A cell's place gives its column."""

import re
import statistics
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from wikitrail.index.documents.pdf.spans import Span, lines_of, merged
from wikitrail.index.documents.tables import COLUMN_NAME

Cell = list[Span]

# In ems. The lines of one cell are no further apart than this.
_LEADING = 1.45
_WIDEST_STRAY = 8
_CAPTION = re.compile(r"(?:Table|Figure|表|図) ?\d")
_ENDED = re.compile(r"(?:\w{3}\.|[:。])$")
_YEAR = re.compile(r"(?:1\d|20)\d\d年?")


class Table(NamedTuple):
    """A cell is its lines, and a blank one has none."""

    rows: list[list[Cell]]
    has_header: bool


def tables_of(lines: Sequence[Sequence[Span]]) -> Iterator[Table | Span]:
    """Captions and other short lines above, below and between tables come as they are."""
    for is_outside, run in groupby(zip(lines, _outside(lines), strict=True), lambda pair: pair[1]):
        part = [line for line, _ in run]
        if is_outside:
            yield from map(merged, part)
            continue
        starts = [p for p in range(2, len(part) - 1) if _begins_table(*part[p - 2 : p + 2])]
        for start, end in pairwise([0, *starts, len(part)]):
            yield from _table(part[start:end])


def with_strays_returned(pages: Sequence[Sequence[Span]]) -> list[list[Span]]:
    """A header or a last row that a page's end leaves alone is put with the rest of its table."""
    lined = [lines_of(spans) for spans in pages]
    for above, below in pairwise(lined):
        last = next((line for line in above[:-4:-1] if len(line) > 1), None)
        if not (last and below and _is_in_line(last, below[0])):
            continue
        if _is_alone(above[::-1]):
            below.insert(0, _moved(above.pop(), below[0], -1))
        elif _is_alone(below):
            above.append(_moved(below.pop(0), above[-1], 1))
    return [[span for line in lines for span in line] for lines in lined]


def _is_in_line(one: Sequence[Span], other: Sequence[Span]) -> bool:
    is_short = all(
        min(span.right - span.left for span in line) < _WIDEST_STRAY * line[0].size
        for line in (one, other)
    )
    met = [sum(a.left < b.right and b.left < a.right for b in other) for a in one]
    return is_short and met.count(1) > 1 and max(met) == 1


def _is_alone(lines: Sequence[Sequence[Span]]) -> bool:
    """Whether the first is the only row there, and has no cell that goes on below it."""
    first, *rest = lines[:4]
    is_wrapped = any(line[0].left > first[0].right for line in rest[:1])
    return len(first) > 1 and not is_wrapped and all(len(line) == 1 for line in rest)


def _moved(line: Sequence[Span], beside: Sequence[Span], way: int) -> list[Span]:
    baseline = beside[0].baseline + way * _LEADING * beside[0].size
    return [span._replace(baseline=baseline, turn=span.turn + way * 10**6) for span in line]


def _table(lines: Sequence[Sequence[Span]]) -> Iterator[Table | Span]:
    fullest = max(lines, key=len)
    while len(lines) > 2 and any(_is_spanning(span, fullest) for span in lines[0]):
        yield merged(lines[0])  # It names a group of columns.
        lines = lines[1:]
    rows = _rows(lines)
    if len(rows) > 1 and len(rows[0]) > 1:
        yield Table(rows, _has_header(rows))
    else:
        yield from _as_lines(lines, rows)


def _begins_table(*lines: Sequence[Span]) -> bool:
    """Whether the third of these is a header below another table, with a gap or a heading above."""
    _, above, line, below = lines
    if len(line) < 2 or _has_figures(line) or not _has_figures(below):
        return False
    first, second, third = (b[0].baseline - a[0].baseline for a, b in pairwise(lines))
    is_after_heading = len(above) == 1 and above[0].turn < line[0].turn and _has_figures(lines[0])
    is_apart = _has_figures(above) and second > 1.4 * max(first, third)
    return is_apart or (is_after_heading and not above[0].text[0].islower())


def _has_figures(line: Sequence[Span]) -> bool:
    return any(re.match(r"\W?\d", span.text) for span in line)


def _is_spanning(span: Span, line: Sequence[Span]) -> bool:
    return sum(other.left < span.right and span.left < other.right for other in line) > 1


def _as_lines(lines: Sequence[Sequence[Span]], rows: Sequence[Sequence[Cell]]) -> Iterator[Span]:
    if rows and any(len(cell) > 1 for cell in rows[0]):
        return (line for row in rows for cell in row for line in cell)
    return map(merged, lines)


def _outside(lines: Sequence[Sequence[Span]]) -> Iterator[bool]:
    wide = [place for place, line in enumerate(lines) if len(line) > 1] or [0, len(lines) - 1]
    first, last = lines[wide[0]], lines[wide[-1]]
    pitches = [lines[b][0].baseline - lines[a][0].baseline for a, b in pairwise(wide)]
    pitch = statistics.median(pitches) if pitches else 0
    second_column = min((line[1].left for line in lines if len(line) > 1), default=0)
    for place, (span, *others) in enumerate(lines):
        if others:
            yield False
        elif place < wide[0]:
            is_near = first[0].baseline - span.baseline < _LEADING * span.size
            is_wrapped = is_near and (span.font, span.size) == (first[0].font, first[0].size)
            is_text = _ENDED.search(span.text) or _CAPTION.match(span.text)
            yield not is_wrapped or bool(is_text) or span.turn < min(s.turn for s in first) - 1
        elif place > wide[-1]:
            is_later = span.turn > max(each.turn for each in last)
            gap = span.baseline - lines[place - 1][0].baseline
            is_far = gap > max(_LEADING * span.size, 1.1 * pitch)
            yield is_later and (is_far or span.right < second_column)
        else:
            is_far = span.baseline - lines[place - 1][0].baseline > 1.25 * pitch
            is_text = _ENDED.search(span.text) or _CAPTION.match(span.text)
            is_next = span.turn > max(each.turn for each in lines[place - 1])
            is_other = abs(span.size - last[0].size) > 0.5
            is_first = span.right < second_column
            yield is_next and (is_far or is_other or (is_first and bool(is_text)))


def _edges(lines: Sequence[Sequence[Span]]) -> list[float]:
    """Where each column begins."""
    edges: list[float] = []
    reach = float("-inf")
    fullest = max(lines, key=len)
    spans = (s for line in lines for s in line if line is fullest or not _is_spanning(s, fullest))
    for span in sorted(spans, key=lambda span: span.left):
        if span.left > reach:
            edges.append(span.left)
        reach = max(reach, span.right)
    return edges


def _rows(lines: Sequence[Sequence[Span]]) -> list[list[Cell]]:
    edges = _edges(lines)
    placed = [
        (max(bisect_right(edges, span.left + 1) - 1, 0), span) for line in lines for span in line
    ]
    drawn = sorted(placed, key=lambda pair: pair[1].turn)
    is_by_rows = any(b[0] < a[0] for a, b in pairwise(drawn))
    is_by_rows |= len({column for column, _ in drawn}) > 1 and _is_one_row(drawn)
    rows: list[list[Cell]] = []
    before: tuple[int, Span] | None = None
    for column, span in drawn if is_by_rows else placed:
        if before is None or _begins_row(*before, column, span):
            rows.append([[] for _ in edges])
        rows[-1][column].append(span)
        before = column, span
    if is_by_rows:
        rows.sort(key=lambda row: min(span.baseline for cell in row for span in cell))
    rows = _with_names_over_cells(_with_wraps_joined(rows))
    return [[[merged(line) for line in lines_of(cell)] for cell in row] for row in rows]


def _is_one_row(drawn: Sequence[tuple[int, Span]]) -> bool:
    return any(b.text[0].islower() for (i, _), (j, b) in pairwise(drawn) if i == j)


def _begins_row(last_column: int, last: Span, column: int, span: Span) -> bool:
    if column != last_column:
        return column < last_column
    return span.baseline - last.baseline > _LEADING * span.size and not span.text[0].islower()


def goes_on(row: Sequence[Cell]) -> bool:
    """Whether it holds only the rest of the cells above."""
    return not row[0] and all(cell[0].text[0].islower() for cell in row if cell)


def _with_wraps_joined(rows: Sequence[list[Cell]]) -> list[list[Cell]]:
    """A table that is drawn line by line gives each line of a row as one."""
    whole = [rows[0]]
    for row in rows[1:]:
        if goes_on(row):
            whole[-1] = [above + cell for above, cell in zip(whole[-1], row, strict=True)]
        else:
            whole.append(row)
    return whole


def _with_names_over_cells(rows: list[list[Cell]]) -> list[list[Cell]]:
    """In a wide column, a name and its cells that are aligned in different ways do not meet."""
    head, *body = rows
    columns = [[span for row in body for span in row[place]] for place in range(len(head))]
    named = [place for place, cell in enumerate(head) if cell]
    if not (named and columns[0]) or _has_figures([span for cell in head for span in cell]):
        return rows
    is_centred = head[named[0]][0].left > columns[0][0].left + 1
    homes = list(range(len(head)))
    for place, spans in enumerate(columns):
        if not head[place]:
            options = [n for n in named if is_centred or n < place]
            nearest = min(options, key=lambda n: _distance(head[n][0], spans[0]), default=place)
            homes[place] = place if columns[nearest] else nearest
    return [
        [[s for p, cell in enumerate(row) if homes[p] == home for s in cell] for home in kept]
        for kept in [sorted(set(homes))]
        for row in rows
    ]


def _distance(one: Span, other: Span) -> float:
    return abs(one.left + one.right - other.left - other.right)


def _has_header(rows: Sequence[Sequence[Cell]]) -> bool:
    """Where the first row is unlike the others. To take a fact for a header would hide it."""
    head, *body = ([" ".join(line.text for line in cell) for cell in row] for row in rows)
    names = [name for name in head if name]
    if any(_ENDED.search(name) for name in names) or len(names) < len(head) - 1:
        return False
    fonts = [{(line.font, line.size) for line in row[-1] or row[0]} for row in rows]
    if fonts[0] and not any(fonts[0] & others for others in fonts[1:]) and len(fonts[0]) == 1:
        return True
    figures = [name for name in names if re.match(r"\W?\d", name)]
    if figures:
        has_years = any(_YEAR.fullmatch(cell) for row in body for cell in row[1:])
        return len(figures) > 1 and all(map(_YEAR.fullmatch, figures)) and not has_years
    columns = ([cell for cell in column if cell] for column in zip(*body, strict=True))
    counted = any(c and all(re.search(r"\d", cell) for cell in c) for c in columns)
    return counted or (len(head) > 2 and any(map(COLUMN_NAME.search, names)))
