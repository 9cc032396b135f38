"""Templates that show dates, measurements, numbers and coordinates."""

import re

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, FIELD, HOLE, LABEL_END
from wikitrail.index.wikitext.tags import superscript

_ISO_DATE = re.compile(r"([0-9]{4})-([0-9]{1,2})(?:-([0-9]{1,2}))?")
_DATE_KEYS = (("1", "year"), ("2", "month"), ("3", "day"))
_INTEGER = re.compile(r"[0-9]{1,4}")
_NUMBER = re.compile(r"[-+−]?[0-9.][0-9.,/+eE-]*")
_PLAIN_NUMBER = re.compile(r"([-−]?)([1-9][0-9]{3,20})(\.[0-9]+)?")
_SCALED_UNIT = re.compile(r"(e3|e6|e9|e12)(.+)")
_DEGREES = re.compile(r"[-+−]?[0-9.]+")
_PERIODS = (
    "Jan",
    "Feb",
    "Mar",
    "Apr",
    "May",
    "Jun",
    "Jul",
    "Aug",
    "Sep",
    "Oct",
    "Nov",
    "Dec",
    "year",
)
_RANGE_WORDS = {
    **dict.fromkeys(("-", "–", "to(-)"), "–"),
    **dict.fromkeys(("x", "×", "xx", "*"), " × "),
    **dict.fromkeys(("+/-", "±"), " ± "),
    **{word: f" {word} " for word in ("to", "and", "or", "by", "+")},
    "and(-)": " and ",
    ",": ", ",
}


def date(call: Call, language: Language) -> str:
    """Year, month and day come first; any later numbers only serve to work out an age."""
    return _date(
        [call.arguments.get(n) or call.arguments.get(k, "") for n, k in _DATE_KEYS], language
    )


def death_date(call: Call, language: Language) -> str:
    """The later of two dates, since some wikis put the birth first and some the death."""
    first, second = ([call.arguments.get(key, "") for key in keys] for keys in ("123", "456"))
    if all(_INTEGER.fullmatch(year) for year in (first[0], second[0])):
        return _date(max(first, second, key=_in_order), language)
    return date(call, language)


def _in_order(parts: list[str]) -> list[str]:
    return [part.zfill(4) for part in parts]


def _date(parts: list[str], language: Language) -> str:
    if iso := _ISO_DATE.fullmatch(parts[0]):
        parts = list(iso.groups(""))
    year, month, day = parts
    if not _INTEGER.fullmatch(year):
        return year
    if int(year) <= 31 and len(day) == 4:  # the day came first
        year, day = day, year
    names = [name[:3].lower() for name in language.months]
    if month[:3].lower() in names and not month[0].isdigit():
        month = str(names.index(month[:3].lower()) + 1)
    number = int(month) if _INTEGER.fullmatch(month) else 0
    if not 1 <= number <= 12:
        return language.dates["year"].format(year=year)
    day_number = int(day) if _INTEGER.fullmatch(day) else 0
    return language.dates["full" if 1 <= day_number <= 31 else "month"].format(
        year=year,
        month=number,
        day=day_number,
        month_name=language.months[number - 1] if language.months else number,
    )


def as_of(call: Call, language: Language) -> str:
    arguments = call.arguments
    if arguments.get("alt"):
        return arguments["alt"]
    when = " ".join(filter(None, (arguments.get("pre"), date(call, language))))
    if not arguments.get("bare"):
        when = language.dates["since" if arguments.get("since") else "as_of"].format(date=when)
    if arguments.get("lc"):
        when = when[:1].lower() + when[1:]
    return when + arguments.get("post", "")


def measurement(call: Call, language: Language) -> str:
    """The amount and unit as written, such as `5 ft 11 in`. Nothing is converted."""
    words = call.unnamed()
    if not words or HOLE in words[0]:
        return HOLE
    shown = _grouped(words[0], language)
    at = 1
    while at + 1 < len(words) and words[at] in _RANGE_WORDS:
        shown += _RANGE_WORDS[words[at]] + _grouped(words[at + 1], language)
        at += 2
    parts = [shown, *(_unit(word, language) for word in words[at : at + 1])]
    # A lone number at the end is a precision, not a second amount.
    while at + 2 < len(words) and _NUMBER.fullmatch(words[at + 1]) and words[at + 2].isalpha():
        parts += (words[at + 1], _unit(words[at + 2], language))
        at += 2
    return " ".join(parts)


def named_units(call: Call, _: Language) -> str:
    """As in `{{height|ft=5|in=11}}`."""
    amounts = [(amount, unit) for unit, amount in call.named().items() if len(unit) <= 3]
    return " ".join(f"{amount} {unit}" for amount, unit in amounts if _NUMBER.fullmatch(amount))


def value(call: Call, _: Language) -> str:
    """A number with its uncertainty, power of ten and unit."""
    words, named = call.unnamed(), call.named()
    shown = "".join(words[:1])
    if len(words) == 2:
        shown += words[1] if words[1].startswith("(") else f" ± {words[1]}"
    elif len(words) > 2:
        shown += " " + " ".join(words[1:])
    if "e" in named:
        shown += ("×10" if shown else "10") + superscript(named["e"])
    if unit := named.get("u") or named.get("ul"):
        shown += " " + unit
    if per := named.get("up") or named.get("upl"):
        shown += "/" + per
    return named.get("p", "") + shown + named.get("s", "")


def number(call: Call, language: Language) -> str:
    return _grouped(call.arguments.get("1", ""), language)


def fraction(call: Call, _: Language) -> str:
    *others, denominator = call.unnamed()[:3] or [""]
    return f"{' '.join(others) or 1}/{denominator}"


def coordinates(call: Call, _: Language) -> str:
    shown = []
    amounts: list[str] = []
    for word in call.unnamed():
        if _DEGREES.fullmatch(word):
            amounts.append(word)
        elif word in ("N", "S", "E", "W"):
            shown.append("".join(map("".join, zip(amounts, "°′″", strict=False))) + word)
            amounts = []
    if not shown and len(amounts) >= 2:
        for amount, sides in zip(amounts, ("NS", "EW"), strict=False):
            shown.append(f"{amount.lstrip('+-−')}°{sides[amount[0] in '-−']}")
    return "" if call.arguments.get("display") in ("title", "t") else " ".join(shown)


def monthly(call: Call, _: Language) -> str:
    """A climate table, whose arguments are named like `Jan high C`: a field for each measure."""
    measures: dict[str, list[str]] = {}
    for key, amount in call.named().items():
        period, _space, measure = key.partition(" ")
        if period in _PERIODS and _NUMBER.fullmatch(amount):
            measures.setdefault(measure, []).append(f"{period} {amount}")
    lines = (f"\n{FIELD}{name}{LABEL_END}{BREAK.join(row)}\n" for name, row in measures.items())
    return "".join(lines)


def _grouped(amount: str, language: Language) -> str:
    if not language.thousands or not (found := _PLAIN_NUMBER.fullmatch(amount)):
        return amount
    return found[1] + f"{int(found[2]):,}".replace(",", language.thousands) + (found[3] or "")


def _unit(code: str, language: Language) -> str:
    parts = scaled.groups() if (scaled := _SCALED_UNIT.fullmatch(code)) else (code,)
    return " ".join(language.units.get(part, part) for part in parts)
