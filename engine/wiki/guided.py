"""Guided Search and Lookup for one question. No sentence is shown twice."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import dropwhile, zip_longest

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.steps import Step, told
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.wiki.passages import LOOKUP, SEARCH, passages
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.by_title import Found, lookup
from wikitrail.index.search.chain import Hop, chain_from
from wikitrail.index.search.excerpt import excerpt
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.names import names
from wikitrail.index.search.query import Query
from wikitrail.index.text.page import Page
from wikitrail.index.text.sentences import Sentence

_OPENING_PAGES = 3
_LATER_PAGES = 2
_LOOKUP_SENTENCES = 3
# A page that is beside the point misleads a small model. So a third page must score near the
# second, and where the first covers most of the question, another must be named or add to it.
_COVERED_BY_ONE_PAGE = 0.9
_LEAST_SCORE = 1.3
_LEAST_ADDED = 0.05
_LEAST_THIRD = 0.55
# Reading is most of a question's time. Bytes follow tokens across scripts better than characters.
_OBSERVATION_BYTES = 1500


class GuidedWiki:
    def __init__(self, library: Library, prompts: Prompts, question: str) -> None:
        self._library = library
        self._prompts = prompts
        self._asked = Query(library, question)
        self._pages: list[Page] = []  # The current page first.
        self._shown: defaultdict[str, set[int]] = defaultdict(set)
        self.chain: list[Hop] = []

    @property
    def verbs(self) -> Sequence[str]:
        return (SEARCH, LOOKUP) if self._pages else (SEARCH,)

    def act(self, action: Action) -> Step:
        return (self._search if action.verb == SEARCH else self._lookup)(action.argument)

    def unread_lead(self) -> str | None:
        """The next page on the question's chain, if it or a later one says more about it."""
        read = {page.title for page in self._pages}
        ahead = list(dropwhile(lambda hop: hop.found.page.title in read, self.chain))
        return ahead[0].found.page.title if any(hop.terms for hop in ahead) else None

    def _search(self, text: str) -> Step:
        results = self._opening_results() if text == self._asked.text else self._results(text)
        if not results:
            return told(self._prompts.nothing_found.format(query=text))
        self._turn_to([found.page for found in results])
        # Weaker sentences in place of those already seen would only lead the model away.
        return self._show(results) or told(self._prompts.nothing_new.format(query=text))

    def _opening_results(self) -> list[Found]:
        results = guided_search(self._library, self._asked.text, _OPENING_PAGES)
        if results:
            self.chain = chain_from(self._library, self._asked, results[0])
        if len(results) < 2:
            return results
        first, second, *rest = results
        others = [second, *(found for found in rest if found.score >= _LEAST_THIRD * second.score)]
        covered = self._asked.terms_in(f"{first.page.title} {first.snippet()}")
        if self._asked.share(covered) >= _COVERED_BY_ONE_PAGE:
            others = [found for found in others if self._adds_to(covered, found)]
        needed = {hop.found.page.title for hop in self.chain if hop.terms}
        return [first, *(f for f in results[1:] if f in others or f.page.title in needed)]

    def _adds_to(self, covered: frozenset[str], found: Found) -> bool:
        terms = self._asked.terms_in(found.snippet())
        return names(self._asked.text, found.page.title) or (
            found.score >= _LEAST_SCORE and self._asked.share(terms - covered) >= _LEAST_ADDED
        )

    def _results(self, text: str) -> list[Found]:
        """The page that the model names, else the best two, as they bear on the question too."""
        pages = [found.page for found in guided_search(self._library, text, _LATER_PAGES)]
        if pages and names(text, pages[0].title) and not pages[0].is_disambiguation:
            del pages[1:]
        query = Query(self._library, f"{text} {self._asked.text}")
        return [excerpt(page, query, self._library.info.language, self._asked) for page in pages]

    def _lookup(self, keyword: str) -> Step:
        """The current page is tried first, then the others that this run has seen."""
        if not self._pages:
            return told(self._prompts.no_page)
        matched = False
        for page in self._pages:
            matches = lookup(page, keyword, self._library.info.language)
            matched = matched or bool(matches)
            best = sorted(self._unseen(page, matches), key=lambda match: -self._share(match.text))
            if step := self._show([Found(page, tuple(best[:_LOOKUP_SENTENCES]))]):
                self._turn_to([page])
                return step
        pattern = self._prompts.no_more_matches if matched else self._prompts.no_match
        return told(pattern.format(keyword=keyword, title=self._pages[0].title))

    def _share(self, text: str) -> float:
        return self._asked.share(self._asked.terms_in(text))

    def _unseen(self, page: Page, sentences: Sequence[Sentence]) -> list[Sentence]:
        return [sentence for sentence in sentences if sentence.start not in self._shown[page.title]]

    def _turn_to(self, pages: list[Page]) -> None:
        titles = {page.title for page in pages}
        self._pages = pages + [page for page in self._pages if page.title not in titles]

    def _show(self, results: Sequence[Found]) -> Step | None:
        """Each page's best new sentence, then each one's second best, and so on while they fit."""
        kept: list[list[Sentence]] = [[] for _ in results]
        room = _OBSERVATION_BYTES
        for row in zip_longest(*(self._unseen(found.page, found.sentences) for found in results)):
            for found, sentences, sentence in zip(results, kept, row, strict=True):
                if sentence and (size := len(sentence.text.encode())) <= room:
                    sentences.append(sentence)
                    self._shown[found.page.title].add(sentence.start)
                    room -= size
        step = passages(Found(f.page, tuple(k)) for f, k in zip(results, kept, strict=True))
        return step if step.evidence else None
