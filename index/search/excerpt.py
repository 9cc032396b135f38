"""The few sentences of a page, from anywhere in it, that bear on a query."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from wikitrail.index.search.by_title import Found, opening
from wikitrail.index.search.places import place_field
from wikitrail.index.search.query import Query
from wikitrail.index.text.analysis import name_key
from wikitrail.index.text.page import Page
from wikitrail.index.text.sentences import Sentence, block_sentences

BEST_SENTENCES = 3

# Splitting sentences is slow, so only the best blocks of a long page are split.
_BLOCKS_SPLIT = 10
# Every sentence of a page is about its subject, whether or not it repeats the name.
_TITLE_TERM_WEIGHT = 0.15
# A sentence leans on its heading and on the sentences beside it ("It opened in 1932").
_CONTEXT_WEIGHT = 0.4
_SHOWN_TERM_WEIGHT = 0.5
_CAPTION_WEIGHT = 0.5
_LEAD_BONUS = 0.1
_LENGTH_PENALTY_CHARACTERS = 1500
# Sentences far weaker than the best only distract a small model.
_LEAST_OF_BEST = 0.35

_NO_TERMS: frozenset[str] = frozenset()


class _Candidate(NamedTuple):
    sentence: Sentence
    terms: frozenset[str]
    context: frozenset[str]
    bonus: float


def excerpt(page: Page, query: Query, language: str, question: Query | None = None) -> Found:
    """A page's first sentence, which says what it is about, then its best ones for the query.

    `question` is what was asked, if the query has more words than that.
    """
    lead = opening(page, language).sentences
    blocks = [(placed, query.terms_in(placed.block.text)) for placed in page.placed_blocks()]
    weights = _weights_within_page(query, page, [terms for _, terms in blocks])
    headings = {placed.section: terms for placed, terms in blocks if placed.block.kind == "heading"}
    subject = name_key(page.title)
    scored = [
        (_match(terms, headings.get(placed.section, _NO_TERMS), weights), -placed.start, placed)
        for placed, terms in blocks
        # An infobox's "name" field only repeats the title.
        if placed.block.kind != "field" or name_key(placed.block.text.partition(":")[2]) != subject
    ]
    best_blocks = [placed for score, _, placed in heapq.nlargest(_BLOCKS_SPLIT, scored) if score]
    bonuses = {sentence.start: _LEAD_BONUS / place for place, sentence in enumerate(lead, 1)}
    candidates: dict[int, _Candidate] = {}
    for run in (lead, *(block_sentences(placed, language) for placed in best_blocks)):
        sentences = list(run)
        held = [_NO_TERMS, *(query.terms_in(sentence.text) for sentence in sentences), _NO_TERMS]
        for place, sentence in enumerate(sentences, 1):
            context = held[place - 1] | held[place + 1] | headings.get(sentence.section, _NO_TERMS)
            bonus = bonuses.get(sentence.start, 0.0)
            candidates[sentence.start] = _Candidate(sentence, held[place], context, bonus)
    for term in query.terms_in(lead[0].text) if lead else ():
        weights[term] *= _SHOWN_TERM_WEIGHT
    first = lead[:1]
    where = [s for s in place_field(page, question or query, first, language) if s not in first]
    rest = [each for each in candidates.values() if each.sentence not in (*first, *where)]
    return Found(page, (*first, *islice(chain(where, _pick(rest, weights)), BEST_SENTENCES)))


def _weights_within_page(
    query: Query, page: Page, blocks: list[frozenset[str]]
) -> dict[str, float]:
    """A term that runs through the whole page says little about where to look in it."""
    spread = Counter(term for terms in blocks for term in terms)
    title_terms = query.terms_in(page.title)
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


def _pick(candidates: list[_Candidate], weights: dict[str, float]) -> Iterator[Sentence]:
    def score(candidate: _Candidate) -> float:
        length = 1 + len(candidate.sentence.text) / _LENGTH_PENALTY_CHARACTERS
        worth = _CAPTION_WEIGHT if candidate.sentence.kind == "caption" else 1.0
        return (
            worth * _match(candidate.terms, candidate.context, weights) / length + candidate.bonus
        )

    least = _LEAST_OF_BEST * max(map(score, candidates), default=0.0)
    while candidates:
        best = max(candidates, key=score)
        if score(best) <= least:
            return
        yield best.sentence
        candidates.remove(best)
        for term in best.terms:
            weights[term] *= _SHOWN_TERM_WEIGHT
