"""The ZIM's full-text index, asked in the terms of wikitrail's analyzer."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from libzim.search import Query, Searcher

from wikitrail.index.analysis import Analyzer, is_unspaced, word_spans

# The index reads through the list of every page that has a query's rarest word.
COMMON_WORD_PAGES = 100_000

_TERMS_REMEMBERED = 20_000
# The index takes O'Brien, 1,000 and U.S. for one word each, where the analyzer sees two.
_WHOLE_WORD = re.compile(r"(?:[^\W\d_]\.){2,}|[^\W_]+(?:(?:['’&]|(?<=\d)[.,](?=\d))[^\W_]+)*")


class SpellingAnalyzer(Analyzer):
    """Remembers the word behind each term of a query.

    The index stems what it is asked, and a stem's stem may be another: `university` is the
    term `univers`, which finds other pages. Nor does the index fold the two kana.
    """

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._spellings: dict[str, str] = {}
        self._word_terms = lru_cache(maxsize=_TERMS_REMEMBERED)(super().query_terms)

    def query_terms(self, query: str) -> list[str]:
        if len(self._spellings) > _TERMS_REMEMBERED:
            self._spellings.clear()
        for word in _index_words(unicodedata.normalize("NFKC", query)):
            # Pairs come first, so that a single character ends up as its own spelling.
            self._spellings.update(dict.fromkeys(self._word_terms(word), word))
        return super().query_terms(query)

    def spelling(self, term: str) -> str:
        return self._spellings.get(term, term)


class WordIndex:
    """libzim requires every word of a query, knows no operators, and gives no scores."""

    def __init__(self, searcher: Searcher, analyzer: SpellingAnalyzer) -> None:
        self._searcher = searcher
        self._analyzer = analyzer
        self.frequency = lru_cache(maxsize=_TERMS_REMEMBERED)(self._count)

    def term_frequency(self, term: str) -> int:
        return self.frequency(self._analyzer.spelling(term))

    def paths(self, words: Iterable[str], limit: int) -> list[str]:
        """The best of the pages that have all the words."""
        return list(self._searcher.search(Query().set_query(" ".join(words))).getResults(0, limit))

    def _count(self, word: str) -> int:
        return int(self._searcher.search(Query().set_query(word)).getEstimatedMatches())


def _index_words(text: str) -> list[str]:
    """Whole words; in a script without spaces, each pair of characters and then each one."""
    words = []
    for word in _WHOLE_WORD.findall(text):
        if not is_unspaced(word):
            words.append(word)
            continue
        pieces = [word[start:end] for start, end in word_spans(word)]
        pairs = pairwise(pieces)
        words += [a + b for a, b in pairs if is_unspaced(a) and is_unspaced(b)] + pieces
    return words
