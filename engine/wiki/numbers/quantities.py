"""The numbers and dates of a text, each as the range of values that it allows."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from wikitrail.engine.wiki.numbers.numerals import in_digits, with_whole_years

_MONTHS = "January February March April May June July August September October November December"
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_KANJI_SCALES = {"万": 1e4, "億": 1e8, "兆": 1e12}
_UNITS = {
    "m": "metre meter メートル",
    "km": "kilometre kilometer キロメートル キロ",
    "cm": "centimetre centimeter センチメートル センチ",
    "mm": "millimetre millimeter ミリメートル ミリ",
    "ft": "foot feet",
    "inch": "inche",
    "mi": "mile",
    "kg": "kilogram キログラム",
    "lb": "pound",
    "%": "percent パーセント",
    "‰": "permille パーミル",
    "°c": "celsiu",
    "°f": "fahrenheit",
}
_UNIT = {word: unit for unit, words in _UNITS.items() for word in (unit, *words.split())}
_NO_UNIT = re.compile("in|on|at|of|and|or|to|by|for|from|with|per|the|an?|as|is|was|")
_DATE_KINDS = ("year", "date", "month", "day")

_DATE = re.compile(
    rf"\b(?:(?P<before>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<name>{_MONTHS.replace(' ', '|')})"
    r"(?: (?P<after>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(?P<year>\d{4}))?(?![a-z])"
    r"|(?:(?P<y>\d{3,4})(?:年(?:\([^)]{0,30}\))?|-(?=\d\d-\d\d)))?(?P<m>\d\d?)"
    r"(?:月|(?<=\d{4}-\d\d)-)(?:(?P<d>\d\d?)(?:日|(?<=-\d\d)))?"
)
_NUMBER = re.compile(
    r"(?<![a-z\d.])(?P<minus>(?<![\w)%])[-−](?=\d))?"
    r"(?P<digits>\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?)(?P<kanji>[万億兆](?:[\d,]{1,5}万)?\d{0,4})?"
    rf"(?P<ending>(?:st|nd|rd|th|'?s)\b)?(?: (?P<scale>{'|'.join(_SCALES)})\b)?"
    r"(?=[- ]?(?P<square>square |sq |平方)?"
    r"(?:degrees )?(?P<unit>[%‰]|° ?[cf]|[a-z]+2?|[ァ-ヴー]+|[一-龥]|))"
)
_RATES = {
    "percent": re.compile(r"\bper cent\b"),
    "permille": re.compile(r"\bper (?:mille|1,?000|thousand)\b(?![,.]?\d)"),
}
_SPAN = re.compile(r"\s?(?:–|-|to|until|から|〜|~)\s?|年から")
# The words that stand before a number in English, and after it in Japanese.
_BOUNDS = {
    "from": ("at least|not? (less|fewer) than", "以上|以降"),
    "to": ("at most|up to|not? more than", "以下|以前"),
    "above": ("more than|over|above|exceeds?|exceeding|greater than|after", "を超|より後"),
    "below": ("less than|fewer than|under|below|before|prior to", "未満|より前"),
    "about": ("about|around|approximately|roughly|nearly|almost|some|約|およそ", "ほど|前後"),
}
_ROUGHLY = 0.1
_SMALLEST_ROUNDED = 10_000
_YEARS = range(1000, 2101)
_DAYS = 31


class Quantity(NamedTuple):
    """Only those of one `kind` compare, such as years or km.

    One that `is_vague` lies somewhere in its range; any other has been rounded to it.
    """

    kind: str
    low: float
    high: float
    is_vague: bool = False

    @property
    def has_known_unit(self) -> bool:
        return self.kind.removesuffix("2") in (*_UNITS, *_DATE_KINDS, "rank")

    def overlaps(self, other: "Quantity") -> bool:
        return self.kind == other.kind and self.low <= other.high and other.low <= self.high


def quantities(text: str, *, is_evidence: bool = False) -> Iterator[Quantity]:
    """Evidence also gives what it implies: the ends of a range, and the parts of a date."""
    text = with_whole_years(in_digits(text))
    for unit, rate in _RATES.items():
        text = rate.sub(unit, text)
    for date in _DATE.finditer(text):
        yield from _date(date, is_evidence)
    text = _DATE.sub(lambda date: " " * len(date[0]), text).lower()
    numbers = list(_NUMBER.finditer(text))
    while numbers:
        number = numbers.pop(0)
        point, before = _point(number), text[max(number.start() - 20, 0) : number.start()]
        joint = text[number.end() : numbers[0].start()] if numbers else ""
        is_between = joint == " and " and before.endswith("between ")
        if is_between or _SPAN.fullmatch(joint):
            point, end = _point(_scaled_as(number, numbers[0])), _point(numbers.pop(0))
            ends = [point._replace(kind=end.kind), end]
            span = Quantity(end.kind, point.low, end.high, is_vague=True)
            yield from [span, *ends] if is_evidence else [span] if is_between else ends
        else:
            bounded = _bounded(point, before, text[number.end() : number.end() + 12])
            # "Over 500" is a way to say 500, but "after 1850" and "under 500" rule the value out.
            is_over = bounded.high == math.inf and point.kind != "year"
            implies = is_evidence and (is_over or bounded.overlaps(point))
            yield from dict.fromkeys([bounded, point] if implies else [bounded])


def _scaled_as(start: re.Match[str], end: re.Match[str]) -> re.Match[str]:
    """In "2 to 3 million" the scale is both numbers'; in "900 to 3 million" it is not."""
    scale = f" {end['scale']}" if end["scale"] else (end["kanji"] or "")[:1]
    low, high = (float(number["digits"].replace(",", "")) for number in (start, end))
    is_shared = scale and not (start["scale"] or start["kanji"]) and low < high
    return (is_shared and _NUMBER.match(start[0] + scale)) or start


