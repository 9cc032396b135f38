"""Mends a misspelt name in a question.

There is no dictionary, and a small library lacks many right words. So only a word that no page
and no title has is doubted, and it gives way only to a name that a likely slip would turn into it.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from wikitrail.index.library.protocol import Library
from wikitrail.index.search.language import search_rules
from wikitrail.index.search.names import is_case_telling
from wikitrail.index.search.query import without_question_words
from wikitrail.index.text.analysis import APOSTROPHES, is_unspaced, name_key, phrase_key, plain

_WORD = re.compile(rf"[^\W\u0e01-\U0003134f]+(?:[{APOSTROPHES}](?!s\b)\w+)*")
_MOST_WORDS_DOUBTED = 3
_LONGEST_WORD = 40
_TITLES_TRIED = 5
_PAGES_READ = 4
_CHARACTERS_READ = 20_000
# The shorter a word, the more right words are a letter away from it. These are least lengths.
_BESIDE_ITS_NAME = 4
_IN_CAPITALS = 5
_CASE_UNKNOWN = 6
_IN_LOWER_CASE = 8
_FOR_ANY_SLIP = 8
_FOR_TWO_SLIPS = 10
# Letters that sound alike, or lie side by side on a keyboard.
_CONFUSED = re.compile(r"[aeiouy]{2}|[ckq]{2}|[csz]{2}|[fvw]{2}|[bp]{2}|[dt]{2}|[gj]{2}|[lr]{2}")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm qaz wsx edc rfv tgb yhn ujm ik ol"


class _Doubted(NamedTuple):
    """`phrases` are the word alone, and with the words beside it."""

    word: re.Match[str]
    phrases: list[str]
    neighbours: set[str]
    is_name: bool
    least_length: int


class _Guess(NamedTuple):
    """`is_beside` if its title has the question's next word as well, `is_title` if it is one."""

    word: str
    is_beside: bool = False
    is_title: bool = False


def without_slips(library: Library, text: str) -> str:
    for doubted in reversed(list(islice(_doubted_words(library, text), _MOST_WORDS_DOUBTED))):
        guesses = list(_from_titles(library, doubted))
        if doubted.is_name:
            guesses += chain(_from_pages(library, doubted, text), _from_index(library, doubted))
        costs = {guess: cost for guess in guesses if (cost := _cost(doubted, guess))}
        if costs:
            meant = min(costs, key=costs.__getitem__).word
            text = text[: doubted.word.start()] + meant + text[doubted.word.end() :]
    return text


def _doubted_words(library: Library, text: str) -> Iterator[_Doubted]:
    analyzer, minds_case = library.analyzer, is_case_telling(text)
    kin = search_rules(analyzer.language).kin
    words = list(_WORD.finditer(text))
    for place, word in enumerate(words):
        if len(word[0]) < _BESIDE_ITS_NAME - 1 or re.search(r"[\d_]", word[0]):
            continue
        terms = analyzer.query_terms(without_question_words(word[0], analyzer.language))
        if not terms or terms[0] in kin or library.page_frequencies(terms[:1])[0]:
            continue
        around = words[max(place - 1, 0) : place + 2]
        phrases = [word[0], text[around[0].start() : word.end()]]
        phrases = list(dict.fromkeys([*phrases, text[word.start() : around[-1].end()]]))
        # The words of a redirect's title are in no page.
        if library.titles_named(set(map(phrase_key, phrases))):
            continue
        neighbours = {plain(w[0]) for w in around if w is not word and analyzer.terms(w[0])}
        is_name = word[0][0].isupper() and ((minds_case and place > 0) or is_unspaced(text))
        is_common = minds_case and word[0].islower()
        least = _IN_CAPITALS if is_name else _IN_LOWER_CASE if is_common else _CASE_UNKNOWN
        yield _Doubted(word, phrases, neighbours, is_name, least)


def _from_titles(library: Library, doubted: _Doubted) -> Iterator[_Guess]:
    for phrase in doubted.phrases:
        for title in library.similar_titles(phrase, _TITLES_TRIED):
            words = _WORD.findall(title)
            is_beside = not doubted.neighbours.isdisjoint(map(plain, words))
            for word in words:
                if is_beside or word[0].isupper() or len(words) == 1:
                    yield _Guess(word, is_beside, name_key(title) == phrase_key(word))


def _from_pages(library: Library, doubted: _Doubted, text: str) -> Iterator[_Guess]:
    """The names in the pages that the rest of the question finds, or that a redirect leads to."""
    keywords = without_question_words(text, library.analyzer.language)
    titles = library.similar_titles(doubted.word[0], 1)
    titles += [hit.title for hit in library.rank(keywords, _PAGES_READ)]
    for page in filter(None, map(library.page, titles)):
        words = dict.fromkeys(_WORD.findall(f"{page.title} {page.text[:_CHARACTERS_READ]}"))
        # A common word is in capitals too, where it opens a sentence.
        yield from (_Guess(w) for w in words if w[0].isupper() and w.lower() not in words)


def _from_index(library: Library, doubted: _Doubted) -> Iterator[_Guess]:
    """Any page's word, by the surest slips: two letters swapped, or one struck twice."""
    word = doubted.word[0][:_LONGEST_WORD]
    for at in range(1, len(word) - 1):
        before, first, second, after = word[:at], word[at], word[at + 1], word[at + 2 :]
        other = before + (first if first == second else second + first) + after
        terms = library.analyzer.query_terms(other)
        if terms and all(library.page_frequencies(terms)):
            yield _Guess(other)


def _cost(doubted: _Doubted, guess: _Guess) -> tuple[int, ...] | None:
    """Least for the likeliest guess. More letters are dropped or swapped than added or changed."""
    typed, meant = (plain(word).replace("'", "") for word in (doubted.word[0], guess.word))
    slips = _slips(doubted, typed, meant, guess.is_beside)
    if slips is None:
        return None
    is_added = len(typed) > len(meant) or not set(typed) <= set(meant)
    return slips, not guess.is_beside, is_added, not guess.is_title


def _slips(doubted: _Doubted, typed: str, meant: str, is_beside: bool) -> int | None:
    """How many slips make the one word of the other, if they are likely ones."""
    length, slips = max(len(typed), len(meant)), OSA.distance(typed, meant, score_cutoff=2)
    if slips > 1 + (length >= _FOR_TWO_SLIPS) or re.search(r"\d", meant):
        return None
    if is_beside or not slips:
        return slips if length >= _BESIDE_ITS_NAME else None
    at = Prefix.similarity(typed, meant)
    # "reported" is no slip for Reporter, nor "translated" for Translator.
    is_other_word = slips > 1 or (at == length - 1 and len(typed) >= len(meant))
    if length < doubted.least_length or (is_other_word and not doubted.is_name):
        return None
    if length >= _FOR_ANY_SLIP or sorted(typed) == sorted(meant):
        return slips
    if not at:  # Gambia and Zambia.
        return None
    return slips if len(typed) != len(meant) or _are_confused(typed[at] + meant[at]) else None


def _are_confused(pair: str) -> bool:
    if not pair.isascii():
        return True
    return bool(_CONFUSED.fullmatch(pair)) or pair in _KEYBOARD or pair[::-1] in _KEYBOARD
