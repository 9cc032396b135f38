"""Guided Search and Lookup for one question. No sentence is shown twice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from typing import TypeAlias

from wikitrail.engine.actions import Action
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.steps import Citation, Step
from wikitrail.index.library import Library
from wikitrail.index.page import Page
from wikitrail.index.search.by_title import Found, lookup
from wikitrail.index.search.excerpt import excerpt
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.names import names
from wikitrail.index.search.query import Query
from wikitrail.index.sentences import Sentence

SEARCH = "Search"
LOOKUP = "Lookup"

_OPENING_PAGES = 3
_LATER_PAGES = 2
# A third page is shown only if it scores nearly as well as the second.
_LEAST_THIRD = 0.65
# Reading is most of a question's time. Bytes follow tokens across scripts better than characters.
_OBSERVATION_BYTES = 1500
_LOOKUP_SENTENCES = 3

_Excerpt: TypeAlias = tuple[Page, list[Sentence]]


class WikiEnvironment:
    def __init__(self, library: Library, prompts: Prompts, question: str) -> None:
        self._library = library
        self._prompts = prompts
        self._question = question
        self._pages: list[Page] = []  # The current page first.
        self._shown: defaultdict[str, set[int]] = defaultdict(set)

    @property
    def verbs(self) -> Sequence[str]:
        return (SEARCH, LOOKUP) if self._pages else (SEARCH,)

    def act(self, action: Action) -> Step:
        return (
            self._search(action.argument)
            if action.verb == SEARCH
            else self._lookup(action.argument)
        )

    def _search(self, text: str) -> Step:
        results = self._opening_results() if text == self._question else self._results(text)
        if not results:
            return _told(self._prompts.nothing_found.format(query=text))
        self._turn_to([found.page for found in results])
        # Weaker sentences in place of those already seen would only lead the model away.
        return self._show(results) or _told(self._prompts.nothing_new.format(query=text))

    def _opening_results(self) -> list[Found]:
        results = guided_search(self._library, self._question, _OPENING_PAGES)
        return results[:2] + [f for f in results[2:] if f.score >= _LEAST_THIRD * results[1].score]

    def _results(self, text: str) -> list[Found]:
        """The page that the model names, else the best two, as they bear on the question too."""
        pages = [found.page for found in guided_search(self._library, text, _LATER_PAGES)]
        if pages and names(text, pages[0].title) and not pages[0].is_disambiguation:
            del pages[1:]
        query = Query(self._library, f"{text} {self._question}")
        return [excerpt(page, query, self._library.info.language) for page in pages]

    def _lookup(self, keyword: str) -> Step:
        """The current page is tried first, then the others that this run has seen."""
        matched = False
        for page in self._pages:
            matches = lookup(page, keyword, self._library.info.language)
            matched = matched or bool(matches)
            if step := self._show([Found(page, tuple(self._rank(page, matches)))]):
                self._turn_to([page])
                return step
        pattern = self._prompts.no_more_matches if matched else self._prompts.no_match
        return _told(pattern.format(keyword=keyword, title=self._pages[0].title))

    def _rank(self, page: Page, matches: list[Sentence]) -> list[Sentence]:
        query = Query(self._library, self._question)
        unseen = (match for match in matches if match.start not in self._shown[page.title])
        return sorted(unseen, key=lambda match: -query.share(query.terms_in(match.text)))[
            :_LOOKUP_SENTENCES
        ]

    def _turn_to(self, pages: list[Page]) -> None:
        titles = {page.title for page in pages}
        self._pages = pages + [page for page in self._pages if page.title not in titles]

    def _show(self, results: Sequence[Found]) -> Step | None:
        unseen = [
            (
                found.page,
                [s for s in found.sentences if s.start not in self._shown[found.page.title]],
            )
            for found in results
        ]
        evidence = tuple(
            Citation(page.title, s.section, s.text, s.start, page.url, page.revision, s.links)
            for page, sentences in _within_budget(unseen)
            for s in sorted(sentences, key=lambda s: (s.kind == "field", s.start))
        )
        for citation in evidence:
            self._shown[citation.title].add(citation.start)
        return Step("observation", _as_text(evidence), "engine", evidence) if evidence else None


def _told(text: str) -> Step:
    return Step("observation", text, "engine")


def _within_budget(pages: Sequence[_Excerpt]) -> list[_Excerpt]:
    """Each page's best sentence, then each one's second best, and so on while they fit."""
    kept: list[_Excerpt] = [(page, []) for page, _ in pages]
    room = _OBSERVATION_BYTES
    for sentences in zip_longest(*(sentences for _, sentences in pages)):
        for place, sentence in enumerate(sentences):
            if sentence and (size := len(sentence.text.encode())) <= room:
                kept[place][1].append(sentence)
                room -= size
    return kept


def _as_text(evidence: Iterable[Citation]) -> str:
    return "\n".join(
        f"{title}: {' '.join(_closed(citation.quote) for citation in citations)}"
        for title, citations in groupby(evidence, key=lambda citation: citation.title)
    )


def _closed(quote: str) -> str:
    """Fields and rows have no full stop, and would run into what follows."""
    return f"{quote}." if quote[-1].isalnum() else quote
