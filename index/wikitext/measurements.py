"""Shows `{{convert}}` and its kin: the measurement as written, then in other units."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import floor, log10
from typing import NamedTuple

from wikitrail.index.text import units
from wikitrail.index.text.units import Unit, find_unit
from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.figures import grouped
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import HOLE

_DECIMAL = re.compile(
    r"([-−+]?)(?=\.?[0-9])([0-9]{1,3}(?:,[0-9]{3}){1,6}|[0-9]{0,20})(\.[0-9]{0,20})?"
    r"(?:[eE]([-+]?[0-9]{1,2}))?"
)
_FRACTION = re.compile(
    r"([-−]?)(?:([0-9]{1,9})(?:\+|(?<=[0-9])-))?([0-9]{1,4})//?([1-9][0-9]{0,3})"
)
_RANGE_IN_ONE = re.compile(r"([-−]?[0-9.,]++) ?(-|–|to|and|or|by|x|×) ?([-−]?[0-9.,]++)")
_MULTIPLE = re.compile(r"\Ae(?:3|6|9|12|15)(?=[^0-9])")
_PLACES = re.compile(r"-?1?[0-9]")
_FIGURES = re.compile(r"[1-9]|1[0-4]")
_MARGIN = " ± "
_RANGE_WORDS = {
    **dict.fromkeys(("-", "–", "to(-)", "to-"), "–"),
    **dict.fromkeys(("x", "×", "xx", "*"), " × "),
    **dict.fromkeys(("+/-", "±", "+-"), _MARGIN),
    **{word: f" {word} " for word in ("to", "and", "or", "by", "+", "to about")},
    **dict.fromkeys(("and(-)", "&"), " and "),
    **{word: f"{word} " for word in (",", ", and", ", or")},
}
# Targets that are written in two units, and how many of the smaller make the larger.
_IN_TWO_PARTS = {"ftin": ("ft", "in", 12), "stlb": ("st", "lb", 14), "lboz": ("lb", "oz", 16)}
_SMALLER_PARTS = {
    "mi": ("furlong", "chain", "yd", "ft"),
    "yd": ("ft",),
    "ft": ("in",),
    "st": ("lb",),
    "lb": ("oz",),
}
_TALLEST_IN_INCHES = 3  # metres
_NUMBER_ONLY = ("number", "output number only")
_LAYOUTS = {
    "or": "{} or {}",
    "comma": "{}, {}",
    "sqbr": "{} [{}]",
    **dict.fromkeys(("semicolon", "br"), "{}; {}"),
    **dict.fromkeys(("table", "tablecen"), "{} || {}"),
    **dict.fromkeys(("out", "output only", *_NUMBER_ONLY), "{1}"),
}
_LONGEST_PLAIN_NUMBER = 15


class _Amount(NamedTuple):
    shown: str
    value: float | None  # None if it is not plainly a number
    places: float = 0


class _Measurement(NamedTuple):
    amounts: list[_Amount]
    joints: list[str]  # what stands before each amount
    unit: Unit | None
    shown: str
    is_in_parts: bool = False


def measurement(call: Call, language: Language) -> str:
    """Whatever is not understood stays as written, with no conversion."""
    words, options = call.unnamed(), call.named()
    if not words or any(HOLE in word for word in words[:3]):
        return HOLE
    given, rest = _read(words, options, language)
    layout = options.get("disp", "")
    after = rest.pop() if options.get("adj") == "mid" and rest else ""
    if after and (_PLACES.fullmatch(after) or find_unit(after)):
        rest, after = [*rest, after], ""
    if _is_bare(options) and given.unit and not given.is_in_parts:
        numbers = _joined([amount.shown for amount in given.amounts], given.joints)
        given = given._replace(shown=numbers)
    shown = [given.shown, *_conversions(given, rest, options, language)]
    if len(shown) > 1 and options.get("order") == "out":
        del shown[0]
    elif len(shown) > 1 and "flip" in (layout, options.get("order")):
        shown[:2] = shown[1], shown[0]
    first = shown[0] + (after if after[:1] in "-" else f" {after}")
    if len(shown) == 1 and layout in _NUMBER_ONLY:
        return HOLE
    if len(shown) == 1:
        return first + (" ||" if layout.startswith("table") else "")
    others = {"or": " or ", "table": " || ", "tablecen": " || "}.get(layout, "; ").join(shown[1:])
    return _LAYOUTS.get(layout, "{} ({})").format(first, others)


def named_measurement(call: Call, language: Language) -> str:
    """As in `{{height|ft=5|in=11}}`."""
    named = call.named()
    codes = [code for code in ("m", "cm", "ft", "in", "kg", "st", "lb") if code in named]
    words = [word for code in codes for word in (named[code], code)]
    if codes == ["cm"]:
        words.append("ftin")
    arguments = {str(number): word for number, word in enumerate(words, 1)}
    return measurement(call._replace(arguments=arguments), language) if words else ""


def _is_bare(options: dict[str, str]) -> bool:
    """Whether the page gives the units itself. A table's header may even say "thousands of"."""
    layout = options.get("disp", "")
    return layout in _NUMBER_ONLY or (layout.startswith("table") and "abbr" not in options)


