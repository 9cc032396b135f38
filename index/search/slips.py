"""Mends a misspelt name in a question.

There is no dictionary, and a small library lacks many right words. So only a word that no page
and no title has is doubted, and it gives way only to a name that a likely slip would turn into it.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from wikitrail.index.analysis import APOSTROPHES, is_unspaced, name_key, phrase_key, plain
from wikitrail.index.library import Library
from wikitrail.index.search.language import search_rules
from wikitrail.index.search.names import is_case_telling
from wikitrail.index.search.query import without_question_words

_WORD = re.compile(rf"[^\W\u0e01-\U0003134f]+(?:[{APOSTROPHES}](?!s\b)\w+)*")
_MOST_WORDS_DOUBTED = 3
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


def without_slips(library: Library, text: str) -> str:
    for doubted in reversed(list(islice(_doubted_words(library, text), _MOST_WORDS_DOUBTED))):
        if meant := _from_titles(library, doubted) or _from_pages(library, doubted, text):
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


def _from_titles(library: Library, doubted: _Doubted) -> str | None:
    """A word of a title. Best is one that has the question's next word beside it as well."""
    found = []
    for phrase in doubted.phrases:
        for title in library.similar_titles(phrase, _TITLES_TRIED):
            words = _WORD.findall(title)
            is_beside = not doubted.neighbours.isdisjoint(map(plain, words))
            for word in words:
                is_whole = name_key(title) == phrase_key(word)
                if (is_whole or is_beside or word[0].isupper()) and (
                    slips := _slips(doubted, word, is_beside)
                ):
                    found.append((slips, not is_beside, not is_whole, len(found), word))
    return min(found)[-1] if found else None


def _from_pages(library: Library, doubted: _Doubted, text: str) -> str | None:
    """A name in the pages that the rest of the question finds, or that a redirect leads to."""
    if not doubted.is_name:
        return None
    keywords = without_question_words(text, library.analyzer.language)
    titles = library.similar_titles(doubted.word[0], 1)
    titles += [hit.title for hit in library.rank(keywords, _PAGES_READ)]
    for page in filter(None, map(library.page, titles)):
        words = dict.fromkeys(_WORD.findall(f"{page.title} {page.text[:_CHARACTERS_READ]}"))
        for word in words:
            # A common word is in capitals too, where it opens a sentence.
            is_name = word[0].isupper() and word.lower() not in words
            if is_name and _slips(doubted, word, False) == 1:
                return str(word)
    return None


def _slips(doubted: _Doubted, word: str, is_beside: bool) -> int | None:
    """How many slips make the doubted word of this one, if they are likely ones."""
    typed, meant = (plain(each).replace("'", "") for each in (doubted.word[0], word))
    length, slips = max(len(typed), len(meant)), OSA.distance(typed, meant, score_cutoff=2)
    if slips > 1 + (length >= _FOR_TWO_SLIPS) or re.search(r"\d", word):
        return None
    if not slips:
        return 1
    if is_beside:
        return slips if length >= _BESIDE_ITS_NAME else None
    at = Prefix.similarity(typed, meant)
    # "reported" is no slip for Reporter, nor "translated" for Translator.
    is_other_word = slips > 1 or (at == length - 1 and len(typed) == len(meant))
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
