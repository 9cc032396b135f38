"""A number or a date as a model copies it from a page into a calculation."""

import calendar
import re
from fractions import Fraction
from typing import NamedTuple

from wikitrail.engine.wiki.numbers.numerals import in_digits

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<name>(?i:{'|'.join(_MONTHS)}))[a-z]*\.?"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?{_MONTH},? (?P<year>\d{{1,4}})\b",
        rf"\b{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{1,4}})\b",
        r"(?P<year>\d{1,4})年(?:\([^)]*\))?(?P<month>\d\d?)月(?P<day>\d\d?)日",
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        rf"\b{_MONTH},? (?P<year>\d{{3,4}})\b",
        r"(?P<year>\d{1,4})年(?:\([^)]*\))?(?P<month>\d\d?)月",
    )
]
_SCALES = {"thousand": 3, "million": 6, "billion": 9, "trillion": 12, "万": 4, "億": 8, "兆": 12}
_PART = re.compile(rf"(\d{{1,30}}(?:,\d{{3}})*(?:\.\d{{1,30}})?) ?({'|'.join(_SCALES)})?")
_NUMBER = re.compile(
    rf"(?<![A-Za-z\d])(?P<minus>(?<!\w)[-−])?(?P<parts>(?:[\d,.]+[万億兆](?=\d))*{_PART.pattern})"
)
_BEFORE_CHRIST = re.compile(r"\bB\.?C\.?(?:E\b|\b)|紀元前")
_YEAR = re.compile(r"AD \d{1,4}|\d{1,4}(?:年| AD| CE)")
_LIKE_A_YEAR = re.compile(r"1\d{3}|20\d\d")


class Operand(NamedTuple):
    """`value` is a date's year, negative before Christ. `day` is its month and day, if given."""

    text: str
    value: Fraction
    unit: str = ""
    is_time: bool = False
    day: tuple[int, ...] = ()

    @property
    def may_be_time(self) -> bool:
        """A bare 1500 may be a year or a count."""
        return self.is_time or bool(_LIKE_A_YEAR.fullmatch(in_digits(self.text).strip()))


def operand_of(text: str) -> Operand | None:
    """None unless the text holds just one number, or one real date."""
    plain = in_digits(text).strip()
    era = -1 if _BEFORE_CHRIST.search(plain) else 1
    if date := next(filter(None, (pattern.search(plain) for pattern in _DATES)), None):
        parts = date.groupdict()
        month = _MONTHS.index(date["name"].lower()) + 1 if "name" in parts else int(date["month"])
        year, day = int(date["year"]), int(parts.get("day", 1))
        is_real = year and 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]
        given = (month, day) if "day" in parts else (month,)
        return Operand(text, Fraction(era * year), "", True, given) if is_real else None
    numbers = list(_NUMBER.finditer(plain))
    if len(numbers) != 1:
        return None
    (number,) = numbers
    value = sum(
        Fraction(digits.replace(",", "")) * 10 ** _SCALES.get(scale, 0)
        for digits, scale in _PART.findall(number["parts"])
    )
    is_time = era < 0 or bool(_YEAR.fullmatch(plain))
    unit = "" if is_time else plain[number.end() :].strip()
    return Operand(text, Fraction(-value if number["minus"] else era * value), unit, is_time)
