"""A query as weighted terms: the rarer a term is in the library, the more it tells."""

import functools
import math
import re
import tomllib
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from importlib import resources
from typing import Any, NamedTuple

from wikitrail.index.analysis import Analyzer, base_language
from wikitrail.index.library import Library


class Query:
    """`keywords` is `text` without its question words. The `weights` of its terms sum to 1.

    Words of one family are one term; `counts` says how often the text has each.
    """

    def __init__(self, library: Library, text: str) -> None:
        analyzer = library.analyzer
        kin = _language(analyzer.language).kin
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

    def terms_in(self, text: str) -> frozenset[str]:
        """The query's terms that the text holds, themselves or by a word of their family."""
        return frozenset(self._stands_for[term] for term in self._find(text))

    def share(self, terms: Container[str]) -> float:
        """How much of the query those terms cover, from 0 to 1."""
        return sum(weight for term, weight in self.weights.items() if term in terms)


def without_question_words(text: str, language: str) -> str:
    return _language(language).question_words.sub(" ", text)


def rarities(library: Library, terms: Iterable[str]) -> dict[str, float]:
    """Inverse page frequency, scaled to 1 for a term that one page has, or none."""
    distinct = list(dict.fromkeys(terms))
    pages = library.info.articles + 1
    return {
        term: math.log(1 + pages / max(frequency, 1)) / math.log(1 + pages)
        for term, frequency in zip(distinct, library.page_frequencies(distinct), strict=True)
    }


def language_rules(code: str) -> Mapping[str, Any]:
    source = resources.files(__package__).joinpath("languages.toml")
    languages: dict[str, dict[str, Any]] = tomllib.loads(source.read_text(encoding="utf-8"))
    return languages.get(base_language(code), {})


class _Language(NamedTuple):
    question_words: re.Pattern[str]
    kin: Mapping[str, list[str]]


@functools.cache
def _language(code: str) -> _Language:
    known = language_rules(code)
    analyzer = Analyzer(code)
    families = [
        [analyzer.query_terms(word)[0] for word in family.split()]
        for family in known.get("families", ())
    ]
    return _Language(
        re.compile(known.get("question_words", "(?!)")),
        {term: family for family in families for term in family},
    )
