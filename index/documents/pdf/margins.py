"""What stands on a PDF's pages beside the text: running heads, page numbers and ruby."""

import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from wikitrail.index.documents.pdf.spans import Page, Span, lines_of

# A text, with the page's own number taken off one of its numbers, and its height on the page.
_Key = tuple[str, int]

_MOST_LINES = _MOST_PARTS = 3
_FAR_APART = 5
_LONGEST_HEAD = 80
_MARGIN_POINTS = 75
_PAGE_NUMBER = re.compile(
    r"(?i)[\s–—(\[-]*(page\s|p\.\s?)?(\d{1,3}|[ivx]{1,5})(\s?(of|/)\s?\d+|\s?ページ)?[\s–—)\]-]*"
)
_KANA = re.compile("[\u3041-\u30ff ]+")
_RUBY_SIZE = 0.62


def bodies(pages: Sequence[Page]) -> list[list[Span]]:
    lined = [lines_of(_without_ruby(page.spans)) for page in pages]
    repeats = Counter(
        key
        for number, lines in enumerate(lined)
        for key in {
            key
            for line in lines[:_MOST_LINES] + lines[-_MOST_LINES:]
            for span in line
            for key in _keys(span, number)
        }
    )
    kept = []
    for number, (page, lines) in enumerate(zip(pages, lined, strict=True)):
        is_running = partial(_is_running, page, number, repeats, len(pages))
        start, end = _margin(lines, is_running), len(lines) - _margin(lines[::-1], is_running)
        kept.append([span for line in lines[start:end] for span in line])
    return kept


def _margin(
    lines: Sequence[Sequence[Span]], is_running: Callable[[Sequence[Span], bool], bool]
) -> int:
    """How many of these lines, which begin at the edge of the page, are no part of its text."""
    gaps = [abs(b[0].baseline - a[0].baseline) for a, b in pairwise(lines)]
    usual = statistics.median_low(gaps) if len(gaps) > 2 else 0
    for place, line in enumerate(lines[:_MOST_LINES]):
        is_apart = any(gap > max(1.4 * usual, 2 * line[0].size) for gap in gaps[place:_MOST_LINES])
        is_apart &= max(gaps[:place], default=0) < 2.5 * line[0].size
        if not is_running(line, is_apart or (len(lines) == 1 and not _is_ended(line))):
            return place
    return min(len(lines), _MOST_LINES)


def _is_running(
    page: Page,
    number: int,
    repeats: Counter[_Key],
    pages: int,
    line: Sequence[Span],
    is_apart: bool,
) -> bool:
    least = max(2, min(pages // 2, 3)) if is_apart else max(2, pages // 2 + 1)
    keys = [[repeats[key] >= least for key in _keys(span, number)] for span in line]
    is_number = [bool(_PAGE_NUMBER.fullmatch(span.text)) for span in line]
    if not is_apart:
        is_same = keys[0][0] and not _is_ended(line) and len(line[0].text) < _LONGEST_HEAD
        return len(line) == 1 and (is_same or (is_number[0] and any(keys[0])))
    # The name of a chapter changes, but it stands across from the page's number.
    is_numbered = any(is_number[end] and any(keys[end][1:]) for end in (0, -1))
    is_spread = any(b.left - a.right > _FAR_APART * a.size for a, b in pairwise(line))
    if (is_numbered and is_spread and len(line) <= _MOST_PARTS) or is_number == [True]:
        return True
    if not _is_ended(line):
        return all(map(any, keys))
    is_outermost = not page.top + _MARGIN_POINTS < line[0].baseline < page.bottom - _MARGIN_POINTS
    return is_outermost and all(same for same, *_ in keys)


def _is_ended(line: Sequence[Span]) -> bool:
    return line[-1].text.endswith((".", "。"))


def _keys(span: Span, number: int) -> Iterator[_Key]:
    text = span.text[:300]
    height = 0 if _PAGE_NUMBER.fullmatch(text) else round(span.baseline / 3)
    yield text, height
    for match in re.finditer(r"(?<!\d)\d{1,4}(?!\d)", text):
        yield f"{text[: match.start()]}\0{int(match[0]) - number}{text[match.end() :]}", height


def _without_ruby(spans: Sequence[Span]) -> list[Span]:
    others = [span.size for span in spans if not _KANA.fullmatch(span.text)]
    least = _RUBY_SIZE * statistics.median(others) if others else 0
    return [span for span in spans if span.size > least or not _KANA.fullmatch(span.text)]
