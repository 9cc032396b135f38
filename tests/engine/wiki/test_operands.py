from fractions import Fraction

import pytest

from wikitrail.engine.wiki.numbers.operands import operand_of


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("3,776 m", 3776, "m"),
        ("about 2.5 million people", 2_500_000, "people"),
        ("0.1", Fraction(1, 10), ""),
        ("−40 °C", -40, "°C"),
        ("twelve", 12, ""),
        ("1,969", 1969, ""),
        ("1969 metres", 1969, "metres"),
        ("20 km2", 20, "km2"),
        ("1億2000万人", 120_000_000, "人"),
    ],
)
def test_a_number(text, value, unit):
    operand = operand_of(text)
    assert (operand.value, operand.unit, operand.is_time) == (value, unit, False)


@pytest.mark.parametrize(
    ("text", "year", "day"),
    [
        ("20 July 1969", 1969, (7, 20)),
        ("July 20th, 1969", 1969, (7, 20)),
        ("Sept. 3, 1969", 1969, (9, 3)),
        ("1969-07-20", 1969, (7, 20)),
        ("1969年(昭和44年)7月20日", 1969, (7, 20)),
        ("29 February 2000", 2000, (2, 29)),
        ("15 March 44 BC", -44, (3, 15)),
        ("July 1969", 1969, (7,)),
        ("1969年7月", 1969, (7,)),
        ("79 AD", 79, ()),
        ("紀元前221年", -221, ()),
    ],
)
def test_a_date(text, year, day):
    operand = operand_of(text)
    assert (operand.value, operand.day, operand.is_time) == (year, day, True)


def test_a_bare_number_may_be_a_year_or_a_count():
    operand = operand_of("1969")
    assert (operand.value, operand.is_time, operand.may_be_time) == (1969, False, True)


@pytest.mark.parametrize(
    "text", ["", "Tarn Light", "3 or 4", "29 February 1900", "1969-13-01", "0000-01-01"]
)
def test_what_is_not_one_value(text):
    assert operand_of(text) is None
