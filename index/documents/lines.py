"""Lines to paragraphs: which breaks only wrap a sentence, and which lines begin an item."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from wikitrail.index.documents.document import Paragraph, ParagraphKind
from wikitrail.index.documents.wrapping import Wrapping, is_ended, is_wide, width_of

_MARKER = re.compile(
    r"(?P<bullet>[•◦▪●■○◆‣\x7f\uf0b7]\s*)|[-–*+]\s+|・\s*|[①-⑳]\s*"
    r"|[(（]?(?P<number>\d{1,4})(?:[.)]\s+|[．）]\s*(?!\d)|[.)](?=[ぁ-龥]))|\(?[a-z]\)\s+"
)
_SECOND = re.compile(r"[(（]?2[.)．）]")
_LOWEST_YEAR, _HIGHEST_COUNT = 100, 999
# What shows nothing, such as a terminal's colours; a Hangul syllable in parts; a letter or a kana
# with its marks.
_UNTIDY = re.compile(
    r"(?P<unseen>\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\u200b\u2060\ufeff])"
    r"|[\u1100-\u1112][\u1161-\u11c2]{1,2}|.[\u0300-\u036f\u3099\u309a]{1,8}"
)
# A hyphen after these is the word's own, wherever the line ends.
_HYPHENATED = re.compile(
    r"(?i)(?:\b(?:well|self|non|half|best|long|world|north|south|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty)|\d[a-z]*|-[a-z]+)-$"
)
_RAISED = str.maketrans(
    "0123456789+-−–=().abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾˙ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿ°ᵖʳˢᵗᵘᵛʷˣʸᶻ"
)


class Line(NamedTuple):
    text: str
    places: Sequence[int]

    def after(self, start: int) -> "Line":
        return Line(self.text[start:], self.places[start:])

    def replaced(self, pattern: re.Pattern[str], by: Callable[[re.Match[str]], str]) -> "Line":
        """What is put in may be no longer than what it replaces, whose places it takes."""
        texts: list[str] = []
        places: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            texts += self.text[done : match.start()], (new := by(match))
            places += self.places[done : match.start() + len(new)]
            done = match.end()
        if not done:
            return self
        return Line("".join(texts) + self.text[done:], [*places, *self.places[done:]])

    def tidied(self) -> "Line":
        """Trimmed, and with its accents composed."""
        text, places = self.replaced(_UNTIDY, _composed)
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        return Line(text[start:end], places[start:end])


def raised(text: str) -> str:
    """A superscript, which must not pass for more digits. "th" and "[1]" are plain as they are."""
    return text if re.search(r"[a-z]{2}|\[", text) else text.translate(_RAISED)


def full_width(texts: Iterable[str], narrowest: int) -> int:
    """The width of the full lines, which a stray long one does not change."""
    widths = sorted((width_of(text) for text in texts if text.strip()), reverse=True)
    return max(widths[len(widths) // 10] if widths else 0, narrowest)


def joined(lines: Iterable[Line], kind: ParagraphKind, width: int) -> Iterator[Paragraph]:
    tidy = [line.tidied() for line in lines]
    wrapping = Wrapping([line.text for line in tidy], width)
    last_second = max((i for i, line in enumerate(tidy) if _SECOND.match(line.text)), default=0)
    held: list[Line] = []
    current, count = kind, None
    for index, line in enumerate(tidy):
        marker = _MARKER.match(line.text) if kind == "prose" else None
        is_wrap = bool(held) and wrapping.continues(index)
        if marker and is_wrap:
            is_open = wrapping.breaks_off(index) or (
                marker["number"] == "1" and index > last_second
            )
            is_wrap = not _begins_item(marker, held[-1].text, is_open, current, count)
        if is_wrap:
            held.append(line)
            continue
        if held:
            yield Paragraph(current, *as_one(held))
        current = "item" if marker else kind
        if marker and not _is_year(marker, count):
            line = line.after(marker.end())
        if marker and marker["number"]:
            count = int(marker["number"])
        held = [line] if line.text else []
    if held:
        yield Paragraph(current, *as_one(held))


def _begins_item(
    marker: re.Match[str], last: str, is_open: bool, kind: ParagraphKind, count: int | None
) -> bool:
    """A wrap may bring a dash, or the number that ends a sentence, to the start of a line."""
    if marker["bullet"] or is_ended(last) or last.endswith((":", "：")):
        return True
    if not marker["number"]:
        is_sum = last[-1].isdigit() and marker.string[marker.end() :][:1].isdigit()
        return kind == "item" or (marker[0][0] not in "–・" and not is_open and not is_sum)
    number = int(marker["number"])
    if kind == "item" and count is not None:
        return number == count + 1 or (min(number, count) >= _LOWEST_YEAR and not is_open)
    return number == 1 and not is_open


def _is_year(marker: re.Match[str], count: int | None) -> bool:
    number = int(marker["number"] or 0)
    return number > _HIGHEST_COUNT or (number >= _LOWEST_YEAR and number - 1 != count)


def as_one(lines: Sequence[Line]) -> Line:
    if len(lines) == 1:
        return lines[0]
    letters, places = list(lines[0].text), list(lines[0].places)
    for line in lines[1:]:
        last = "".join(letters[-12:])
        is_cut = re.fullmatch("[a-z]-", last[-2:]) and line.text[0].islower()
        if last.endswith("\xad") or (is_cut and not _HYPHENATED.search(last)):
            del letters[-1], places[-1]
        elif not (re.search(r"\S[-–]$", last) or _needs_no_space(last, line.text[:12])):
            letters.append(" ")
            places.append(places[-1] + 1 if places else line.places[0])
        letters += line.text
        places += line.places
    return Line("".join(letters), places)


def _composed(match: re.Match[str]) -> str:
    return "" if match["unseen"] else unicodedata.normalize("NFC", match[0])[: len(match[0])]


def _needs_no_space(last: str, following: str) -> bool:
    """Between Japanese characters, and in or beside a figure among them."""
    before, after = last.rstrip("0123456789,."), following.lstrip("0123456789,.")
    is_japanese = [is_wide(c) and not "\uac00" <= c <= "\ud7a3" for c in before[-1:] + after[:1]]
    has_figure = last[-1:].isdecimal() or following[0].isdecimal()
    return any(is_japanese) and (has_figure or all(is_japanese))