def _read(
    words: list[str], options: dict[str, str], language: Language
) -> tuple[_Measurement, list[str]]:
    """The measurement that the arguments start with, and the arguments after it."""
    if found := _RANGE_IN_ONE.fullmatch(words[0]):
        words = [*found.groups(), *words[1:]]
    amounts, joints = [_amount(words[0], language)], [""]
    at = 1
    while at + 1 < len(words) and words[at] in _RANGE_WORDS:
        joints.append(_RANGE_WORDS[words[at]])
        amounts.append(_amount(words[at + 1], language))
        at += 2
    code, *rest = words[at:] or [""]
    unit = find_unit(code)
    shown = _joined([amount.shown for amount in amounts], joints)
    if options.get("adj") == "pre" and rest and not _PLACES.fullmatch(rest[-1]):
        shown += "" if find_unit(rest[-1]) else " " + rest.pop()
    symbol = _symbol(unit, shown, language) if unit else _unknown_symbol(code, language)
    shown = f"{shown} {symbol}".strip()
    given = _Measurement(amounts, joints, unit, shown)
    # A lone number at the end is a precision, not a second amount.
    while len(rest) > 1 and _goes_on(given.unit, rest[0], rest[1]):
        given, rest = _with_part(given, rest[0], rest[1], language), rest[2:]
    return given, rest


def _goes_on(unit: Unit | None, amount: str, code: str) -> bool:
    """`|2|ft|6|in` has a second part, but in `|2|mi|0|km` a precision precedes the target."""
    if not amount[0].isdigit() or not code.isalpha():
        return False
    smaller = find_unit(code)
    if unit and smaller and smaller.code in _SMALLER_PARTS.get(unit.code, ()):
        return True
    return not _PLACES.fullmatch(amount)


def _with_part(given: _Measurement, amount: str, code: str, language: Language) -> _Measurement:
    """Add the inches to the feet. The sum is in the smaller unit."""
    part, smaller = _amount(amount, language), find_unit(code)
    symbol = _symbol(smaller, part.shown, language) if smaller else code
    shown = f"{given.shown} {part.shown} {symbol}"
    whole, unit = given.amounts[0].value, given.unit
    if whole is None or part.value is None or min(whole, part.value) < 0 or len(given.amounts) > 1:
        return given._replace(unit=None, shown=shown)
    if not unit or not smaller or unit.quantity != smaller.quantity:
        return given._replace(unit=None, shown=shown)
    total = round(units.convert(whole, unit, smaller) + part.value, 9)
    unit = smaller._replace(usual_targets=unit.usual_targets)
    return _Measurement([_Amount("", total, max(part.places, 0))], [""], unit, shown, True)


def _amount(written: str, language: Language) -> _Amount:
    if found := _FRACTION.fullmatch(written):
        sign, whole, over, under = found.groups("")
        value = int(whole or 0) + int(over) / int(under)
        shown = ("−" if sign else "") + f"{whole} {over}/{under}".lstrip()
        return _Amount(shown, -value if sign else value, max(log10(int(under)), 1))
    found = _DECIMAL.fullmatch(written)
    if not found or ("," in written and language.thousands != ","):
        return _Amount(written, None)
    sign, whole, decimals, exponent = found.groups("")
    digits = whole.replace(",", "")
    places = len(decimals) - 1 if decimals else len(digits.rstrip("0") or "0") - len(digits)
    value = float(f"{sign.replace('−', '-')}{digits}{decimals}e{exponent or 0}")
    shown = sign.replace("-", "−") + grouped(digits + decimals.rstrip("."), language)
    if exponent:
        shown += f"×10^{int(exponent)}"
    return _Amount(shown, value, places - int(exponent or 0))


