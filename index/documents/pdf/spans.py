"""A PDF's glyphs as spans, which are stretches of a line with no wide gap, and spans as lines."""

import re
import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from wikitrail.index.documents.word.styles import as_drawn

# These enclose raised text, until the page shows whether it is a note's mark or an exponent.
RAISED, LEVEL = "\x0e", "\x0f"
# Distances are in ems. A gap between words is narrower than this, unless its line is stretched.
WIDE_GAP = 0.7

_WORD_GAP = 0.15
_SAME_LINE = 0.55
_RISE = 0.15
_SMALLER = 0.92
_WIDEST_INDENT = 3.5
_WIDEST_STRETCH = 8
_DROP_CAP = 1.8
_LONGEST_SCRIPT = 4
_LIST_MARK = re.compile(r"[•◦▪●■○‣・–*o\ue000-\uf8ff-]|\(?(?:\d{1,2}|[a-z])[.)]|\[\d+\]")
_FIGURE = re.compile(r"\W?[\d,.]*\d%?")
_BULLET = re.compile(r"^(?:[\ue000-\uf8ff](?!\d)|o(?= [A-Z]))")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_LOOSE_ACCENT = re.compile("([´¨ˆ˜ˇ˚])([^\\W\\d_])")
# Ligatures, and the radicals that some fonts give in place of common kanji.
_LOOKALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")


class Glyph(NamedTuple):
    """In points, turned so that the text runs to the right. `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: int
    is_spaced: bool = False
    is_raised: bool = False


class Span(NamedTuple):
    """`turn` is its place in the order of drawing, which is mostly the order of writing."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: int
    turn: int


class Page(NamedTuple):
    """`asides` run another way than the text does. `pictured` is the share that pictures cover.

    `top` and `bottom` are the baselines that its edges would have.
    """

    spans: Sequence[Span] = ()
    asides: Sequence[Sequence[Span]] = ()
    pictured: float = 0.0
    top: float = 0.0
    bottom: float = 0.0


def spans_of(glyphs: Iterable[Glyph]) -> list[Span]:
    spans = [_span(run, turn) for turn, run in enumerate(_runs(_with_scripts_in_place(glyphs)))]
    ends = Counter(round(span.right) for span in spans if span.text.count(" ") > 1)
    margins = {end for end in ends if ends[end - 1] + ends[end] + ends[end + 1] > 1}
    lines: list[list[Span]] = []
    for span in spans:
        if lines and _share_a_line(last := lines[-1][-1], span) and span.left > last.right:
            lines[-1].append(span)
        else:
            lines.append([span])
    return [s for line in lines for s in ([merged(line)] if _is_stretched(line, margins) else line)]


def lines_of(spans: Iterable[Span]) -> list[list[Span]]:
    """From the top down, and each from the left."""
    lines: list[list[Span]] = []
    largest = None
    for span in sorted(spans, key=lambda span: span.baseline):
        if largest and _share_a_line(largest, span):
            lines[-1].append(span)
            largest = span if span.size > largest.size else largest
        else:
            lines.append([span])
            largest = span
    return [sorted(line, key=lambda span: span.left) for line in lines]


def merged(line: Sequence[Span]) -> Span:
    main = max(line, key=lambda span: (span.size * len(span.text) ** 0.25, -span.turn))
    texts = [
        f"{RAISED}{span.text}{LEVEL}" if _is_raised(span, main) else span.text for span in line
    ]
    gaps = (" " * (b.left - a.right > _WORD_GAP * main.size) for a, b in pairwise(line))
    text = texts[0] + "".join(gap + text for gap, text in zip(gaps, texts[1:], strict=True))
    return main._replace(text=text, left=line[0].left, right=max(span.right for span in line))


def _is_stretched(line: Sequence[Span], margins: set[int]) -> bool:
    """A justified line falls apart into words that are evenly spaced, as cells are not."""
    gaps = [(b.left - a.right) / a.size for a, b in pairwise(line)]
    if not gaps or max(gaps) - min(gaps) > _WORD_GAP or max(gaps) > _WIDEST_STRETCH:
        return False
    if max(gaps) > 1.2 * WIDE_GAP and any(" " in span.text for span in line):
        return False
    is_flush = round(line[-1].right) in margins and not _FIGURE.fullmatch(line[-1].text)
    return is_flush or (len(gaps) > 1 and any(span.text[0].islower() for span in line))


