"""A page's spans in the order of reading: blocks of lines, column by column, and tables."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

from wikitrail.index.documents.pdf.spans import WIDE_GAP, Span, lines_of, merged
from wikitrail.index.documents.pdf.tables import Table, tables_of

Lines = Sequence[Sequence[Span]]

_MOST_GUTTERS_TRIED = 60
_DEEPEST = 12
# In ems.
_PLAIN_GUTTER = 1.5
_NARROWEST_PROSE = 7
_SECTION_GAP = 3.2
_STOP = re.compile(r"\w\w\W?[.!?](?!\w)|。")


class Block(NamedTuple):
    lines: list[Span]
    is_column: bool


class _Gutter(NamedTuple):
    """No text of `lines[start:end]` touches `x`. `support` of them have some on its lesser side."""

    support: int
    x: float
    start: int
    end: int


def blocks_of(spans: Sequence[Span], depth: int = 0) -> Iterator[Block | Table]:
    lines: list[Span] = []
    for part in chain(_parts(lines_of(spans), depth), [None]):
        if isinstance(part, Span):
            lines.append(part)
            continue
        if lines:
            yield Block(lines, depth > 0)
        lines = []
        if part:
            yield part


def _parts(lines: Lines, depth: int) -> Iterator[Span | Block | Table]:
    done = 0
    for _, x, start, end in _gutters(lines) if depth < _DEEPEST else ():
        yield from map(merged, lines[done:start])
        yield from _parted(lines[start:end], x, depth)
        done = end
    yield from map(merged, lines[done:])


def _parted(lines: Lines, x: float, depth: int) -> Iterator[Span | Block | Table]:
    left, right = _sides(lines, x)
    if _are_line_numbers(left, right):
        yield from _parts(lines_of(right), depth)
    elif _are_columns(left, right):
        for section in _sections(lines, _is_drawn_across(left, right)):
            for side in _sides(section, x):
                yield from blocks_of(side, depth + 1)
    else:
        yield from tables_of(lines)


def _gutters(lines: Lines) -> list[_Gutter]:
    """The best supported ones that share no line, from the top down."""
    spans = [span for line in lines for span in line]
    edges = Counter(round(span.left - WIDE_GAP * span.size / 2) for span in spans)
    found = [g for x, _ in edges.most_common(_MOST_GUTTERS_TRIED) for g in _gutters_at(lines, x)]
    chosen: list[_Gutter] = []
    taken: set[int] = set()
    for gutter in sorted(found, key=lambda g: (-g.support, g.x)):
        free = [place for place in range(gutter.start, gutter.end) if place not in taken]
        for _, run in groupby(enumerate(free), lambda pair: pair[1] - pair[0]):
            places = [place for _, place in run]
            start, end = places[0], places[-1] + 1
            if taken.isdisjoint(places) and _support(lines[start:end], gutter.x):
                if not _are_columns(*_sides(lines[start:end], gutter.x)):
                    start, end = _with_spanning_rows(lines, start, end, taken)
                chosen.append(gutter._replace(start=start, end=end))
                taken.update(range(start, end))
    return sorted(chosen, key=lambda gutter: gutter.start)


def _with_spanning_rows(lines: Lines, start: int, end: int, taken: set[int]) -> tuple[int, int]:
    """A table goes on through a row in which a cell crosses the gutter."""

    def is_next_row(place: int, inner: int) -> bool:
        if place in taken or not 0 <= place < len(lines):
            return False
        one, other = lines[place], lines[inner]
        is_near = abs(one[0].baseline - other[0].baseline) < _SECTION_GAP * one[0].size
        return is_near and len(one) > 1 and len(other) > 1 and not _is_prose(one)

    while is_next_row(start - 1, start):
        start -= 1
    while is_next_row(end, end - 1):
        end += 1
    return start, end


def _gutters_at(lines: Lines, x: float) -> Iterator[_Gutter]:
    start = 0
    crossed = (any(s.left < x < s.right + WIDE_GAP * s.size / 2 for s in line) for line in lines)
    for is_crossed, run in groupby(crossed):
        end = start + len(list(run))
        if not is_crossed and (support := _support(lines[start:end], x)):
            yield _Gutter(support, x, start, end)
        start = end


def _support(lines: Lines, x: float) -> int:
    """None for gaps between words that chance to lie under each other, or for a mere indent."""
    left, right = _sides(lines, x)
    if not (left and right and len(lines) > 1):
        return 0
    size = min(left[0].size, right[0].size)
    beside = min(left[-1].baseline, right[-1].baseline) - max(left[0].baseline, right[0].baseline)
    nearest = min(right, key=lambda span: span.left)
    width = (nearest.left - max(span.right for span in left)) / size
    support = min(
        sum(line[0].left < x for line in lines), sum(line[-1].left >= x for line in lines)
    )
    if beside < -size or width < WIDE_GAP:
        return 0
    if support == 1:  # The last line of a text may stand alone in its column.
        is_last = right[0].turn > max(span.turn for span in left)
        is_own = is_last or (width > _PLAIN_GUTTER and _is_prose(right))
        return int(is_own and right[0] not in lines[-1] and _is_prose(left))
    is_aligned = sum(_are_aligned(span, nearest) for span in right) > 1
    return support if is_aligned or width > _PLAIN_GUTTER or support > 3 else 0


def _are_aligned(one: Span, other: Span) -> bool:
    """Long lines that end together are merely justified."""
    left, right = one.left - other.left, one.right - other.right
    is_short = other.right - other.left < _NARROWEST_PROSE * other.size
    return abs(left) < 0.3 or (is_short and min(abs(right), abs(left + right)) < 0.3)


def _sides(lines: Lines, x: float) -> tuple[list[Span], list[Span]]:
    spans = [span for line in lines for span in line]
    return [span for span in spans if span.left < x], [span for span in spans if span.left >= x]


def _are_columns(left: Sequence[Span], right: Sequence[Span]) -> bool:
    if _is_drawn_across(left, right):
        # The short last line of a paragraph may stand above or below a table's first column.
        top, bottom = right[0].baseline - right[0].size, right[-1].baseline + right[0].size
        beside = [span for span in left if top < span.baseline < bottom]
        return _is_prose(beside if len(right) > 1 else left) and _is_prose(right)
    return _is_prose(left) or _is_prose(right)


def _is_drawn_across(left: Sequence[Span], right: Sequence[Span]) -> bool:
    """Line by line, as tables are and columns seldom."""
    sides = sorted([*((span.turn, 0) for span in left), *((span.turn, 1) for span in right)])
    returns = sum(a[1] > b[1] for a, b in pairwise(sides))
    lesser = min(len(lines_of(left)), len(lines_of(right)))
    return returns > 0 and 5 * returns >= lesser


def _is_prose(spans: Sequence[Span]) -> bool:
    wide = [s for s in spans if s.right - s.left > _NARROWEST_PROSE * s.size]
    is_wide = 2 * sum(len(s.text) for s in wide) > sum(len(s.text) for s in spans)
    is_wrapped = 3 * sum(span.text[0].islower() for span in wide) > len(wide) > 1
    is_wordy = all(span.text.count(" ") > 3 for span in spans)
    has_stop = any(_STOP.search(span.text) for span in spans)
    runs_on = has_stop and 2 * sum(span.text[0].islower() for span in spans) > len(spans) > 2
    return runs_on or (is_wide and (is_wrapped or is_wordy or has_stop))


def _are_line_numbers(left: Sequence[Span], right: Sequence[Span]) -> bool:
    if len(left) < 3 or not all(re.fullmatch(r"\d{1,5}", span.text) for span in left):
        return False
    steps = {int(b.text) - int(a.text) for a, b in pairwise(left)}
    lines = [merged(line) for line in lines_of(right)]
    is_years = int(left[0].text) > 999 and not any(line.text[0].islower() for line in lines)
    is_one_column = len(right) < 1.5 * len(lines)
    return steps in ({1}, {5}) and not is_years and is_one_column and _is_prose(lines)


def _sections(lines: Lines, is_drawn_across: bool) -> Iterator[Lines]:
    """Columns begin anew where all that is above was drawn before all that is below."""
    latest = list(accumulate((max(span.turn for span in line) for line in lines), max))
    earliest = list(accumulate((min(span.turn for span in line) for line in lines[::-1]), min))
    gaps = [b[0].baseline - a[0].baseline for a, b in pairwise(lines)]
    least = max(_SECTION_GAP * lines[0][0].size, 2.5 * statistics.median(gaps))
    start = 0
    for place, gap in enumerate(gaps, 1):
        if latest[place - 1] < earliest[-1 - place] and (not is_drawn_across or gap > least):
            yield lines[start:place]
            start = place
    yield lines[start:]
