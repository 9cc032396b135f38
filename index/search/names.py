"""The pages that a text names.

In a large wiki nearly every word is a title, so a name counts by its length and rarity.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wikitrail.index.library.protocol import Library
from wikitrail.index.search.query import rarities, without_question_words
from wikitrail.index.text.analysis import (
    APOSTROPHES,
    fold,
    is_unspaced,
    name_key,
    phrase_key,
    without_qualifier,
    word_spans,
)

_LONGEST_NAME_WORDS = 10
_LONGEST_NAME_CHARACTERS = 24
_LOWER_CASE_DISCOUNT = 0.45
# "Harrison" in "Corey Harrison" is someone else's title.
_FRAGMENT_DISCOUNT = 0.12
_LEAST_NAME_RARITY = 0.35
# Common words in capitals, side by side, are a name all the same: "Black Book".
_FURTHER_CAPITAL_RARITY = 0.4
# The summed rarity at which a name has half the full strength.
_HALF_STRENGTH = 0.65
# Łabno and Labno have one key. If both are pages, the one that is spelt as typed is meant.
_OTHER_SPELLING_DISCOUNT = 0.7
_SIGNS = re.compile(r"(?<![^\s\u3001-\u9fff])[^\w\s\u3001-\u303f]++(?![A-Za-z\d])")
_PUNCTUATION = re.compile(r"""[-–—]+|\.{3}|[?？!！.,:;/…・"'“”‘’()（）]""")
# More than any word's, since BM25 adds nothing for signs.
_SIGN_STRENGTH = 1.2


class _Mention(NamedTuple):
    """`before` and `after` are the words that adjoin it with no punctuation between, if any."""

    start: int
    end: int
    key: str
    before: str
    after: str


def names(text: str, name: str) -> bool:
    """Whether the text holds the name, in any case and with any punctuation."""
    return f" {name_key(name)} " in f" {phrase_key(text)} "


def named_pages(library: Library, text: str, *, capitalised_only: bool = False) -> dict[str, float]:
    """Titles of the pages that the text names, each with a strength from 0 to 1."""
    phrases = list(_phrases(text, capitalised_only))
    titles = library.titles_named({phrase.key for phrase in phrases})
    mentions = [phrase for phrase in phrases if phrase.key in titles]
    terms = {m: library.analyzer.query_terms(text[m.start : m.end]) for m in mentions}
    rarity = rarities(library, (term for name in terms.values() for term in name))
    minds_case = is_case_telling(text)
    strengths = {}
    for mention in mentions:
        name = text[mention.start : mention.end]
        # A character of an unspaced script is in about two terms, and is half a word.
        weight = sum(rarity[term] for term in terms[mention]) / (3 if is_unspaced(name) else 1)
        discount = 1.0
        if minds_case and name.islower():
            discount = _LOWER_CASE_DISCOUNT
        elif minds_case and _is_fragment(library, mention):
            discount = _FRAGMENT_DISCOUNT ** (1 / len(name.split()))
        elif minds_case and weight:
            weight += _FURTHER_CAPITAL_RARITY * sum(w[0].isupper() for w in name.split()[1:])
        strengths[mention] = discount * weight / (weight + _HALF_STRENGTH)
    named: dict[str, float] = {}
    for mention, strength in strengths.items():
        if strength and not any(
            _is_inside(mention, other) and strengths[other] >= strength for other in mentions
        ):
            for title, fit in _fits(text[mention.start : mention.end], titles[mention.key]):
                named[title] = max(fit * strength, named.get(title, 0.0))
    return named


def pages_named_by_signs(library: Library, text: str) -> dict[str, float]:
    """As `named_pages`, for titles such as ÷ and !!!, which have no word."""
    keys = set()
    for signs in _SIGNS.finditer(text):
        sides = text[: signs.start()].split()[-1:], text[signs.end() :].split()[:1]
        # In "salt & pepper" it only joins two words.
        is_joining = all(
            side and not is_unspaced(side[0]) and _telling_terms(library, side[0]) for side in sides
        )
        for name in (signs[0], re.sub("[?？.,]$", "", signs[0]).strip("\"'“”‘’")):
            if name and not _PUNCTUATION.fullmatch(name) and not (is_joining and len(name) == 1):
                keys.add(name_key(name))
    named = library.titles_named(keys) if keys else {}
    return {title: _SIGN_STRENGTH for titles in named.values() for title in titles}


def is_case_telling(text: str) -> bool:
    """One who types no capitals, or nothing else, says nothing by them."""
    return not (text[1:].islower() or text.isupper() or text.istitle())


def _fits(name: str, titles: list[str]) -> Iterator[tuple[str, float]]:
    key, typed = phrase_key(name), _letters(name)
    spellings = {t: _letters(without_qualifier(t)) for t in titles if name_key(t) == key}
    for title in titles:
        is_other = typed in spellings.values() and spellings.get(title, typed) != typed
        yield title, _OTHER_SPELLING_DISCOUNT if is_other else 1.0


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _telling_terms(library: Library, word: str) -> list[str]:
    analyzer = library.analyzer
    return analyzer.query_terms(without_question_words(word, analyzer.language))


def _is_fragment(library: Library, mention: _Mention) -> bool:
    """Whether a word in capitals adjoins it, other than a common one that opens the text."""
    before, after = (
        _telling_terms(library, word) * word[:1].isupper()
        for word in (mention.before, mention.after)
    )
    if after or not before or mention.start > len(mention.before) + 1:
        return bool(before or after)
    is_known = all(library.page_frequencies(before))
    return is_known and max(rarities(library, before).values()) >= _LEAST_NAME_RARITY


def _is_inside(inner: _Mention, outer: _Mention) -> bool:
    is_same = (inner.start, inner.end) == (outer.start, outer.end)
    return not is_same and outer.start <= inner.start and inner.end <= outer.end


def _phrases(text: str, capitalised_only: bool) -> Iterator[_Mention]:
    spans = word_spans(text)
    keys = [phrase_key(text[start:end]) for start, end in spans]
    longest = _LONGEST_NAME_CHARACTERS if is_unspaced(text) else _LONGEST_NAME_WORDS
    before, after = [""] * len(spans), [""] * len(spans)
    # What a word adds to the key of a title that lacks the text's apostrophes: Finnegans Wake.
    closed = [f" {key}" for key in keys]
    for place, ((start, end), (next_start, next_end)) in enumerate(pairwise(spans)):
        is_initial = end - start == 1 and text[end:next_start] == ". "
        if is_initial or text[end:next_start] in (" ", "-"):
            before[place + 1], after[place] = text[start:end], text[next_start:next_end]
        elif next_start == end + 1 and text[end] in APOSTROPHES:
            closed[place + 1] = keys[place + 1]
    has_apostrophe = any(part[0] != " " for part in closed if part)
    for first, (start, _) in enumerate(spans):
        if capitalised_only and text[start].islower():
            continue
        for last in range(first, min(first + longest, len(spans))):
            key = " ".join(keys[first : last + 1])
            yield _Mention(start, spans[last][1], key, before[first], after[last])
            other = "".join(closed[first : last + 1]).lstrip() if has_apostrophe else key
            # "William's" is no Williams.
            if other != key and closed[last] != "s":
                yield _Mention(start, spans[last][1], other, before[first], after[last])
