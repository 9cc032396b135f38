"""A PDF's blocks as passages that read on from one column or page to the next."""

import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from wikitrail.index.documents.pdf.layout import Block, blocks_of
from wikitrail.index.documents.pdf.marks import label_of, settled, with_labels_raised
from wikitrail.index.documents.pdf.spans import Span
from wikitrail.index.documents.pdf.tables import Cell, Table, goes_on

_SIZE_STEP = 0.08
_PARAGRAPH_GAP = 1.3
_MOST_PASSAGES_BETWEEN = 30
_CAPTION = re.compile(r"(?:Table|Fig(?:ure|\.)) ?\d+[.:]|[表図] ?\d+[ .:：]")
_ENDED = re.compile(r"""[.!?。！？:]["'”’)）」』]*$""")


@dataclass(slots=True)
class Passage:
    """Lines of one size with no gap between them, and the page of each, counted from 0.

    A note is any small print, such as a caption, and a footnote is one that begins with its mark.
    """

    lines: list[Span]
    pages: list[int]
    is_column: bool = False
    is_note: bool = False
    is_footnote: bool = False


@dataclass(slots=True)
class Grid:
    """A table, and the page of each row."""

    rows: list[list[Cell]]
    has_header: bool
    pages: list[int]


def passages_of(pages: Sequence[Sequence[Sequence[Span]] | None]) -> list[Passage | Grid]:
    """A page is its text, then any that runs another way. No sentence crosses an unread one."""
    sizes: Counter[float] = Counter()
    for span in (span for page in pages if page for span in page[0]):
        sizes[span.size] += len(span.text)
    usual = max(sizes, key=sizes.__getitem__, default=0.0)
    done: list[Passage | Grid] = []
    stretch: list[Passage | Grid] = []
    for number, page in enumerate(pages):
        if page is None:
            done, stretch = done + stretch, []
        for passage in _on_page(page or (), number, usual):
            _add(stretch, passage)
    return done + stretch


def _on_page(page: Sequence[Sequence[Span]], number: int, usual: float) -> list[Passage | Grid]:
    passages: list[Passage | Grid] = []
    for is_aside, spans in enumerate(page):
        for block in blocks_of(list(with_labels_raised(spans))):
            if isinstance(block, Table):
                passages.append(Grid(*block, [number] * len(block.rows)))
            else:
                passages += _cut(block, number, usual, bool(is_aside))
    notes = (p for p in passages if isinstance(p, Passage) and p.is_note)
    labels = {label for note in notes if (label := label_of(note.lines[0].text))}
    for passage in passages:
        if isinstance(passage, Grid):
            passage.rows = [[_settled(cell, labels) for cell in row] for row in passage.rows]
        else:
            passage.lines = _settled(passage.lines, labels)
            passage.pages = [number] * len(passage.lines)
    return [passage for passage in passages if passage.pages]


def _settled(lines: Sequence[Span], labels: set[str]) -> list[Span]:
    return [line._replace(text=text) for line in lines if (text := settled(line.text, labels))]


def _cut(block: Block, number: int, usual: float, is_aside: bool) -> Iterator[Passage]:
    steps = [(b.baseline - a.baseline) / b.size for a, b in pairwise(block.lines)]
    leading = max(statistics.median_low(steps), 1.1) if steps else 0
    margin = max(line.right for line in block.lines)
    groups = [[block.lines[0]]]
    for (last, line), step in zip(pairwise(block.lines), steps, strict=True):
        is_apart = step > _PARAGRAPH_GAP * leading
        # Recognized text has a size of its own in every line.
        is_full = not is_apart and margin - last.right < 4 * last.size
        is_midway = (is_full or line.text[0].islower()) and not _ENDED.search(last.text)
        goes_on = _is_alike(last, line, 2) if is_midway else _is_alike(last, line) and not is_apart
        if label_of(line.text) or not goes_on:
            groups.append([])
        groups[-1].append(line)
    for lines in groups:
        is_small = lines[0].size < (1 - _SIZE_STEP) * usual
        is_footnote = bool(label_of(lines[0].text))
        is_note = is_aside or is_small or is_footnote
        yield Passage(lines, [number], block.is_column, is_note, is_footnote)


def _add(passages: list[Passage | Grid], new: Passage | Grid) -> None:
    """Notes, captions and tables that interrupt a sentence move out of it, within their page."""
    place = _continued(passages, new) if isinstance(new, Passage) else _begun(passages, new)
    if place is None:
        passages.append(new)
        return
    first, *between = passages[place:]
    before = [each for each in between if each.pages[0] <= first.pages[-1]]
    after = [each for each in between if each.pages[0] > first.pages[-1]]
    if isinstance(first, Passage) and isinstance(new, Passage):
        first.lines += new.lines
        first.pages += new.pages
    elif isinstance(first, Grid) and isinstance(new, Grid):
        rows = new.rows[_names(new) == _names(first) :]
        if goes_on(rows[0]):
            first.rows[-1] = [a + b for a, b in zip(first.rows[-1], rows.pop(0), strict=True)]
        first.rows += rows
        first.pages += new.pages[: len(rows)]
    passages[place:] = [*before, first, *after]


def _begun(passages: Sequence[Passage | Grid], new: Grid) -> int | None:
    """The table on the page before that this one goes on with."""
    for place in reversed(range(len(passages))):
        old = passages[place]
        if isinstance(old, Grid):
            is_next = old.pages[-1] + 1 == new.pages[0] and len(old.rows[0]) == len(new.rows[0])
            is_other = _names(new) != _names(old) and _look(new) == (False, True)
            return place if is_next and (goes_on(new.rows[0]) or not is_other) else None
        if not old.is_note:
            break
    return None


def _names(grid: Grid) -> list[str]:
    return [line.text for cell in grid.rows[0] for line in cell]


def _look(grid: Grid) -> tuple[bool, bool]:
    """Whether its first row has figures, and whether the next has."""
    first, second = (any(re.search(r"\d", s.text) for c in r for s in c) for r in grid.rows[:2])
    return first, second


def _continued(passages: Sequence[Passage | Grid], new: Passage) -> int | None:
    """The passage whose last sentence goes on here. Notes and floats may lie between."""
    if new.is_footnote:
        return None
    line, is_past_float = new.lines[0], False
    is_midway = line.text[0].islower()
    for place in reversed(range(max(len(passages) - _MOST_PASSAGES_BETWEEN, 0), len(passages))):
        old = passages[place]
        if isinstance(old, Grid) or _CAPTION.match(old.lines[0].text):
            is_past_float = True
        elif _is_alike(last := old.lines[-1], line) and (new.is_note or not old.is_note):
            is_next = old.pages[-1] < new.pages[0] or last.baseline >= line.baseline - line.size
            is_next |= old.is_column != new.is_column
            goes_on = is_midway or (is_next and not new.is_note and not is_past_float)
            return place if goes_on and not _ENDED.search(last.text) else None
        elif not old.is_note:
            break
    return None


def _is_alike(one: Span, other: Span, steps: int = 1) -> bool:
    return abs(one.size - other.size) <= steps * _SIZE_STEP * max(one.size, other.size)
