"""The few sentences of a page, from anywhere in it, that bear on a query."""

import heapq
import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from wikitrail.index.analysis import Analyzer
from wikitrail.index.page import Page
from wikitrail.index.search.by_title import opening
from wikitrail.index.search.query import Query
from wikitrail.index.sentences import Sentence, block_sentences

# Splitting sentences is the slow part, so only the best blocks of a long page are split.
_BLOCKS_SPLIT = 10
# Every sentence of a page is about its subject, whether or not it repeats the name.
_TITLE_TERM_WEIGHT = 0.15
# A sentence leans on its heading and on the sentence before it ("It opened in 1932").
_CONTEXT_WEIGHT = 0.4
_SHOWN_TERM_WEIGHT = 0.5
_LEAD_BONUS = 0.04
_LENGTH_PENALTY_CHARACTERS = 1500


class _Candidate(NamedTuple):
    sentence: Sentence
    terms: frozenset[str]
    context: frozenset[str]
    bonus: float


def best_sentences(
    page: Page, query: Query, analyzer: Analyzer, count: int, *, skip: Container[int] = ()
) -> list[Sentence]:
    """The best first, leaving out those that start at a position in `skip`."""
    wanted = frozenset(query.weights)
    blocks = [
        (placed, wanted.intersection(analyzer.terms(placed[2].text)))
        for placed in page.placed_blocks()
    ]
    weights = _weights_within_page(
        query, [terms for _, terms in blocks], analyzer.terms(page.title)
    )
    headings = {placed[1]: terms for placed, terms in blocks if placed[2].kind == "heading"}
    best_blocks = heapq.nlargest(
        _BLOCKS_SPLIT,
        ((placed, terms) for placed, terms in blocks if terms or placed[1] in headings),
        key=lambda block: _match(block[1], headings.get(block[0][1], frozenset()), weights),
    )
    lead = opening(page, analyzer.language).sentences
    bonuses = {sentence.start: _LEAD_BONUS / place for place, sentence in enumerate(lead, 1)}
    runs = [lead, *(block_sentences(*placed, analyzer.language) for placed, _ in best_blocks)]
    candidates: dict[int, _Candidate] = {}
    for run in runs:
        before: frozenset[str] = frozenset()
        for sentence in run:
            terms = wanted.intersection(analyzer.terms(sentence.text))
            context = before | headings.get(sentence.section, frozenset())
            if sentence.start not in skip:
                bonus = bonuses.get(sentence.start, 0.0)
                candidates[sentence.start] = _Candidate(sentence, terms, context, bonus)
            before = terms
    return list(_pick(list(candidates.values()), weights, count))


def _weights_within_page(
    query: Query, blocks: list[frozenset[str]], title_terms: Container[str]
) -> dict[str, float]:
    """A term that runs through the whole page says little about where to look in it."""
    spread = Counter(term for terms in blocks for term in terms)
    return {
        term: weight
        * (_TITLE_TERM_WEIGHT if term in title_terms else 1.0)
        / (1 + math.log(max(spread[term], 1)) / 3)
        for term, weight in query.weights.items()
    }


def _match(terms: frozenset[str], context: frozenset[str], weights: Mapping[str, float]) -> float:
    # Summed exactly, or the order of a set would settle ties differently in each run.
    direct = math.fsum(weights[term] for term in terms)
    return direct + _CONTEXT_WEIGHT * math.fsum(weights[term] for term in context - terms)


def _pick(
    candidates: list[_Candidate], weights: dict[str, float], count: int
) -> Iterator[Sentence]:
    def score(candidate: _Candidate) -> float:
        length = 1 + len(candidate.sentence.text) / _LENGTH_PENALTY_CHARACTERS
        return _match(candidate.terms, candidate.context, weights) / length + candidate.bonus

    for _ in range(min(count, len(candidates))):
        best = max(candidates, key=score)
        if not score(best):
            return
        yield best.sentence
        candidates.remove(best)
        for term in best.terms:
            weights[term] *= _SHOWN_TERM_WEIGHT
