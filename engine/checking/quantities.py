"""Numbers and dates, compared by value. A small model takes 1974 for 1947 too readily."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

Agreement = Literal["none", "same", "differs", "absent"]

_MONTHS = "january february march april may june july august september october november december"
_COUNTS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_RANKS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_MONTH, _COUNT, _RANK, _TEN = (
    {word: place for place, word in enumerate(words.split())}
    for words in (_MONTHS, _COUNTS, _RANKS, _TENS)
)
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_KANJI_SCALES = {"千": 1e3, "万": 1e4, "億": 1e8, "兆": 1e12}
_UNITS = {
    "m": "metre meter metres meters メートル",
    "km": "kilometre kilometer kilometres kilometers キロメートル キロ",
    "ft": "foot feet",
    "mi": "mile miles",
    "kg": "kilogram kilograms キログラム",
    "%": "percent per パーセント",
}
_UNIT = {word: unit for unit, words in _UNITS.items() for word in (unit, *words.split())}
_FIXED_KINDS = {"day", "month", "year", "rank", *_UNITS}
_NO_UNITS = frozenset("in on at of and or to by for from with the a as is was".split())  # noqa: SIM905

_MONTH_NAME = "|".join(month.capitalize() for month in _MONTH)
_DATE = re.compile(
    rf"\b(?:(?P<before>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<name>{_MONTH_NAME})"
    r"(?: (?P<after>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(?P<year>\d{4}))?(?![a-z])"
    r"|(?:(?P<y>\d{3,4})(?:年(?:\([^)]*\))?|-(?=\d\d-\d\d)))?(?P<m>\d\d?)(?:月|(?<=\d{4}-\d\d)-)"
    r"(?:(?P<d>\d\d?)(?:日|(?<=-\d\d)))?"
)
_NUMBER = re.compile(
    r"(?<![A-Za-z\d.])(?:(?P<kanji>(?:\d[\d,.]*[千万億兆])+\d*)"
    r"|(?P<digits>\d+(?:,\d{3})*(?:\.\d+)?)(?P<ending>st\b|nd\b|rd\b|th\b|'?s\b)?"
    rf"|(?P<words>(?:(?:{'|'.join(_TEN)})[- ])?(?:{'|'.join([*_RANK, *_COUNT, *_TEN])}))\b)"
    rf"(?: (?P<scale>{'|'.join(_SCALES)})\b)?"
    r"(?=[- ]?(?P<unit>%|[a-z]+|[ァ-ヴー]+|[一-龥]|))",
)
# The words that stand before a number in English, and after it in Japanese.
_BOUNDS = {
    "from": ("at least", "以上|以降"),
    "above": ("more than|over|above|exceeds?|exceeding|greater than|after", "を超|より後"),
    "to": ("at most|up to", "以下|以前"),
    "below": ("less than|fewer than|under|below|before|prior to", "未満|より前"),
    "about": ("about|around|approximately|roughly|nearly|almost|some|約|およそ", "ほど|前後"),
}
_ROUGHLY = 0.1
_YEARS = range(1000, 2101)


class Quantity(NamedTuple):
    """The values from `low` to `high`. Only those of one `kind` compare, such as years or km."""

    kind: str
    low: float
    high: float

    def overlaps(self, other: "Quantity") -> bool:
        return self.low <= other.high and other.low <= self.high


def compare(claim: str, evidence: str, subject: str = "") -> Agreement:
    """How the claim's quantities fare, but for those in the `subject`'s own name.

    One `differs` if the evidence lacks it, and has another of its kind.
    """
    named = list(quantities(subject))
    claimed = list(quantities(claim))
    for quantity in named:
        if twin := next((other for other in claimed if other[1:] == quantity[1:]), None):
            claimed.remove(twin)
    if not claimed:
        return "none"
    shown = list(quantities(evidence))
    missing = [quantity for quantity in claimed if not _is_among(quantity, shown)]
    if not missing:
        return "same"
    rivals = [other for other in shown if not _is_among(other, claimed)]
    return "differs" if any(q.kind == r.kind for q in missing for r in rivals) else "absent"


def _is_among(quantity: Quantity, others: Sequence[Quantity]) -> bool:
    """A number with another word after it may still be the same: 41 tongues, 41 languages."""
    return any(
        quantity.overlaps(other)
        if other.kind == quantity.kind
        else other[1:] == quantity[1:] and not {other.kind, quantity.kind} <= _FIXED_KINDS
        for other in others
    )


def quantities(text: str) -> Iterator[Quantity]:
    text = unicodedata.normalize("NFKC", text)
    for date in _DATE.finditer(text):
        day, year = date["before"] or date["after"] or date["d"], date["year"] or date["y"]
        if date["name"] and not (day or year or text[: date.start()].endswith("in ")):
            continue  # May and August are names too.
        month = _MONTH[date["name"].lower()] + 1 if date["name"] else int(date["m"])
        parts = {"month": month, "day": day and int(day), "year": year and int(year)}
        yield from (Quantity(kind, int(n), int(n)) for kind, n in parts.items() if n)
    text = _DATE.sub(lambda date: " " * len(date[0]), text).lower()
    for number in _NUMBER.finditer(text):
        # "One of the" counts nothing.
        if number[0] != "one":
            yield _bounded(_quantity(number), text[: number.start()], text[number.end() :])


def _quantity(number: re.Match[str]) -> Quantity:
    value, step = _value(number)
    unit, ending = number["unit"], number["ending"] or ""
    is_rank = ending[-2:] in ("st", "nd", "rd", "th") or (number["words"] or "").endswith(
        tuple(_RANK)
    )
    if (is_rank and unit.startswith("centur")) or number.string.startswith("世紀", number.end()):
        return Quantity("year", 100 * (value - 1), 100 * value)
    if is_rank:
        return Quantity("rank", value, value)
    is_year = number[0][:4].isdecimal() and value in _YEARS and unit not in _UNIT
    if is_year and (unit == "年" or not re.fullmatch(r"\w+s|[^ -~]+", unit) or unit in _NO_UNITS):
        is_decade = ending or number.string.startswith("年代", number.end())
        return Quantity("year", value, value + (9 if is_decade else 0))
    kind = "number" if unit in _NO_UNITS else _UNIT.get(unit, unit.removesuffix("s") or "number")
    return Quantity(kind, value - step / 2, value + step / 2)


def _value(number: re.Match[str]) -> tuple[float, float]:
    """With the step to which it is rounded: 1.6 million is anything near that."""
    scale = _SCALES.get(number["scale"], 1.0)
    if number["kanji"]:
        parts = re.findall(r"(\d+(?:\.\d+)?)([千万億兆]*)", number["kanji"].replace(",", ""))
        scales = [_KANJI_SCALES.get(mark[:1], 1.0) for _, mark in parts]
        value = sum(float(digits) * each for (digits, _), each in zip(parts, scales, strict=True))
        return value, scales[-1] * 0.99
    if number["digits"]:
        decimals = len(number["digits"].partition(".")[2])
        step = scale / 10**decimals
        return float(number["digits"][:300].replace(",", "")) * scale, step * 0.99
    words = re.split("[- ]", number["words"])
    value = sum(20 + 10 * _TEN[w] if w in _TEN else (_COUNT | _RANK)[w] for w in words)
    return value * scale, scale * 0.99


def _bounded(quantity: Quantity, before: str, after: str) -> Quantity:
    kind, low, high = quantity
    middle = (low + high) / 2
    ranges = {
        "from": (middle, math.inf),
        "above": (math.nextafter(max(middle, high), math.inf), math.inf),
        "to": (-math.inf, middle),
        "below": (-math.inf, math.nextafter(min(middle, low), -math.inf)),
        "about": (low, high) if kind == "year" else (low * (1 - _ROUGHLY), high * (1 + _ROUGHLY)),
    }
    for bound, (leading, trailing) in _BOUNDS.items():
        if re.search(rf"(?<![a-z])({leading}) ?\$?$", before[-20:]) or re.match(
            rf"\w{{0,6}}?({trailing})", after
        ):
            return Quantity(kind, *ranges[bound])
    return quantity
