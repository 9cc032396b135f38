"""Units of measurement: converting between them, and rounding the result as Wikipedia does."""

import re
import tomllib
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from importlib.resources import files
from math import floor, log10
from typing import NamedTuple

_SI_POWERS = {"m": -3, "d": -1, "h": 2, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15}
_MULTIPLE = re.compile(r"e(3|6|9|12|15)(.+)|([kMGT])((?:oilbbl|cuft|USgal|impgal).*)")
# People expect whole feet and pounds from whole metres and kilograms.
_KEPT_WHOLE = ("ft", "lb")
# A float's last digits are noise, which must not tip a half the wrong way.
_TRUSTED = Context(prec=14)
_ROOMY = Context(prec=400, rounding=ROUND_HALF_UP)


class Unit(NamedTuple):
    code: str  # the same for every way to write the unit; without the multiple
    symbol: str
    quantity: str  # units convert only within one quantity
    size: float  # with the multiple
    usual_targets: tuple[str, ...] = ()
    zero: float | None = None  # a temperature's reading at absolute zero
    is_inverse: bool = False
    power: int = 0  # the multiple: 6 for millions of the unit


def find_unit(code: str) -> Unit | None:
    """The unit of a code or symbol such as `km`, `sq mi`, `°F`, `e6acre` or `kg/m3`."""
    table = _table()
    if code in table:
        return table[code]
    if found := _MULTIPLE.fullmatch(code):
        power = int(found[1]) if found[1] else _SI_POWERS[found[3]]
        single = found[2] or found[4]
        unit = table.get(single) or _ratio(single)
        if unit and unit.zero is None:
            return unit._replace(size=unit.size * 10**power, power=power)
    return _ratio(code)


def convert(amount: float, source: Unit, target: Unit) -> float:
    """Raises ValueError if the amount has no value in the target unit."""
    if source.quantity != target.quantity:
        raise ValueError(f"{source.symbol} and {target.symbol} measure different things")
    if source.is_inverse != target.is_inverse:
        if not amount:
            raise ValueError(f"0 {source.symbol} has no value in {target.symbol}")
        return 1 / (amount * source.size * target.size)
    converted = (amount - (source.zero or 0)) * source.size / target.size + (target.zero or 0)
    # Taking away the zero of a scale leaves noise that is large beside a result near 0.
    return converted if source.zero is None else round(converted, 10)


def as_difference(unit: Unit) -> Unit:
    """The unit for a rise or a margin: 1 °C warmer is 1.8 °F warmer, not 33.8."""
    return unit if unit.zero is None else _table()[f"{unit.code}-change"]


def fitting_places(amount: float, places: float, source: Unit, target: Unit) -> int:
    """The decimal places at which a conversion is about as exact as an amount with `places`.

    It has at least two significant figures, and a temperature at least three in kelvins.
    Places below zero stand for tens, hundreds and so on.
    """
    if source.zero is not None:
        kelvins = abs(amount - source.zero) * source.size
        return max(floor(places), places_for(kelvins, 3) if kelvins > 1e-8 else 2)
    converted = convert(amount, source, target)
    if not converted:
        return 0
    stays_whole = target.code in _KEPT_WHOLE and not target.power and amount == int(amount)
    step = 1 / source.size if stays_whole else amount / converted
    return max(floor(places + log10(2 * step) + 1e-12), places_for(converted, 2))


def places_for(amount: float, figures: int) -> int:
    """The decimal places that leave so many significant figures."""
    return figures - 1 - _TRUSTED.create_decimal(amount).adjusted()


def rounded(amount: float, places: int) -> Decimal:
    """Halves go away from zero, and the result keeps its places: 2.50, not 2.5."""
    result = _ROOMY.quantize(_TRUSTED.create_decimal(amount), Decimal(1).scaleb(-places))
    return result or abs(result)


def _ratio(code: str) -> Unit | None:
    table = _table()
    top, bottom = (table.get(part) for part in code.partition("/")[::2])
    if not top or not bottom or top.zero is not None or bottom.zero is not None:
        return None
    under = (bottom.usual_targets or (bottom.code,))[0]
    return Unit(
        f"{top.code}/{bottom.code}",
        f"{top.symbol}/{bottom.symbol}",
        f"{top.quantity}/{bottom.quantity}",
        top.size / bottom.size,
        tuple(f"{over}/{under}" for over in top.usual_targets),
    )


@cache
def _table() -> dict[str, Unit]:
    listed = tomllib.loads((files(__package__) / "units.toml").read_text("utf-8"))
    table: dict[str, Unit] = {}
    for quantity, entries in listed.items():
        for code, entry in entries.items():
            unit = Unit(
                code,
                entry.get("symbol", code),
                quantity,
                entry["size"],
                tuple(entry.get("to", "").split()),
                entry.get("zero"),
                entry.get("inverse", False),
            )
            names = (code, *entry.get("also", "").split())
            table |= dict.fromkeys(names, unit)
            table.setdefault(unit.symbol, unit)
            for prefix in entry.get("prefixes", "").split():
                size = unit.size * 10.0 ** _SI_POWERS[prefix]
                larger = unit._replace(code=prefix + code, symbol=prefix + code, size=size)
                table |= {prefix + name: larger for name in names if len(name) <= len(code)}
    return table
