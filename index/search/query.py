"""A query as weighted terms: the rarer a term is in the library, the more it tells."""

import math
from collections import Counter
from collections.abc import Container, Iterable

from wikitrail.index.library.protocol import Library
from wikitrail.index.search.language import search_rules


class Query:
    """`keywords` is `text` without its question words. The `weights` of its terms sum to 1.

    Words of one family are one term; `counts` says how often the text has each.
    """

    def __init__(self, library: Library, text: str) -> None:
        analyzer = library.analyzer
        _, kin, places = search_rules(analyzer.language)
        self.text = text
        self.keywords = without_question_words(text, analyzer.language)
        if not analyzer.query_terms(self.keywords):
            self.keywords = text
        self._stands_for: dict[str, str] = {}
        for term in analyzer.query_terms(self.keywords):
            for word in kin.get(term, [term]):
                self._stands_for.setdefault(word, term)
        rarity = rarities(library, self._stands_for.values())
        total = sum(rarity.values())
        self.weights = {term: value / total for term, value in rarity.items()}
        written = (self._stands_for.get(term) for term in analyzer.terms(self.keywords))
        self.counts = Counter(filter(None, written)) | Counter(iter(rarity))
        self._find = analyzer.finder(self._stands_for)
        kinds = " ".join(match["kind"] or "" for match in places.asking.finditer(text))
        self._place_kinds = frozenset(self._stands_for[term] for term in self._find(kinds))
        self._place_label = places.label

    def terms_in(self, text: str) -> frozenset[str]:
        """The query's terms that the text holds, themselves or by a word of their family."""
        terms = frozenset(self._stands_for[term] for term in self._find(text))
        # "birth place: Ulm" meets the "city" of "Which city?", though it never says the word.
        if self._place_kinds and self._place_label.search(text):
            return terms | self._place_kinds
        return terms

    def share(self, terms: Container[str]) -> float:
        """How much of the query those terms cover, from 0 to 1."""
        return sum(weight for term, weight in self.weights.items() if term in terms)


def without_question_words(text: str, language: str) -> str:
    return search_rules(language).question_words.sub(" ", text)


def rarities(library: Library, terms: Iterable[str]) -> dict[str, float]:
    """Inverse page frequency, scaled to 1 for a term that one page has, or none."""
    distinct = list(dict.fromkeys(terms))
    pages = library.info.articles + 1
    return {
        term: math.log(1 + pages / max(frequency, 1)) / math.log(1 + pages)
        for term, frequency in zip(distinct, library.page_frequencies(distinct), strict=True)
    }