def _with_scripts_in_place(glyphs: Iterable[Glyph]) -> Iterator[Glyph]:
    """An exponent or an index may be drawn long before or after the letter that it follows."""
    runs = list(_runs(glyphs))
    by_end: dict[tuple[int, int], list[Glyph]] = defaultdict(list)
    short = [run for run in runs if len(run) <= _LONGEST_SCRIPT]
    rows = {round(run[0].baseline / 12) + step for run in short for step in (-1, 0, 1)}
    for glyph in (glyph for run in runs if round(run[0].baseline / 12) in rows for glyph in run):
        by_end[round(glyph.right / 4), round(glyph.baseline / 12)].append(glyph)
    scripts: dict[Glyph, list[Glyph]] = {}
    for run in short:
        first, x, y = run[0], round(run[0].left / 4), round(run[0].baseline / 12)
        near = (g for at in product((x - 1, x), (y - 1, y, y + 1)) for g in by_end[at][:20])
        bases = [g for g in near if first.size < _SMALLER * g.size and _share_a_line(g, first)]
        base = min(bases, key=lambda glyph: abs(first.left - glyph.right), default=None)
        if (
            base
            and base not in scripts
            and base not in run
            and abs(first.left - base.right) < _WORD_GAP * base.size
        ):
            scripts[base] = [first._replace(is_spaced=False), *run[1:]]
            run.clear()
    waiting = [glyph for run in runs for glyph in run][::-1]
    while waiting:
        yield (glyph := waiting.pop())
        waiting += scripts.pop(glyph, [])[::-1]


def _runs(glyphs: Iterable[Glyph]) -> Iterator[list[Glyph]]:
    run: list[Glyph] = []
    for glyph in glyphs:
        if len(run) == 1 and _is_drop_cap(run[0], glyph):
            run[0] = run[0]._replace(baseline=glyph.baseline, size=glyph.size)
            glyph = glyph._replace(is_spaced=False)
        elif run and not _goes_on(run, glyph):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _goes_on(run: Sequence[Glyph], glyph: Glyph) -> bool:
    last = run[-1]
    size = max(last.size, glyph.size)
    if glyph.left < run[0].left - size or not _share_a_line(last, glyph):
        return False
    gap = (glyph.left - last.right) / size
    if gap < WIDE_GAP:
        return gap > -_WIDEST_INDENT
    if len(run) > 5 or gap > _WIDEST_INDENT:
        return False
    is_label = _is_raised(last, glyph) or all(each.is_raised for each in run)
    return is_label or bool(_LIST_MARK.fullmatch("".join(each.text for each in run)))


def _span(run: Sequence[Glyph], turn: int) -> Span:
    sizes = sorted(glyph.size for glyph in run)
    size = sizes[-1] if len(run) < 12 else sizes[len(run) * 3 // 4]
    main = [glyph for glyph in run if glyph.size == size]
    base = main[len(main) // 2]
    parts, last = [], run[0]
    for is_raised, glyphs in groupby(run, lambda glyph: _is_lifted(glyph, base)):
        letters = []
        for glyph in glyphs:
            # PDFium finds the spaces that are not drawn, but not where the baseline moves.
            is_level = glyph.baseline == last.baseline or not (last.text + glyph.text).isascii()
            gap = (glyph.left - last.right) / size
            is_spaced = glyph.is_spaced or gap > (WIDE_GAP if is_level else _WORD_GAP)
            letters.append(f" {glyph.text}" if is_spaced and glyph is not run[0] else glyph.text)
            last = glyph
        text = "".join(letters)
        if is_raised:
            lifted = unicodedata.normalize("NFKC", text.lstrip())
            text = f"{' ' * text.startswith(' ')}{RAISED}{lifted}{LEVEL}"
        parts.append(text)
    font = statistics.mode(glyph.font for glyph in run)
    right = max(glyph.right for glyph in run)
    return Span(_spelt("".join(parts)), run[0].left, right, base.baseline, size, font, turn)


def _spelt(text: str) -> str:
    if text.isascii() and not text.startswith("o "):
        return text
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    text = _LOOKALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return as_drawn(_BULLET.sub("•", _LOOSE_ACCENT.sub(_accented, text)), "")


def _accented(match: re.Match[str]) -> str:
    """TeX draws an accent as a glyph of its own, before its letter."""
    accent = {"ˆ": "\u0302", "ˇ": "\u030c"}.get(match[1], unicodedata.normalize("NFKD", match[1]))
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + accent[-1])
    return letter if len(letter) == 1 and match[0] != "´s" else match[0]


def _share_a_line(one: Glyph | Span, other: Glyph | Span) -> bool:
    reach = min(_SAME_LINE * max(one.size, other.size), 1.1 * min(one.size, other.size))
    return abs(one.baseline - other.baseline) < reach


def _is_lifted(glyph: Glyph, base: Glyph) -> bool:
    return glyph.is_raised or glyph.text in _SUPERSCRIPTS or _is_raised(glyph, base)


def _is_raised(one: Glyph | Span, base: Glyph | Span) -> bool:
    rise = (base.baseline - one.baseline) / base.size
    is_small = one.size < _SMALLER * base.size
    return rise > (_RISE if is_small else 2 * _RISE) and len(one.text) < (12 if is_small else 2)


def _is_drop_cap(first: Glyph, second: Glyph) -> bool:
    is_beside = abs(second.left - first.right) < second.size and second.baseline < first.baseline
    is_large = first.size > _DROP_CAP * second.size
    return is_large and is_beside and first.text.isupper() and second.text.isalpha()
