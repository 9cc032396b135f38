"""The infobox field that says where.

"Where" is no term of a query, so by terms alone "birth place" is no better than "birth name".
"""

from collections.abc import Sequence

from wikitrail.index.search.language import search_rules
from wikitrail.index.search.query import Query
from wikitrail.index.text.analysis import is_unspaced
from wikitrail.index.text.page import Page
from wikitrail.index.text.sentences import Sentence, block_sentences


def place_field(
    page: Page, question: Query, first: Sequence[Sentence], language: str
) -> list[Sentence]:
    """One field, or none. `first` holds the page's first sentence."""
    rules = search_rules(language).places
    rest, askings = rules.asking.subn(" ", question.text)
    if not askings:
        return []
    subject = question.terms_in(page.title)
    # A page that is not named can only be meant by way of another: "the designer of Tarn Light".
    if not (subject or rules.relation.search(question.text)):
        return []
    asked = question.terms_in(rest) - subject
    known = subject.union(*(question.terms_in(sentence.text) for sentence in first))
    # "Where was Varn's son born?" names Varn, and has a word to spare: it is not about her.
    spare = question.terms_in(rules.filler.sub(" ", rest)) - known if subject else frozenset()
    fitting = []
    for placed in (each for each in page.placed_blocks() if each.block.kind == "field"):
        label = placed.block.text.partition(":")[0]
        if rules.label.search(f"{label}: "):
            terms = question.terms_in(label) & asked
            if terms and all(_is_among(terms, term) for term in spare):
                fitting.append((question.share(terms), -placed.start, placed))
    return list(block_sentences(max(fitting)[-1], language))[:1] if fitting else []


def _is_among(terms: frozenset[str], term: str) -> bool:
    """A kanji is a term by itself too, and goes with the pair that it is part of."""
    return term in terms or (is_unspaced(term) and any(term in pair for pair in terms))
