"""A claim, parted into what it is about and what it says of that."""

from wikitrail.engine.checking.known import known_of
from wikitrail.engine.documents.grammar import grammar_of
from wikitrail.index.library import Library
from wikitrail.index.search.names import named_pages
from wikitrail.index.search.query import Query

# A wrong number would lead to some other sentence that happens to hold it.
_NUMBER_WEIGHT = 0.4
_LEAST_NAME_STRENGTH = 0.25


class Claim:
    """`subject_pages` are those that its subject names, by a title or a redirect."""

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

    def said_of(self, title: str) -> frozenset[str]:
        """Its terms, less those that name the page and those that only negate or restrict."""
        return frozenset(self.query.weights) - self.query.terms_in(title) - self._cues

    def held_by(self, title: str, sentence: str) -> frozenset[str]:
        return self.query.terms_in(f"{title} {sentence}") - self._cues

    def worth(self, terms: frozenset[str]) -> float:
        share = self.query.share
        return share(terms - self.numbers) + _NUMBER_WEIGHT * share(terms & self.numbers)
