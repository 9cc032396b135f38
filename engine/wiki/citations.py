"""Which of the sentences that a run was shown its answer rests on, and whether they support it."""

from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.steps import Citation, Step
from wikitrail.index.analysis import name_key, phrase_key
from wikitrail.index.library import Library
from wikitrail.index.search.query import Query

_MOST_CITATIONS = 4
_THOUGHT_WEIGHT = 0.7
_LEAST_GAIN = 0.08
_LEAST_COVERAGE = 0.55


class Support(NamedTuple):
    citations: tuple[Citation, ...]
    grounded: bool


class _Shown(NamedTuple):
    citation: Citation
    terms: frozenset[str]
    words: str

    def names(self, other: "_Shown") -> bool:
        title = other.citation.title
        return title != self.citation.title and f" {name_key(title)} " in self.words


def find_support(library: Library, question: str, answer: str, steps: Sequence[Step]) -> Support:
    analyzer = library.analyzer
    shown = [
        _Shown(c, frozenset(analyzer.terms(f"{c.title} {c.quote}")), f" {phrase_key(c.quote)} ")
        for step in steps
        for c in step.evidence
    ]
    asked = Query(library, question)
    reasoned = Query(library, " ".join(s.text for s in steps if s.kind == "thought"))
    answer_terms = set(analyzer.query_terms(answer))
    stating = [s for s in shown if answer_terms and answer_terms <= s.terms]
    chain = [max(stating, key=lambda s: _gain(s, [], asked, reasoned))] if stating else []
    while len(chain) < _MOST_CITATIONS:
        best = max(shown, key=lambda s: _gain(s, chain, asked, reasoned), default=None)
        if best is None or _gain(best, chain, asked, reasoned) < _LEAST_GAIN:
            break
        chain.append(best)
    coverage = asked.share(frozenset().union(*(s.terms for s in chain)))
    citations = tuple(s.citation for s in shown if s in chain)
    return Support(citations, bool(stating) and coverage >= _LEAST_COVERAGE)


def _gain(candidate: _Shown, chain: Sequence[_Shown], asked: Query, reasoned: Query) -> float:
    new = candidate.terms.difference(*(link.terms for link in chain))
    return asked.share(new) + _THOUGHT_WEIGHT * reasoned.share(new)
