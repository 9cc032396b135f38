import tomllib
from importlib.resources import files

import pytest

from wikitrail.index.text.units import as_difference, convert, find_unit, rounded

TABLE = tomllib.loads((files("wikitrail.index.text") / "units.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("amount", "source", "expected", "target"),
    [
        (1, "mi", 5280, "ft"),
        (1, "mi", 8, "furlong"),
        (1, "chain", 11, "fathom"),
        (1, "yd", 36, "in"),
        (1, "sq mi", 640, "acre"),
        (1, "acre", 4840, "sqyd"),
        (1, "sqft", 144, "sqin"),
        (1, "acre-ft", 43560, "cuft"),
        (1, "cumi", 1760**3, "cuyd"),
        (1, "USgal", 231, "cuin"),
        (1, "USgal", 128, "USfloz"),
        (1, "impgal", 160, "impfloz"),
        (1, "Moilbbl", 42, "e6USgal"),
        (1, "LT", 160, "st"),
        (1, "ST", 32000, "oz"),
        (1, "ozt", 480, "gr"),
        (1, "kn", 1, "nmi/h"),
        (60, "mph", 88, "ft/s"),
        (36, "km/h", 10, "m/s"),
        (1, "g/cm3", 1000, "kg/m3"),
        (1, "GWh", 3.6, "TJ"),
        (1, "atm", 1013.25, "hPa"),
        (640, "/sqmi", 1, "/acre"),
        (100, "/km2", 1, "/ha"),
        (1 / 2.589988110336, "/km2", 1, "/sqmi"),
        (20, "km/L", 5, "L/100km"),
        (1, "mpgus", 1.609344 / 3.785411784, "km/L"),
        (1, "mpgimp", 1.609344 / 4.54609, "km/L"),
        (-40, "°C", -40, "°F"),
        (273.15, "K", 32, "F"),
    ],
)
def test_units_agree_with_their_definitions(amount, source, expected, target):
    source, target = find_unit(source), find_unit(target)
    assert convert(amount, source, target) == pytest.approx(expected, rel=1e-9)
    assert convert(expected, target, source) == pytest.approx(amount, rel=1e-9)


def test_every_unit_is_found_and_converts_to_its_usual_targets():
    for quantity, entries in TABLE.items():
        for code in entries:
            unit = find_unit(code)
            assert (unit.code, unit.quantity) == (code, quantity)
            assert {find_unit(target).quantity for target in unit.usual_targets} <= {quantity}


def test_a_difference_of_temperature_has_no_zero():
    celsius, fahrenheit = (as_difference(find_unit(code)) for code in "CF")
    assert convert(5, celsius, fahrenheit) == pytest.approx(9)


def test_what_cannot_be_converted_is_refused():
    assert [find_unit(code) for code in ("gal", "ton", "", "C/km", "e6C")] == [None] * 5
    with pytest.raises(ValueError, match="different things"):
        convert(1, find_unit("km"), find_unit("kg"))


def test_halves_round_away_from_zero():
    results = [rounded(*pair) for pair in ((2.5, 0), (1.005, 2), (-0.04, 1), (1250, -2))]
    assert [f"{result:f}" for result in results] == ["3", "1.01", "0.0", "1300"]
