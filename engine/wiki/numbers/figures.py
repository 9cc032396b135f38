"""Where a text's numbers and dates stand, so that one can be put in another's place."""

import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikitrail.engine.wiki.numbers.numerals import NUMERAL
from wikitrail.engine.wiki.numbers.quantities import (
    BOUNDS,
    DAYS,
    MONTHS,
    Quantity,
    bounded,
    quantities,
)
from wikitrail.engine.wiki.numbers.units import DURATION, UNIT_PATTERN, YEAR, Unit, unit_of

Relation = Literal["agrees", "differs", "open"]

COUNT = Unit("count")
_MONTH = f"(?:{MONTHS.replace(' ', '|')})"
_DAY = r"\d\d?(?:st|nd|rd|th)?(?!\d)"
_JAPANESE_YEAR = r"(?:紀元前|明治|大正|昭和|平成|令和)?(?:\d{1,4}|元)年"
_DATE = (
    rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}})?|{_MONTH},? (?:of )?\d{{4}}"
    rf"|(?<=in ){_MONTH}|\d{{4}}-\d\d-\d\d"
    rf"|(?:{_JAPANESE_YEAR}(?:[(（][^)）]{{0,30}}[)）])?)?\d\d?月(?:\d\d?日)?"
    r"|(?:紀元前|明治|大正|昭和|平成|令和)(?:\d{1,4}|元)(?:年|世紀)|\d{3,4}年(?![間前後])代?|\d\d?世紀"
)
_NUMBER = (
    r"(?:(?<![\w)%])[-−])?(?:(?:\d{1,30}(?:,\d{3})*(?:\.\d{1,30})?(?:[万億兆]|(?![\d万億兆])))+"
    rf"|{NUMERAL})(?:st|nd|rd|th|'?s)?(?: (?:thousand|million|billion|trillion))?(?![a-z]{{3}})"
)
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_TAKEN = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "nine": 9}
_FRACTION = rf"(?i:(?:(?:{'|'.join(_TAKEN)})[- ](?:{'|'.join(_PARTS)})s?)(?= of\b))"
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties")
_LEADING, _TRAILING = ("|".join(words[side] for words in BOUNDS.values()) for side in (0, 1))
_FIGURE = re.compile(
    rf"(?<![A-Za-z\d])(?:(?P<bound>(?i:{_LEADING})) ?(?:the (?=\d))?)?"
    rf"(?P<value>(?P<date>{_DATE})|(?P<fraction>{_FRACTION})"
    rf"|in (?:his|her|their) (?P<decade>{'|'.join(_DECADES)})"
    r"|(?P<sign>[$£€¥])?(?<![A-Za-z\d.])"
    rf"(?P<number>(?P<range>between {_NUMBER} and )?{_NUMBER})"
    rf"(?:(?P<era>(?:[- ]century)? BCE?\b|[- ]century)|[- ]?(?P<unit>{UNIT_PATTERN}))?)"
    rf"(?P<limit>[人個回件名]?(?:{_TRAILING}))?"
)
_AGE = re.compile(r"(?i)(?:\baged? (?:of )?|\bat |\bturn(?:ed|ing) |\blived to (?:be )?)$")
_STATED_AGE = re.compile(r"\b(?:was|is) (?:only |just |already )?$")
_AFTER_AN_AGE = re.compile(r" (?:when|at|in|on|by)\b|[.,;)]|$")
_OLDEST = 125
# After a name, as in "Apollo 11", a number counts nothing.
_NAMING = re.compile(r"(?:\b(?!(?:In|On|At|By|Of|The|All|Only|Its|Just|Age|Aged)\b)[A-Z]\w*)[ -]$")
_ROUGH_PERCENT = 2.5
_A_LITTLE_MORE = 1.05
_LEAST_SLACK, _MOST_SLACK = 0.01, 0.05


class Figure(NamedTuple):
    """`text` stands at `start`, with its bound and its unit. `value` is its words less the bound.

    The first of `allowed` is all that it says. The others follow from it, as a date's month does.
    """

    start: int
    text: str
    value: str
    unit: Unit
    allowed: tuple[Quantity, ...]
    is_name: bool = False
    is_age: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_bounded(self) -> bool:
        return self.text != self.value or self.value.startswith("between")

    @property
    def is_time(self) -> bool:
        return self.allowed[0].kind == "date"

    def relation_to(self, claimed: "Figure") -> Relation | None:
        """What this, in evidence, makes of a claim's figure. None if they do not compare."""
        due = claimed.allowed[0]
        shown = next((each for each in self.allowed if each.kind == due.kind), None)
        if shown is None or self.is_name or claimed.is_name:
            return None
        shown = _exact(shown) if due.is_vague else shown
        low, high = (self.unit.to(claimed.unit, edge) for edge in (shown.low, shown.high))
        slack = _slack(claimed) if self.unit != claimed.unit else 0.0
        least, most = due.low - slack, due.high + slack
        # "Over 500" is a way to say 500, or a little more.
        is_over = high == math.inf and not self.is_time
        if is_over and least <= low <= most / (_A_LITTLE_MORE if due.is_vague else 1):
            return "agrees"
        if high < least or most < low:
            return "differs"
        if shown.is_vague:
            return "agrees" if least <= low and high <= most else "open"
        return "agrees"

    def converted(self, claimed: "Figure") -> str | None:
        """The sum by which it was compared with a figure in another unit."""
        if self.unit == claimed.unit or not (match := _FIGURE.search(claimed.value)):
            return None
        point = next(figures(self.value), self).allowed[0]
        value = self.unit.to(claimed.unit, (point.low + point.high) / 2)
        written = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
        return f"{self.value} = {written} {match['unit'] or ''}".strip()


