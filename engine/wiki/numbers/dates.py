"""The days that a date allows, from one day to a century."""

import re

from wikitrail.engine.wiki.numbers.figure import DATE, Values
from wikitrail.engine.wiki.numbers.numerals import RANK_WORDS, in_digits, value_of
from wikitrail.engine.wiki.numbers.units import Unit

YEAR_LENGTH = 12 * 31

_MONTHS = "January February March April May June July August September October November December"
_SHORT = [month[:3] for month in _MONTHS.split()]
_MONTH = rf"(?:{_MONTHS.replace(' ', '|')}|(?:{'|'.join(_SHORT)}|Sept)\.?)(?![a-z])"
_DAY = r"\d\d?(?:st|nd|rd|th)?(?!\d)"
_BEFORE_CHRIST = r" ?B\.?C(?:\.?E)?\b"
_ERA = rf"(?:{_BEFORE_CHRIST}| (?:AD|CE)\b)"
_JAPANESE_ERA = "(?:紀元前|明治|大正|昭和|平成|令和)"
_ASIDE = "[(〈][^)〉]{0,30}[)〉]"
# Shares of a decade or a century. People do not agree where they part, so they overlap.
_PARTS = {
    "early|初頭|初め|初期": (0.0, 0.45),
    "前半": (0.0, 0.5),
    "mid|半ば|中頃|中期": (0.25, 0.75),
    "後半": (0.5, 1.0),
    "late|末|後期": (0.55, 1.0),
}
_AFTER_A_YEAR = "(?:初頭|初め|初期|前半|半ば|中頃|中期|後半|末|後期)?"
DATE_PATTERN = (
    rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})(?:,? (?:\d{{1,4}}{_ERA}|\d{{3,4}}(?![\d,]\d)))?"
    rf"|{_MONTH},? (?:of )?\d{{4}}|(?<=in ){_MONTH}|\d{{4}}-\d\d-\d\d"
    r"|(?:(?:early|mid|late)[- ])?(?:\d{3}0'?s\b"
    rf"|(?:\d\d?(?:st|nd|rd|th)|{RANK_WORDS})[- ]century{_ERA}?)|\d{{1,4}}{_ERA}|AD \d{{1,4}}"
    rf"|(?:{_JAPANESE_ERA}?(?:\d{{1,4}}|元)年(?:{_ASIDE})?)?\d\d?月(?:\d\d?日)?"
    rf"|(?:{_JAPANESE_ERA}(?:\d{{1,4}}|元)年|\d{{3,4}}年(?![間前後])|\d{{3,4}}年(?=[前後]半))"
    rf"(?:代{_AFTER_A_YEAR})?|(?:紀元前)?\d\d?世紀{_AFTER_A_YEAR}"
)
_MONTH_NAME = re.compile(_MONTH)
_NUMERIC_MONTH = re.compile(r"(?:(\d+)[年-])?(\d+)(?:月|-)(\d+)?")
_DAY_OF_A_YEAR, _MONTH_OF_A_YEAR = Unit("day"), Unit("month")


def days_of(text: str) -> tuple[Values, ...]:
    """For what `DATE_PATTERN` matches, or a bare year. A day's month follows, and so on."""
    era = -1 if re.search(f"{_BEFORE_CHRIST}|紀元前", text) else 1
    plain = in_digits(re.sub(_ASIDE, "", text))
    if name := _MONTH_NAME.search(plain):
        numbers = [int(each) for each in re.findall(r"\d+", plain)]
        has_year = len(numbers) > 1 or re.search(r"\d{3}", plain)
        year = era * numbers.pop() if has_year else None
        return _in_a_month(year, _SHORT.index(name[0][:3]) + 1, sum(numbers))
    if parts := _NUMERIC_MONTH.search(plain) if "century" not in plain else None:
        year = era * int(parts[1]) if parts[1] else None
        return _in_a_month(year, int(parts[2]), int(parts[3] or 0))
    return _years(plain, era)


def _in_a_month(year: int | None, month: int, day: int) -> tuple[Values, ...]:
    first, last = (31 * (month - 1) + each for each in (day or 1, day or 31))
    days = [Values(_DAY_OF_A_YEAR, first, last)] * bool(day)
    if year is not None:
        days.insert(0, Values(DATE, YEAR_LENGTH * year + first, YEAR_LENGTH * year + last))
    return (*days, Values(_MONTH_OF_A_YEAR, month, month))


def _years(text: str, era: int) -> tuple[Values, ...]:
    written = re.search(rf"\d+|{RANK_WORDS}", text)
    if written is None:
        return ()
    number = round(value_of(written[0]))
    if re.search("century|世紀", text):
        first, count = min(era * 100 * number, era * 100 * (number - 1)), 101
    elif re.search(r"\d'?s|代", text):
        first, count = era * number, 100 if number % 100 == 0 and number < 1900 else 10
    else:
        first, count = era * number, 1
    start, end = next((part for words, part in _PARTS.items() if re.search(words, text)), (0, 1))
    low, high = (YEAR_LENGTH * (first + round(count * edge)) for edge in (start, end))
    return (Values(DATE, low + 1, high),)
