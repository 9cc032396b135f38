"""What matters in all that pip and a compiler print."""

import re
from collections.abc import Iterable

_COMPILED = re.compile(r"\[ *(\d+/\d+|\d+%)\]")  # Ninja's counter, or Make's.
_PIP_NEWS = re.compile(r"(?:Collecting|Downloading|Installing) .*")
_LINES_SHOWN_ON_FAILURE = 12


def latest_news(newest_first: Iterable[str]) -> str:
    for line in newest_first:
        if counter := _COMPILED.match(line.strip()):
            return f"compiled {counter[1]}"
        if news := _PIP_NEWS.match(line.strip()):
            return news[0].split(" (from ")[0]
    return ""


def last_words(lines: Iterable[str]) -> str:
    said = [f"  {line.strip()[:300]}" for line in lines if line.strip()]
    return "\n".join(said[-_LINES_SHOWN_ON_FAILURE:])
