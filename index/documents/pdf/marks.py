"""Raised text in a PDF: an exponent belongs to its sentence, and a note's mark does not."""

import re
from collections.abc import Collection, Iterator, Sequence

from wikitrail.index.documents.pdf.spans import LEVEL, RAISED, Span

_RAISED = re.compile(f"( ?){RAISED}+([^{RAISED}{LEVEL}]*){LEVEL}+")
_LABEL = re.compile(rf"{RAISED}(\d+|[a-z*†‡§]+){LEVEL}(?!(?:[CHKNOPU]|He|Pu|Cs|Sr)\b) ?")
_PLAIN_LABEL = re.compile(r"(\d{1,3})[.)]?(?:$| ?(?=[A-Z“\"\u3041-\u9fff]))")
_FIGURES = str.maketrans("0123456789-−–+n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺ⁿ")
_ONE_MARK = r"(?:\d+|[ivx]+|[a-z]|[*†‡§¶※注]+\d*)"
_MARK = re.compile(rf"[\[(]?{_ONE_MARK}(?:[,–\s-]+{_ONE_MARK})*,?[\])]?|,|TM|SM|®")
_POWER = re.compile(r"[-−–+]?\d+|\d*[-−+]|n")
_UNIT = re.compile(
    r"(?:(?<![A-Za-z'’])(?:[kcdmnµμ]?m|[Kｋｃ]?[mｍ]|ft|yd|mi|mc|[a-z])|/sec|\d ?in)$"
)
_MEASURE = re.compile(r"\d ?(?:kilo|centi|milli)?(?:met(?:re|er)s?|miles?|feet|inches)$")
_TIMES_TEN = re.compile(r"[×x·⋅*] ?10$")
# Not a sum of money, a day of a month, or the number of a chapter.
_BASE = re.compile(r"(?:^|[^\w$£€¥.,:/-]|[\u3041-\u30ff])(?<!\w[.,] )(?:10|[2-9])$")
_NUMBERED = re.compile(r"[a-z] [A-Z][a-z]+ \d+$")


def with_labels_raised(spans: Sequence[Span]) -> Iterator[Span]:
    """A note in small type may begin with its number on the line, perhaps before a tab."""
    marked = {match[2]: span for span in spans for match in _RAISED.finditer(span.text)}
    remaining = iter(zip(spans, [*spans[1:], None], strict=False))
    for span, following in remaining:
        label = _PLAIN_LABEL.match(span.text)
        mark = marked.get(label[1]) if label else None
        if label and mark and span.size < 0.97 * mark.size and span.baseline > mark.baseline:
            text, right = span.text[label.end() :], span.right
            if not text and following and 0 < following.left - right < 4 * span.size:
                text, right = following.text, following.right
                next(remaining)
            if text:
                span = span._replace(text=f"{RAISED}{label[1]}{LEVEL} {text}", right=right)
        yield span


def label_of(line: str) -> str | None:
    """The mark that a note begins with."""
    match = _LABEL.match(line)
    return match[1] if match else None


def settled(line: str, labels: Collection[str]) -> str:
    """Without its marks, and with its exponents as superscripts. `labels` are the page's notes'."""
    if label := _LABEL.match(line):
        line = line[label.end() :]
    text = _RAISED.sub(lambda match: _reading(match, labels), line)
    return text.replace(RAISED, "").replace(LEVEL, "").strip()


def _reading(match: re.Match[str], labels: Collection[str]) -> str:
    space, raised = match[1], match[2].strip()
    before = match.string[max(match.start() - 24, 0) : match.start()]
    after = match.string[match.end() : match.end() + 3]
    if after[:1] in ("/", "⁄") and after[1:2].isdecimal() and not _UNIT.search(before):
        return f" {raised}"
    if raised == "o" and before[-1:].isdecimal():
        return "°"
    is_isotope = (space or not before) and raised.isdecimal() and after[:1].isupper()
    if _POWER.fullmatch(raised) and (is_isotope or _is_power(before, raised, raised in labels)):
        return space * bool(is_isotope) + raised.translate(_FIGURES)
    if not _MARK.fullmatch(raised) or (raised == "e" and before[-1:].isdecimal()):
        return space + raised
    return " " if after[:1].isalnum() and (space or after[:1].isascii()) else ""


def _is_power(before: str, raised: str, has_note: bool) -> bool:
    if not raised.isdecimal() and raised != "n":
        return True
    if _TIMES_TEN.search(before) or (raised in ("2", "3") and _UNIT.search(before)):
        # "61 m²" may be a depth with the second note, but is far more often an area.
        return True
    if has_note or _NUMBERED.search(before):
        return False
    return bool(_BASE.search(before) or (raised in ("2", "3") and _MEASURE.search(before)))
