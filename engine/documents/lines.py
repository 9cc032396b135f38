"""Lines to paragraphs. A line break is a wrap only if the next word would not have fitted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wikitrail.engine.documents.document import Paragraph, ParagraphKind
from wikitrail.index.analysis import is_unspaced

_BULLET = re.compile(r"\s*(?:[•◦▪●■\x7f\uf0b7・]\s*|[-–*]\s+|\d{1,2}[.)]\s+)")
# Letters differ in width, so a full line may have this much fewer of them than another.
_FULL_LINE = 0.85
# A line that ends so, or that begins a sentence in its middle and does not end it.
_GOES_ON = re.compile(
    r"(?:[,、(–-]|\b(?:the|an?|of|in|on|by|to|at|and|or|for|from|with)"
    r"|(?:[a-z\d]{3}\. |。)[^.。]*\w)$"
)


class Line(NamedTuple):
    text: str
    places: Sequence[int]


def full_width(texts: Iterable[str], narrowest: int) -> int:
    """The width of the full lines, which a stray long one does not change."""
    widths = sorted((_width(text) for text in texts if text.strip()), reverse=True)
    return max(widths[len(widths) // 10] if widths else 0, narrowest)


def joined(lines: Iterable[Line], kind: ParagraphKind, width: int) -> Iterator[Paragraph]:
    letters: list[str] = []
    places: list[int] = []
    last, current = "", kind
    for line in map(_trimmed, lines):
        bullet = _BULLET.match(line.text) if kind == "prose" else None
        if letters and (bullet or not _is_wrap(last, line.text, width)):
            yield Paragraph(current, "".join(letters), places)
            letters, places = [], []
        start = bullet.end() if bullet else 0
        if not letters:
            current = "item" if bullet else kind
        elif last.endswith("\xad") or (
            re.fullmatch("[a-z]-", last[-2:]) and line.text[0].islower()
        ):
            del letters[-1], places[-1]
        elif not (last.endswith("-") or _needs_no_space(last[-1] + line.text[0])):
            letters.append(" ")
            places.append(places[-1] + 1)
        letters += line.text[start:]
        places += line.places[start:]
        last = line.text
    if letters:
        yield Paragraph(current, "".join(letters), places)


def _is_wrap(last: str, following: str, width: int) -> bool:
    if not following:
        return False
    if following[0].islower() or _GOES_ON.search(last[-200:]):
        return True
    word = following[:2] if is_unspaced(following[:2]) else following.split()[0]
    return _FULL_LINE * width < _width(f"{last} {word}")


def _trimmed(line: Line) -> Line:
    start, end = len(line.text) - len(line.text.lstrip()), len(line.text.rstrip())
    return Line(line.text[start:end], line.places[start:end])


def _needs_no_space(pair: str) -> bool:
    """Between Japanese characters, or one and a digit."""
    is_japanese = [_is_wide(each) and not "\uac00" <= each <= "\ud7a3" for each in pair]
    return all(is_japanese) or (any(is_japanese) and any(map(str.isdecimal, pair)))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(map(_is_wide, text)))