def _target_codes(given: _Measurement, rest: list[str]) -> Sequence[str]:
    if named := [word for word in rest[:2] if not _PLACES.fullmatch(word)]:
        return [named[0]] if find_unit(named[0]) else named[0].replace("+", " ").split()
    if not given.unit:
        return ()
    if given.unit.power > 6:  # or the result would be a long row of zeros
        return [f"e{given.unit.power - 3}{code}" for code in given.unit.usual_targets]
    is_low = all(0 < (amount.value or 0) < _TALLEST_IN_INCHES for amount in given.amounts)
    is_height = is_low and given.unit.code == "m" and not given.unit.power
    return ("ftin",) if is_height else given.unit.usual_targets


def _conversions(
    given: _Measurement, rest: list[str], options: dict[str, str], language: Language
) -> list[str]:
    values = [amount.value for amount in given.amounts if amount.value is not None]
    if not given.unit or len(values) < len(given.amounts):
        return []
    stated = next((int(word) for word in rest[:3] if _PLACES.fullmatch(word)), None)
    conversions = []
    for code in _target_codes(given, rest)[:5]:
        parts = _IN_TWO_PARTS.get(code)
        if not (target := find_unit(parts[1] if parts else code)):
            continue
        try:
            results = _results(given, given.unit, values, target, stated, options, bool(parts))
        except ValueError:
            continue
        if parts:
            texts = [_in_two_parts(result, *parts, language) for result in results]
            conversions.append(_joined(texts, given.joints))
        else:
            text = _joined([_number(result, language) for result in results], given.joints)
            symbol = "" if _is_bare(options) else " " + _symbol(target, text, language)
            conversions.append(text + symbol)
    return conversions


def _results(
    given: _Measurement,
    source: Unit,
    values: list[float],
    target: Unit,
    stated: int | None,
    options: dict[str, str],
    keeps_units: bool,
) -> list[Decimal]:
    exact, fitting = [], []
    for amount, value, joint in zip(given.amounts, values, given.joints, strict=True):
        pair = source, target
        if joint == _MARGIN:
            if source.is_inverse != target.is_inverse:
                raise ValueError("a margin has no inverse")
            pair = units.as_difference(source), units.as_difference(target)
        exact.append(result := units.convert(value, *pair))
        if given.is_in_parts and source.code == "in":  # a height is given to the centimetre
            to_centimetres = floor(amount.places + log10(2 * target.size) + 2)
            fitting.append(max(to_centimetres, units.places_for(result, 2)))
        else:
            fitting.append(units.fitting_places(value, amount.places, *pair))
    step = options.get("round", "")
    if stated is not None:
        places = [stated] * len(exact)
    elif _FIGURES.fullmatch(options.get("sigfig", "")):
        places = [units.places_for(result, int(options["sigfig"])) for result in exact]
    elif step in ("0.5", "5", "10", "25", "50"):
        steps = (units.rounded(result / float(step), 0) for result in exact)
        return [(count * Decimal(step)).normalize() for count in steps]
    else:
        places = fitting if step == "each" else [max(fitting)] * len(exact)
    if keeps_units:
        places = [max(count, 0) for count in places]
    return [units.rounded(result, count) for result, count in zip(exact, places, strict=True)]


def _in_two_parts(total: Decimal, larger: str, smaller: str, ratio: int, language: Language) -> str:
    if total.adjusted() > _LONGEST_PLAIN_NUMBER or abs(total) < ratio:
        return f"{_number(total, language)} {smaller}"
    whole, remainder = divmod(total, ratio)
    return f"{_number(whole, language)} {larger} {_number(abs(remainder), language)} {smaller}"


def _number(value: Decimal, language: Language) -> str:
    sign, power = "−" if value < 0 else "", value.adjusted()
    if value and not -7 < power < _LONGEST_PLAIN_NUMBER:
        return f"{sign}{grouped(f'{abs(value).scaleb(-power):f}', language)}×10^{power}"
    return sign + grouped(f"{abs(value):f}", language)


def _joined(texts: list[str], joints: list[str]) -> str:
    # Next to a minus sign or a unit, a dash needs room.
    dash = " – " if any("−" in text or " " in text for text in texts) else "–"
    pairs = zip(joints, texts, strict=True)
    return "".join((dash if joint == "–" else joint) + text for joint, text in pairs)


def _symbol(unit: Unit, amount: str, language: Language) -> str:
    one, _, several = language.units.get(unit.code, unit.symbol).partition(", ")
    if unit.power:
        return f"{language.units[f'e{unit.power}']} {several or one}"
    return one if amount == "1" else several or one


def _unknown_symbol(code: str, language: Language) -> str:
    return _MULTIPLE.sub(lambda found: language.units[found[0]] + " ", code)
