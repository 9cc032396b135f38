"""The library for a person who reads it, with no model."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from wikitrail.engine.agent.question import clean_query
from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.wiki.passages import citations_of
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.by_title import SIMILAR_TITLES, Found, lookup
from wikitrail.index.search.guided import guided_search, plain_search
from wikitrail.index.search.query import Query
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.analysis import fold, name_key, without_qualifier
from wikitrail.index.text.page import Page

_TITLES, _PAGES = 8, 8
_LEAST_LIKENESS = 75


@dataclass(frozen=True, slots=True)
class Results:
    """For each page, the sentence that best meets the search."""

    titles: list[str]
    pages: list[Citation]


@dataclass(frozen=True, slots=True)
class SearchResult:
    title: str
    snippet: str


@dataclass(frozen=True, slots=True)
class Search:
    query: str
    results: tuple[SearchResult, ...]


def search(library: Library, query: str, limit: int, *, plain: bool) -> Search:
    """`plain` ranks by BM25 alone."""
    found = (plain_search if plain else guided_search)(library, clean_query(query), limit)
    return Search(query, tuple(SearchResult(each.page.title, each.snippet()) for each in found))


def page_titled(library: Library, title: str) -> Page:
    if page := library.page(title):
        return page
    similar = "; ".join(library.similar_titles(title, SIMILAR_TITLES))
    way_out = f"Similar titles: {similar}." if similar else "Try `wikitrail search`."
    raise WikitrailError(f'{library.info.name} has no page "{title}". {way_out}')


def look_up(library: Library, page: Page, word: str) -> list[Citation]:
    sentences = lookup(page, word, library.info.language)
    return sorted(citations_of(Found(page, tuple(sentences))), key=lambda cited: cited.start)


def browse(library: Library, text: str) -> Results:
    """Titles that begin so or nearly match, and the pages whose text does."""
    near = library.similar_titles(text, _TITLES)
    # The nearest may be reached by a redirect; the others may only mention the words.
    alike = [t for t in near[1:] if fuzz.partial_ratio(fold(text), fold(t)) >= _LEAST_LIKENESS]
    query = Query(library, text)
    best = [
        max(citations_of(found), key=lambda cited: query.share(query.terms_in(cited.quote)))
        for found in guided_search(library, text, _PAGES)
        if found.sentences
    ]
    return Results(near[:1] + alike, best)


def present_targets(library: Library, page: Page) -> set[str]:
    """One query finds the names; only a qualifier, which names leave out, needs its page."""
    keys = {link.target: name_key(link.target) for block in page.blocks for link in block.links}
    named = library.titles_named(set(keys.values()))

    def is_present(target: str, titles: list[str]) -> bool:
        if target in titles:
            return True
        is_qualified = any(without_qualifier(name) != name for name in (target, titles[0]))
        return not is_qualified or library.page(target) is not None

    return {t for t, key in keys.items() if named.get(key) and is_present(t, named[key])}
