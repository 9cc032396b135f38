"""Guided search for a claim, which is mostly decided by a sentence or two about its subject."""

from wikitrail.engine.claims.weighing.claim import Claim
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.wiki.guided import GuidedWiki
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.by_title import Found
from wikitrail.index.search.excerpt import excerpt
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.names import names
from wikitrail.index.search.query import Query
from wikitrail.index.text.sentences import Sentence

_PAGES = 3
_BYTES = 520
_LEAST_GAIN = 0.05
_ALL = 0.99


class ClaimWiki(GuidedWiki):
    def __init__(self, library: Library, prompts: Prompts, claim: Claim) -> None:
        super().__init__(library, prompts, claim.text)
        self._claim = claim

    def _opening_results(self) -> list[Found]:
        results = guided_search(self._library, self._claim.text, _PAGES)
        results = [found for found in results if found.sentences]
        if not results:
            return []
        first = self._leading(results)
        others = [found for found in results if found is not first]
        if self._claim.values and self._claim.matter:
            matter = Query(self._library, self._claim.matter_words())
            more = excerpt(first.page, matter, self._library.info.language).sentences
            telling = [sentence for sentence in more if matter.terms_in(sentence.text)]
            sentences = dict.fromkeys([first.sentences[0], *telling, *first.sentences])
            first = Found(first.page, tuple(sentences))
        return _Choice(self._claim, first, [first, *others]).chosen(self._best(first))

    def _leading(self, results: list[Found]) -> Found:
        """The subject's page, unless another speaks of the subject and meets the claim better."""
        claim, top = self._claim, results[0]
        own = next((found for found in results if found.page.title in claim.subject_pages), top)
        if not claim.subject_terms <= claim.held_by(top.page.title, self._best(top).text):
            return own
        return max((own, top), key=lambda found: self._worth(found, self._best(found)))

    def _best(self, found: Found) -> Sentence:
        return max(found.sentences, key=lambda sentence: self._worth(found, sentence))

    def _worth(self, found: Found, sentence: Sentence) -> float:
        return self._claim.worth(self._claim.held_by(found.page.title, sentence.text))


class _Choice:
    """The first page's best sentence and its opening, then whichever adds most to them."""

    def __init__(self, claim: Claim, first: Found, results: list[Found]) -> None:
        self._claim = claim
        self._first = first
        self._left = [(found, sentence) for found in results for sentence in found.sentences]
        self._kept: list[tuple[Found, Sentence]] = []
        self._covered: frozenset[str] = frozenset()
        self._room = _BYTES

    def chosen(self, best: Sentence) -> list[Found]:
        first = self._first
        for sentence in dict.fromkeys((best, first.sentences[0])):
            self._take(first, sentence)
        while self._room > 0:
            related = [pair for pair in self._left if self._is_related(*pair)]
            pair = max(related, key=lambda pair: self._gain(*pair), default=None)
            if pair is None or self._gain(*pair) < _LEAST_GAIN:
                break
            self._take(*pair)
        # The model must judge the rest: a sentence with a wanted name may state the claim in other
        # words, and what contradicts a claim often shares no word with it.
        if self._claim.query.share(self._covered) < _ALL:
            rest = [sentence for found, sentence in self._left if found is first]
            for sentence in sorted(
                rest, key=lambda sentence: not self._has_wanted_values(sentence)
            ):
                if len(sentence.text.encode()) <= self._room or self._has_wanted_values(sentence):
                    self._take(first, sentence)
        pages = {found.page.title: found.page for found, _ in self._kept}.values()
        return [Found(p, tuple(s for f, s in self._kept if f.page is p)) for p in pages]

    def _take(self, found: Found, sentence: Sentence) -> None:
        self._left.remove((found, sentence))
        self._kept.append((found, sentence))
        self._covered |= self._claim.held_by(found.page.title, sentence.text)
        self._room -= len(sentence.text.encode())

    def _gain(self, found: Found, sentence: Sentence) -> float:
        held = self._claim.held_by(found.page.title, sentence.text)
        is_aside = found is self._first and not self._claim.is_on_the_matter(held)
        return self._claim.worth(held - self._claim.values if is_aside else held, self._covered)

    def _has_wanted_values(self, sentence: Sentence) -> bool:
        wanted = self._claim.values - self._covered
        return bool(wanted) and wanted <= self._claim.query.terms_in(sentence.text)

    def _is_related(self, found: Found, sentence: Sentence) -> bool:
        title = found.page.title
        return (
            found is self._first
            or (title in self._claim.subject_pages and not names(self._first.page.title, title))
            or names(sentence.text, self._first.page.title)
            or any(title in kept.links or names(kept.text, title) for _, kept in self._kept)
        )
