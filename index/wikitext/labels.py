"""Makes the name of an infobox argument readable: `birth_date`, `LuogoNascita`, `netincome`."""

import re

_WORD_BOUNDARY = re.compile(
    r"(?<=[a-zà-ÿа-я])(?=[A-ZА-Я][a-zа-я])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})"
    r"|(?<=[^\W\d]{2})(?<!km)(?=\d{1,4}(?:\b|[a-z]{3}))|(?<=\d)(?=[a-z]{3})|(?<=[a-z]{2})-(?=[a-z])"
)
_LONGEST_COMPOUND = 40


def readable_label(key: str, vocabulary: frozenset[str]) -> str:
    words = _WORD_BOUNDARY.sub(" ", key.replace("_", " ")).split()
    return " ".join(
        _parted(word.lower(), vocabulary) if word[1:].islower() else word for word in words
    )


def _parted(compound: str, vocabulary: frozenset[str]) -> str:
    """Part a run of words, but only if every piece is a known word."""
    if len(compound) > _LONGEST_COMPOUND:
        return compound
    readings: dict[int, list[str]] = {0: []}  # the fewest words that reach each position
    for end in range(1, len(compound) + 1):
        found = [
            [*r, compound[at:end]] for at, r in readings.items() if compound[at:end] in vocabulary
        ]
        if found:
            readings[end] = min(found, key=len)
    return " ".join(readings.get(len(compound), [compound]))