def _date(date: re.Match[str], is_evidence: bool) -> Iterator[Quantity]:
    day, year = int(date["before"] or date["after"] or date["d"] or 0), date["year"] or date["y"]
    if date["name"] and not (day or year or date.string.endswith("in ", 0, date.start())):
        return  # May and August are names too.
    month = _MONTHS.split().index(date["name"]) + 1 if date["name"] else int(date["m"])
    if year:
        start = (int(year) * 12 + month) * _DAYS
        yield Quantity("year", int(year), int(year))
        yield Quantity("date", start + (day or 1), start + (day or _DAYS), is_vague=not day)
    if is_evidence or not year:
        yield Quantity("month", month, month)
        yield from [Quantity("day", month * _DAYS + day, month * _DAYS + day)] * bool(day)


def _point(number: re.Match[str]) -> Quantity:
    value, step = _value(number)
    unit, ending, text = number["unit"].replace(" ", ""), number["ending"] or "", number.string
    era = -1 if re.match(r"( century)? bce?\b", text[number.end() :]) else 1
    era = -1 if text.endswith("紀元前", 0, number.start()) else era
    is_rank = ending not in ("", "s", "'s")
    if (is_rank and unit.startswith("centur")) or text.startswith("世紀", number.end()):
        low, high = sorted((era * 100 * (value - 1), era * 100 * value))
        return Quantity("year", low, high, is_vague=True)
    if is_rank:
        return Quantity("rank", value, value)
    if _is_year(number, value, unit) or era < 0:
        is_decade = ending or text.startswith("年代", number.end())
        years = (99 if ending and value % 100 == 0 and value < 2000 else 9) if is_decade else 0
        return Quantity("year", era * value, era * value + years, is_vague=bool(years))
    word = unit.removesuffix("2").removesuffix("s")
    kind = "number" if _NO_UNIT.fullmatch(unit) else _UNIT.get(word, word)
    is_area = number["square"] or unit.endswith("2")
    return Quantity(kind + "2" * bool(is_area), value - step / 2, value + step / 2)


def _is_year(number: re.Match[str], value: float, unit: str) -> bool:
    if not number[0].rstrip("'s").isdecimal() or unit.removesuffix("s") in _UNIT:
        return False
    text = number.string
    is_dated = text.endswith(("in ", "since ", "until "), 0, number.start())
    if unit in ("ad", "ce") or text.endswith(" ad ", 0, number.start()):
        return True
    if unit == "年":
        return value >= 100 and not text.startswith(("年間", "年前", "年後"), number.end())
    counts_things = re.fullmatch(r"\w+s|people|[^ -~]+", unit) and not _NO_UNIT.fullmatch(unit)
    return (value in _YEARS and (is_dated or not counts_things)) or (
        is_dated and 100 <= value < 1000 and not counts_things
    )


def _value(number: re.Match[str]) -> tuple[float, float]:
    """With the step to which it may be rounded: 1.6 million is anything near that."""
    written = (number["digits"] + (number["kanji"] or "")).replace(",", "")
    parts = re.findall(r"([\d.]+)([万億兆]?)", written)
    scales = [_KANJI_SCALES.get(mark, 1) * _SCALES.get(number["scale"], 1) for _, mark in parts]
    value = sum(float(digits) * scale for (digits, _), scale in zip(parts, scales, strict=True))
    last = parts[-1][0]
    step = scales[-1] / 10 ** len(last.partition(".")[2])
    if value >= _SMALLEST_ROUNDED and "." not in last:
        step *= 10 ** max(min(len(last) - len(last.rstrip("0")), len(last) - 2), 0)
    return -value if number["minus"] else value, step * 0.99


def _bounded(point: Quantity, before: str, after: str) -> Quantity:
    kind, low, high, _ = point
    slack = 0 if kind == "year" else _ROUGHLY * abs(high)
    ranges = {
        "from": (low, math.inf),
        "to": (-math.inf, high),
        "above": (math.nextafter(high, math.inf), math.inf),
        "below": (-math.inf, math.nextafter(low, -math.inf)),
        "about": (low - slack, high + slack),
    }
    for bound, (leading, trailing) in _BOUNDS.items():
        is_led = re.search(rf"(?<![a-z])({leading}) ?\$?$", before)
        if is_led or re.match(rf"\w{{0,6}}?({trailing})", after):
            return Quantity(kind, *ranges[bound], is_vague=bound != "about")
    return point
