"""A claim, parted into what it is about and what it says of that."""

import re

from wikitrail.engine.claims.grammar import grammar_of
from wikitrail.engine.claims.weighing.known import known_of
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.names import named_pages
from wikitrail.index.search.query import Query
from wikitrail.index.text.analysis import is_unspaced, word_spans

# On a long page, a wrong name or number is likely to stand in some sentence on another matter.
_STRAY_VALUE_WEIGHT = 0.1
_VALUE_WEIGHT = 0.5
_LEAST_NAME_STRENGTH = 0.25


class Claim:
    """`subject_pages` are those that its subject names, by a title or a redirect.

    In "Varn was born in Ulm in 1850", the `matter` is "born", and the `values` are the rest.
    """

    def __init__(self, library: Library, text: str) -> None:
        self.text = text
        self.known = known_of(library.info.language)
        self.query = query = Query(library, text)
        self.subject = grammar_of(text).subject(text)
        named = named_pages(library, self.subject)
        self.subject_pages = {title for title in named if named[title] >= _LEAST_NAME_STRENGTH}
        self.numbers = frozenset(term for term in query.weights if term[0].isdecimal())
        self.names = query.terms_in(" ".join(w for w in text.split()[1:] if w[0].isupper()))
        cues = (m[0] for p in (self.known.negation, self.known.exclusion) for m in p.finditer(text))
        self._cues = query.terms_in(" ".join(cues))
        # "The capital of Peru" is about Peru.
        owner = re.search(r"^The [a-z ]+ (?:of|in) (?:the )?([A-Z].*)", self.subject)
        self.subject_terms = query.terms_in(owner[1] if owner else self.subject)
        self.values = (self.names | self.numbers) - self.subject_terms
        self.matter = frozenset(query.weights) - self.values - self.subject_terms - self._cues
        self.matter -= query.terms_in(" ".join(self.known.light.findall(text)))

    def said_of(self, title: str) -> frozenset[str]:
        """Its terms, less those that name the page and those that only negate or restrict."""
        return frozenset(self.query.weights) - self.query.terms_in(title) - self._cues

    def held_by(self, title: str, sentence: str) -> frozenset[str]:
        return self.query.terms_in(f"{title} {sentence}") - self._cues

    def worth(self, held: frozenset[str], covered: frozenset[str] = frozenset()) -> float:
        """What a sentence that holds those terms adds to the ones already covered."""
        is_stray = not (held & self.matter or self.is_on_the_matter(held))
        weight = _STRAY_VALUE_WEIGHT if is_stray else _VALUE_WEIGHT
        new, share = held - covered, self.query.share
        return share(new - self.values) + weight * share(new & self.values)

    def is_on_the_matter(self, held: frozenset[str]) -> bool:
        """In its words, or in others: a name and a number hardly meet by chance."""
        is_telling = (
            self.values <= held and self.values & self.numbers and self.values - self.numbers
        )
        return 2 * len(held & self.matter) > len(self.matter) or not self.matter or bool(is_telling)

    def matter_words(self) -> str:
        """By these a search finds the true value, where the claim has a wrong one."""
        words = (self.text[start:end] for start, end in word_spans(self.text))
        if is_unspaced(self.text):
            return re.sub(r"\d+", " ", self.text.replace(self.subject, " ", 1))
        return " ".join(word for word in words if self.query.terms_in(word) & self.matter)
