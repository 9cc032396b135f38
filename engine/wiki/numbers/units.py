"""Units of measure, and what each is in another of its kind."""

import re
import unicodedata
from typing import NamedTuple

DURATION = "duration"
YEAR, MONTH, DAY = 365.25, 365.25 / 12, 1.0

_MILE, _FOOT = 1609.344, 0.3048
# By what they measure: the spellings of each, and its size.
_SIZES: dict[str, dict[str, float]] = {
    "length": {
        "kms?|kilomet(?:re|er)s?|キロメートル": 1000,
        "cm|centimet(?:re|er)s?|センチ(?:メートル)?": 0.01,
        "mm|millimet(?:re|er)s?|ミリ(?:メートル)?": 0.001,
        "nautical miles?|nmi|海里": 1852,
        "(?:statute )?miles?|mi|マイル": _MILE,
        "m|met(?:re|er)s?|メートル": 1,
        "ft|feet|foot|フィート": _FOOT,
        "inch(?:es)?|インチ": _FOOT / 12,
        "yards?|yd|ヤード": 3 * _FOOT,
    },
    "area": {"hectares?|ha|ヘクタール": 1e4, "acres?|エーカー": 4046.856},
    "speed": {"mph": _MILE / 3600, "kph": 1 / 3.6, "knots?|ノット": 1852 / 3600},
    "mass": {
        "kgs?|kilo(?:gram)?s?|キログラム": 1,
        "g|grams?|グラム": 0.001,
        "tonnes?|metric tons?|トン": 1000,
        "lbs?|pounds?|ポンド": 0.45359237,
        "oz|ounces?|オンス": 0.028349523,
    },
    "volume": {
        "ml|millilit(?:re|er)s?|ミリリットル": 0.001,
        "lit(?:re|er)s?|リットル": 1,
        "(?:US )?gal(?:lons?)?|ガロン": 3.785412,
    },
    "temperature": {
        "° ?C|℃|(?:degrees? )?(?:[Cc]elsius|[Cc]entigrade)": 1,
        "° ?F|℉|(?:degrees? )?[Ff]ahrenheit": 5 / 9,
        "K|kelvins?|ケルビン": 1,
    },
    # Which ton is meant, or what a currency is worth, cannot be told.
    "tons": {"tons?": 1},
    "dollars": {"[$]|(?:US )?dollars?|ドル": 1},
    "sterling": {"£": 1},
    "euros": {"€|euros?|ユーロ": 1},
    "yen": {"¥|yen|円": 1},
    "share": {"[%％]|per ?cent|パーセント": 1},
    DURATION: {
        "centuries|世紀間": 100 * YEAR,
        "decades?": 10 * YEAR,
        "years?|年間|歳|年": YEAR,
        "months?|[かヶカヵ]月間?": MONTH,
        "weeks?|週間": 7,
        "days?|日間|日": DAY,
        "hours?|時間": DAY / 24,
        "minutes?|分間": DAY / 1440,
        "seconds?|秒間?": DAY / 86400,
    },
}
_ZEROS = {"F": -32 * 5 / 9, "f": -32 * 5 / 9, "K": -273.15, "k": -273.15, "ケ": -273.15}
_PER_SECONDS = {"s": 1, "m": 60, "h": 3600}
_SPELLINGS = "|".join(spellings for sizes in _SIZES.values() for spellings in sizes)
_PARTS = (
    r"(?P<square>square[- ]|sq\.? |平方)?(?P<cubic>cubic |立方)?"
    rf"(?P<name>{_SPELLINGS})(?P<power>[23²³])?"
    r"(?:(?:/| per | an? )(?P<per>h(?:our|r)?|min(?:ute)?|s(?:ec(?:ond)?)?))?(?![A-Za-zァ-ヴー])"
)
_UNIT = re.compile(_PARTS)
UNIT_PATTERN = re.sub(r"\?P<\w+>", "?:", _PARTS)


class Unit(NamedTuple):
    """A value in it is `value * size + zero` in the first unit of what it `measures`."""

    measures: str
    size: float = 1.0
    zero: float = 0.0

    def to(self, other: "Unit", value: float) -> float:
        if self == other:
            return value  # Rounding must not carry a value across a bound.
        return (value * self.size + self.zero - other.zero) / other.size


YEARS, INCHES = Unit(DURATION, YEAR), Unit("length", _FOOT / 12)


def unit_of(text: str) -> Unit | None:
    match = _UNIT.fullmatch(text)
    if match is None:
        return None
    measures, size = next(
        (measures, size)
        for measures, sizes in _SIZES.items()
        for spellings, size in sizes.items()
        if re.fullmatch(spellings, match["name"])
    )
    if measures == "temperature":
        scale = unicodedata.normalize("NFKC", match["name"]).split()[-1].lstrip("°")
        return Unit(measures, size, _ZEROS.get(scale[0], 0.0))
    if measures == "length" and (match["square"] or match["power"] in ("2", "²")):
        measures, size = "area", size**2
    elif measures == "length" and (match["cubic"] or match["power"]):
        measures, size = "volume", 1000 * size**3
    if per := match["per"]:
        measures = "speed" if measures == "length" else f"{measures} in a time"
        size /= _PER_SECONDS[per[0]]
    return Unit(measures, size)
