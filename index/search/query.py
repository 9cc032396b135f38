"""A query as weighted terms: the rarer a term is in the library, the more it tells."""

import functools
import math
import re
import tomllib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from importlib import resources

from wikitrail.index.library import Library


@dataclass(frozen=True, slots=True)
class Query:
    """`keywords` is `text` without question words. The `weights` sum to 1."""

    text: str
    keywords: str
    weights: Mapping[str, float]

    def share(self, terms: Container[str]) -> float:
        """How much of the query those terms cover, from 0 to 1."""
        return sum(weight for term, weight in self.weights.items() if term in terms)


def parse_query(library: Library, text: str) -> Query:
    pattern = _question_words().get(library.info.language.partition("-")[0])
    keywords = re.sub(pattern, " ", text) if pattern else text
    terms = library.analyzer.query_terms(keywords)
    if not terms:
        keywords, terms = text, library.analyzer.query_terms(text)
    rarity = rarities(library, terms)
    total = sum(rarity.values())
    return Query(text, keywords, {term: value / total for term, value in rarity.items()})


def rarities(library: Library, terms: Iterable[str]) -> dict[str, float]:
    """Inverse page frequency, scaled to 1 for a term that one page has, or none."""
    distinct = list(dict.fromkeys(terms))
    pages = library.info.articles + 1
    return {
        term: math.log(1 + pages / max(frequency, 1)) / math.log(1 + pages)
        for term, frequency in zip(distinct, library.page_frequencies(distinct), strict=True)
    }


@functools.cache
def _question_words() -> dict[str, str]:
    source = resources.files(__package__).joinpath("question_words.toml")
    return tomllib.loads(source.read_text(encoding="utf-8"))
