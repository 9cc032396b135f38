"""The pages that a text names.

In a large wiki nearly every word is a title, so a name counts by its length and rarity.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from wikitrail.index.analysis import is_unspaced, name_key, phrase_key, word_spans
from wikitrail.index.library import Library
from wikitrail.index.search.query import rarities, without_question_words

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
    # One who types no capitals, or nothing else, says nothing by them.
    minds_case = not (text[1:].islower() or text.isupper() or text.istitle())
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
            for title in titles[mention.key]:
                named[title] = max(strength, named.get(title, 0.0))
    return named


def _is_fragment(library: Library, mention: _Mention) -> bool:
    """Whether a word in capitals adjoins it, other than a common one that opens the text."""
    analyzer = library.analyzer
    before, after = (
        analyzer.query_terms(without_question_words(word, analyzer.language)) * word[:1].isupper()
        for word in (mention.before, mention.after)
    )
    if after or not before or mention.start > len(mention.before) + 1:
        return bool(before or after)
    is_known = all(library.page_frequencies(before))
    return is_known and max(rarities(library, before).values()) >= _LEAST_NAME_RARITY


def _is_inside(inner: _Mention, outer: _Mention) -> bool:
    return inner != outer and outer.start <= inner.start and inner.end <= outer.end


def _phrases(text: str, capitalised_only: bool) -> Iterator[_Mention]:
    spans = word_spans(text)
    keys = [phrase_key(text[start:end]) for start, end in spans]
    longest = _LONGEST_NAME_CHARACTERS if is_unspaced(text) else _LONGEST_NAME_WORDS
    before, after = [""] * len(spans), [""] * len(spans)
    for place, ((start, end), (next_start, next_end)) in enumerate(pairwise(spans)):
        is_initial = end - start == 1 and text[end:next_start] == ". "
        if is_initial or text[end:next_start] in (" ", "-"):
            before[place + 1], after[place] = text[start:end], text[next_start:next_end]
    for first, (start, _) in enumerate(spans):
        if capitalised_only and text[start].islower():
            continue
        for last in range(first, min(first + longest, len(spans))):
            key = " ".join(keys[first : last + 1])
            yield _Mention(start, spans[last][1], key, before[first], after[last])
