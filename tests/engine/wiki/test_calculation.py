import random
from datetime import date, timedelta

import pytest

from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.wiki.numbers.calculation import calculate

NOTES = {
    "years": "{years}y",
    "days": "{days}d",
    "months": "{months}m {rest}d, {days}d",
    "span": "{years}y {months}m {rest}d, {days}d",
    "rough_span": "{years}y {months}m",
    "lower": "{low} below {high}",
    "earlier": "{low} before {high}",
    "greater": "{high} above {low}",
    "same": "same",
}


def result(text):
    calculation = calculate(text, NOTES)
    return calculation and calculation.result.rpartition(" = ")[2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8,849 m - 3,776 m", "5,073 m"),
        ("2 + 3 * 4 - 6 / 2", "11"),
        ("0.1 + 0.2", "0.3"),
        ("10 ÷ 3", "3.33"),
        ("1.5 million + 500,000", "2,000,000"),
        ("5 - -3", "8"),
        ("120 km/h - 80 km/h", "40 km/h"),
        ("2 + 2 = 5", "4"),
        ("1950 + 30", "1980"),
        ("death: 1955 - birth: 1879", "76"),
        ("1879-1955", "76"),
        ("2000 - 1500", "500"),
        ("100-30", "70"),
        ("3 x 4", "12"),
        ("1969 minus 1961", "8"),
        ("July 1969 - March 1969", "0y 4m"),
        ("January 1970 - 3 December 1969", "0y 1m"),
        ("1971年2月 - 1969年3月", "1y 11m"),
        ("July 1969 vs March 1969", "March 1969 before July 1969"),
        ("14 AD - 27 BC", "40y"),
        ("1955 - 14 March 1879", "76y"),
        ("24 July 1969 - 16 July 1969", "8d"),
        ("1969-07-24 - 1969-07-16", "8d"),
        ("1 March 2021 - 31 January 2021", "1m 1d, 29d"),
        ("April 15, 1865 - February 12, 1809", "56y 2m 3d, 20,516d"),
        ("1916年12月9日 - 1867年2月9日", "49y 10m 0d, 18,200d"),
        ("Fuji: 3,776 m vs Etna: 3,357 m", "Fuji (3,776 m) above Etna (3,357 m)"),
        ("Apollo 11: 1969 vs Apollo 8: 1968", "Apollo 8 (1968) below Apollo 11 (1969)"),
        ("2 May 1900 vs 30 April 1900", "30 April 1900 before 2 May 1900"),
        ("44 BC vs 100 BC", "100 BC before 44 BC"),
        ("3 vs 9 vs 5", "9 above 3"),
        ("2 million vs 2,000,000", "same"),
    ],
)
def test_a_calculation(text, expected):
    assert result(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1969",
        "5 +",
        "1 / 0",
        "(1 + 2) * 3",
        "its height - 3",
        "5 m + 3 ft",
        "5 km vs 4 miles",
        "20 July 1969 * 2",
        "20 July 1969 vs 1969",
        "30 February 1969 - 1 January 1969",
    ],
)
def test_what_cannot_be_calculated_gives_no_result(text):
    assert result(text) is None


def test_arithmetic_is_exact():
    chance = random.Random(1)
    for _ in range(300):
        a, b, c = (chance.randrange(10 ** chance.randint(1, 18)) for _ in range(3))
        assert result(f"{a:,} - {b:,} * {c:,}") == f"{a - b * c:,}"


def test_the_time_between_dates_is_the_calendars_in_any_spelling_and_order():
    chance = random.Random(1)
    forms = ["{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0:%Y}", "{0}", "{0:%Y}年{0.month}月{0.day}日"]
    for _ in range(500):
        first = date(1600, 1, 1) + timedelta(chance.randrange(150_000))
        days = chance.randrange(10 ** chance.randint(1, 5))
        last = first + timedelta(days)
        ends = [chance.choice(forms).format(day) for day in chance.sample([first, last], 2)]
        span = result(" - ".join(ends)).split()
        age = last.year - first.year - ((last.month, last.day) < (first.month, first.day))
        assert span[-1] == f"{days:,}d", ends
        assert [part for part in span if "y" in part] == [f"{age}y"] * bool(age), ends
        assert not any("-" in part for part in span), ends


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_text_makes_it_fail(language):
    chance, notes = random.Random(1), load_prompts(language).calculation
    values = ["0", "7", "1,200", "3.5", "9" * 30, "1969", "44 BC", "0 BC", "4万", "A: 5 m", "{x}"]
    values += ["29 February 2000", "31 March 2000", "1 May 0001", "9999-12-31", "1 May 44 BC"]
    joints = [" - ", " - ", "-", " + ", " * ", " / ", " vs ", " ", ":", "="]
    done = 0
    for _ in range(3000):
        pieces = [chance.choice(kind) for kind in [values, joints] * chance.randint(2, 3)]
        if calculation := calculate("".join(pieces[:-1]), notes):
            assert calculation.result and len(calculation.operands) > 1
            done += 1
    assert done > 300
