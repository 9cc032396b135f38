"""Templates that show numbers, coordinates and tables of climate."""

import re

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, FIELD, LABEL_END
from wikitrail.index.wikitext.tags import superscript

_NUMBER = re.compile(r"[-+−]?[0-9.][0-9.,/+eE-]*")
_PLAIN_NUMBER = re.compile(r"([-−]?)(0|[1-9][0-9]{0,20})(?:\.([0-9]+))?")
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


def named_units(call: Call, _: Language) -> str:
    """As in `{{duration|m=5|s=11}}`."""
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
    return grouped(call.arguments.get("1", ""), language)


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


def monthly(call: Call, language: Language) -> str:
    """A climate table, whose arguments are named like `Jan high C`: a field for each measure."""
    labels = language.template_labels["weather box"]
    measures: dict[str, list[str]] = {}
    for key, amount in call.named().items():
        period, _space, measure = key.partition(" ")
        if period in _PERIODS and _NUMBER.fullmatch(amount):
            name, period = labels.get(measure.lower(), measure), labels.get(period.lower(), period)
            measures.setdefault(name, []).append(f"{period} {amount}")
    lines = (f"\n{FIELD}{name}{LABEL_END}{BREAK.join(row)}\n" for name, row in measures.items())
    return "".join(lines)


def grouped(amount: str, language: Language) -> str:
    """A number as programs write it, with the language's own separators."""
    if not (found := _PLAIN_NUMBER.fullmatch(amount)):
        return amount
    whole = f"{int(found[2]):,}".replace(",", language.thousands)
    return found[1] + whole + (language.decimal + found[3] if found[3] else "")
