"""Exact match and F1 as HotpotQA defines them, and how far a mean can be trusted."""

import math
import re
import statistics
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence

from wikitrail.index.text.analysis import base_language

_Z_95 = 1.96
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(a|an|the)\b")
_VERDICTS = (["yes"], ["no"], ["noanswer"])


def score_answer(answer: str | None, accepted: Sequence[str], language: str) -> tuple[bool, float]:
    """Exact match and F1 against the nearest accepted answer; by characters for Japanese."""
    split = _characters if is_unspaced(language) else _words
    given, wanted = split(answer or ""), [split(text) for text in accepted]
    return answer is not None and given in wanted, max(_f1(given, each) for each in wanted)


def is_unspaced(language: str) -> bool:
    return base_language(language) in ("ja", "zh")


def mean(values: Sequence[float]) -> float | None:
    return round(statistics.fmean(values), 4) if values else None


def share_interval(successes: int, count: int) -> tuple[float, float]:
    """Wilson's 95 % interval, which stays honest for few trials and for shares near 0 or 1."""
    centre = successes + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(successes * (count - successes) / count + _Z_95**2 / 4)
    return _interval(centre / (count + _Z_95**2), spread / (count + _Z_95**2))


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """The normal 95 % interval of a mean of values from 0 to 1."""
    if len(values) < 2:
        return 0.0, 1.0
    spread = _Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return _interval(statistics.fmean(values), spread)


def _interval(centre: float, spread: float) -> tuple[float, float]:
    return round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)


def _words(text: str) -> list[str]:
    return _ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION)).split()


def _characters(text: str) -> list[str]:
    return list(filter(str.isalnum, unicodedata.normalize("NFKC", text).lower()))


def _f1(given: list[str], wanted: list[str]) -> float:
    if given != wanted and (given in _VERDICTS or wanted in _VERDICTS):
        return 0.0
    shared = (Counter(given) & Counter(wanted)).total()
    return 2 * shared / (len(given) + len(wanted)) if shared else 0.0