def figures(text: str) -> Iterator[Figure]:
    for match in _FIGURE.finditer(text):
        before, after = text[max(match.start() - 30, 0) : match.start()], text[match.end() :][:20]
        unit, points = _in_words(match) or _in_numbers(match, before, after)
        if not points:
            continue
        is_small = points[0].kind == "count" and not match["sign"] and points[0].low < _OLDEST
        is_bare_age = is_small and _is_age(before, after)
        if is_bare_age:
            unit, points = Unit(DURATION, YEAR), [points[0]._replace(kind=DURATION)]
        bound = (match["bound"] or "").lower()
        whole = bounded(points[0], bound, match["limit"] or "")
        if whole.is_vague:  # 7.9 is less than 8, though it rounds to that.
            whole = bounded(_exact(points[0]), bound, match["limit"] or "")
        is_counting = unit != COUNT or points[0].kind != "count" or bound or match["sign"]
        is_name = not is_counting and bool(_NAMING.search(before) or after.startswith("号"))
        is_old = after.startswith((" old", "-old", " of age")) or match["unit"] == "歳"
        is_old |= bool(match["decade"])
        allowed = (whole, *(bounded(each, bound, "") for each in points[1:]))
        yield Figure(
            match.start(), match[0], match["value"], unit, allowed, is_name, is_bare_age or is_old
        )


def _exact(quantity: Quantity) -> Quantity:
    middle = float(f"{(quantity.low + quantity.high) / 2:.12g}")
    return quantity if quantity.is_vague else quantity._replace(low=middle, high=middle)


def _is_age(before: str, after: str) -> bool:
    is_led = _AGE.search(before) or _STATED_AGE.search(before)
    return bool(is_led and _AFTER_AN_AGE.match(after))


def _in_words(match: re.Match[str]) -> tuple[Unit, list[Quantity]] | None:
    if match["decade"]:
        age = 20 + 10 * _DECADES.index(match["decade"])
        return Unit(DURATION, YEAR), [Quantity(DURATION, age - 0.5, age + 9.49, is_vague=True)]
    if match["fraction"]:
        taken, part = re.split("[- ]", match["fraction"].lower().removesuffix("s"))
        percent = 100 * _TAKEN[taken] / _PARTS[part]
        share = Quantity("share", percent - _ROUGH_PERCENT, percent + _ROUGH_PERCENT)
        return Unit("share"), [share]
    return None


def _in_numbers(match: re.Match[str], before: str, after: str) -> tuple[Unit, list[Quantity]]:
    unit = unit_of(match["unit"] or "") or COUNT
    return unit, _points(match, unit, before, after)


def _points(match: re.Match[str], unit: Unit, before: str, after: str) -> list[Quantity]:
    """The words around a number tell a year from a count, and "the first" from "first"."""
    if unit != COUNT:
        # Any unit makes it no year. A numeral in kanji is known by one of its own script.
        metres = " m" if match["number"].isascii() else "メートル"
        measured = quantities(f"{match['number']}{metres}")
        return [each._replace(kind=unit.measures) for each in measured][:1]
    lead = re.search(r"(?:[Ii]n|[Ss]ince|[Uu]ntil|AD) $", before)
    noun = re.match(r" [a-z]+|[一-龥]|", after)
    said = f"{'in ' if lead else 'the '}{match['value']}{noun[0] if noun else ''}"
    found = {each.kind: each for each in quantities(said, is_evidence=bool(match["date"]))}
    if (year := found.pop("year", None)) and not match["sign"]:
        first, last = (year.low * 12 + 1) * DAYS + 1, (year.high * 12 + 13) * DAYS
        found.setdefault("date", Quantity("date", first, last, is_vague=True))
    if dated := [found[kind] for kind in ("date", "day", "month") if kind in found]:
        return dated if match["date"] or year else [dated[0]._replace(kind="count")]
    counted = [*found.values(), *filter(None, [year])][:1]
    return [each._replace(kind="rank" if each.kind == "rank" else "count") for each in counted]


def _slack(claimed: Figure) -> float:
    """Who converts a value also rounds it: 480 km is 300 miles."""
    due = claimed.allowed[0]
    if due.is_vague:
        return 0.0
    value = abs(due.low + due.high) / 2
    whole = str(round(value))
    step: float = 10 ** (len(whole) - len(whole.rstrip("0")))
    return min(max(_LEAST_SLACK * value, (step - 1) / 2), _MOST_SLACK * value)
