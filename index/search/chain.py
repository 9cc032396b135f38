"""The pages through which a question leads, as "the mayor of the town where Varn was born" does.

A link spends the words of the question that stand beside it ("born"), and its page those that say
what it is ("town"). The best chain spends the most.
"""

import heapq
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wikitrail.index.library.protocol import Library
from wikitrail.index.search.by_title import Found
from wikitrail.index.search.excerpt import excerpt
from wikitrail.index.search.names import named_pages
from wikitrail.index.search.query import Query
from wikitrail.index.text.analysis import without_qualifier
from wikitrail.index.text.page import Link
from wikitrail.index.text.sentences import Sentence

_MOST_PAGES = 4
_LINKS_TRIED = 2
_LEAST_NAME_STRENGTH = 0.4
_HOP_COST = 0.02
# Words that do not come between a link and the one before it may belong to another.
_FAR_WORD_WEIGHT = 0.4


class Hop(NamedTuple):
    """`sentence` leads to the next page or, on the last, best meets what is left of the question.

    `terms` are those of the question that it spends.
    """

    found: Found
    sentence: Sentence | None
    terms: frozenset[str]

    @property
    def is_by_link(self) -> bool:
        """Whether its sentence has real links, and does not only name other pages."""
        return bool(self.sentence and self.sentence.anchors)


class _Lead(NamedTuple):
    worth: float
    title: str
    hop: Hop


def chain_from(library: Library, query: Query, start: Found) -> list[Hop]:
    left = query.counts - Counter(query.terms_in(without_qualifier(start.page.title)))
    return _Walk(library, query).best(start, left, (start.page.title,))[1]


class _Walk:
    def __init__(self, library: Library, query: Query) -> None:
        self._library = library
        self._query = query

    def best(
        self, found: Found, left: Counter[str], path: tuple[str, ...]
    ) -> tuple[float, list[Hop]]:
        """How much of what is left the best chain from this page on spends, and its hops."""
        if not found.sentences:
            return 0.0, [Hop(found, None, frozenset())]
        kind = self._among(left, _unlinked(found.sentences[0])) if len(path) > 1 else frozenset()
        left = left - Counter(kind)
        ends = (Hop(found, s, self._among(left, s.text)) for s in found.sentences)
        end = max(ends, key=lambda hop: self._worth(hop.terms))
        chains = [(self._worth(end.terms), [end])]
        links = self._links(found, left, path) if len(path) < _MOST_PAGES else ()
        for link in heapq.nlargest(_LINKS_TRIED, links, key=lambda link: link.worth):
            after = left - Counter(link.hop.terms)
            page = self._library.page(link.title) if after else None
            if page and page.title not in path and not page.is_disambiguation:
                onward = excerpt(page, self._query, self._library.info.language)
                worth, hops = self.best(onward, after, (*path, page.title))
                chains.append((link.worth + worth - _HOP_COST, [link.hop, *hops]))
        worth, hops = max(chains, key=lambda chain: chain[0])
        return self._worth(kind) + worth, hops

    def _links(self, found: Found, left: Counter[str], path: tuple[str, ...]) -> Iterator[_Lead]:
        kind = self._among(left, _unlinked(found.sentences[0]))
        for place, sentence in enumerate(found.sentences):
            # In "The town is twinned with Ulm", "town" is the page itself.
            terms = self._among(left, _unlinked(sentence)).difference(kind if place else ())
            if not terms:
                continue
            for title, words in self._words_before_links(sentence):
                near = terms & self._query.terms_in(words)
                worth = self._worth(near) or _FAR_WORD_WEIGHT * self._worth(terms)
                if title not in path:
                    yield _Lead(worth, title, Hop(found, sentence, near or terms))

    def _words_before_links(self, sentence: Sentence) -> Iterator[tuple[str, str]]:
        """Each title that it links to, or else names, with the words since the one before."""
        since = 0
        for start, end, title in sorted(sentence.anchors or self._names_in(sentence.text)):
            yield title, sentence.text[since:start]
            since = end

    def _names_in(self, text: str) -> Iterator[Link]:
        for title, strength in named_pages(self._library, text, capitalised_only=True).items():
            if strength >= _LEAST_NAME_STRENGTH:
                name = without_qualifier(title)
                start = text.find(name)
                yield Link(start, start + len(name), title) if start >= 0 else Link(0, 0, title)

    def _worth(self, terms: frozenset[str]) -> float:
        """A relation is often a common word, so rarity is only half of it."""
        return (self._query.share(terms) + len(terms) / max(len(self._query.weights), 1)) / 2

    def _among(self, left: Counter[str], text: str) -> frozenset[str]:
        return self._query.terms_in(text).intersection(left)


def _unlinked(sentence: Sentence) -> str:
    """Without the names that it links to, whose words say nothing of how they are related."""
    text = sentence.text
    for start, end, _ in reversed(sentence.anchors):
        if not text[start:end].islower():
            text = f"{text[:start]} {text[end:]}"
    return text
