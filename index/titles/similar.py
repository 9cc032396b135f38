"""Near misses among millions of titles, by a few hundred probes of the sorted index."""

import string
from collections.abc import Iterable, Iterator
from itertools import islice, permutations

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Prefix

from wikitrail.index.text.analysis import encodable, name_key, phrase_key
from wikitrail.index.titles.table import TitleTable

_LONGEST_TITLE = 255
_NEIGHBOURS = 30
_MOST_WORDS_TO_REORDER = 4
_MOST_PLACES_TO_EDIT = 16
LEAST_LIKENESS = 0.5


def similar_titles(table: TitleTable, title: str, mentions: list[str], limit: int) -> list[str]:
    """`mentions` are the titles of the pages that full-text search finds for `title`."""
    title = encodable(title[:_LONGEST_TITLE])
    key, phrase = name_key(title), phrase_key(title)
    if not key:
        return []
    beginning_alike = table.neighbours(key, _NEIGHBOURS)
    ending_alike = table.keys_ending_like(key, _NEIGHBOURS)
    keys = {
        key,
        phrase,
        *ending_alike,
        *_single_edits(key, [name.key for name in beginning_alike], ending_alike),
        *_rewordings(key.split()),
        *map(name_key, mentions),
    }
    mentioned = set(mentions)
    scores = {
        name: max(
            likeness(phrase, name.title, name.key), LEAST_LIKENESS * (name.title in mentioned)
        )
        for name in (*beginning_alike, *table.with_keys(keys))
    }
    ranked = sorted(
        (name for name in scores if scores[name] >= LEAST_LIKENESS),
        key=lambda name: (-scores[name], -(name.size or 0), name.title),
    )
    return [article.title for article in islice(table.articles(ranked), limit)]


def _single_edits(key: str, beginning_alike: list[str], ending_alike: list[str]) -> Iterator[str]:
    """Keys one slip away.

    What precedes the slip begins some title, and what follows it ends one. The neighbours in
    both orders show how far each can reach, which leaves few places to try.
    """
    last = _longest_shared_start(key, beginning_alike)
    first = len(key) - _longest_shared_start(key[::-1], (k[::-1] for k in ending_alike)) - 2
    letters = set(f"{key}{string.ascii_lowercase}{string.digits} ")
    if not key.isascii():
        letters.update(*beginning_alike, *ending_alike)
    for at in range(max(first, 0), last + 1)[-_MOST_PLACES_TO_EDIT:]:
        before, after = key[:at], key[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in letters:
            yield before + letter + after
            yield before + letter + after[1:]


def _longest_shared_start(key: str, others: Iterable[str]) -> int:
    return max((Prefix.similarity(key, other) for other in others), default=0)


def _rewordings(words: list[str]) -> Iterator[str]:
    """The words in another order, without one of them, or only the first or last few."""
    if len(words) <= _MOST_WORDS_TO_REORDER:
        yield from map(" ".join, permutations(words))
    for at in range(len(words)):
        before, after = words[:at], words[at:]
        yield from map(" ".join, (after + before, before + after[1:], before, after))


def likeness(phrase: str, title: str, key: str) -> float:
    """From 0 to 1. Spelling counts most; other word order and other words cost a little."""
    full = phrase_key(title)
    return max(
        OSA.normalized_similarity(phrase, full),
        0.97 * OSA.normalized_similarity(phrase, key),
        0.95 * fuzz.token_sort_ratio(phrase, full) / 100,
        (0.45 * fuzz.token_set_ratio(phrase, full) + 0.45 * fuzz.ratio(phrase, full)) / 100,
    )
