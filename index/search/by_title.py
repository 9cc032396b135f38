"""Search and Lookup as the ReAct paper defines them."""

from dataclasses import dataclass
from itertools import islice

from wikitrail.index.analysis import fold
from wikitrail.index.library import Library
from wikitrail.index.page import Page
from wikitrail.index.sentences import Sentence, block_sentences, page_sentences

OPENING_SENTENCES = 5
SIMILAR_TITLES = 5


@dataclass(frozen=True, slots=True)
class Found:
    """A page, and those of its sentences that a search shows, the most telling first."""

    page: Page
    sentences: tuple[Sentence, ...]


def opening(page: Page, language: str, count: int = OPENING_SENTENCES) -> Found:
    """The first sentences of the prose; of a page with none, its first fields and rows."""
    prose = (
        sentence
        for start, section, block in page.placed_blocks()
        if block.kind in ("paragraph", "item")
        for sentence in block_sentences(start, section, block, language)
    )
    sentences = tuple(islice(prose, count)) or tuple(islice(page_sentences(page, language), count))
    return Found(page, sentences)


def search_title(library: Library, title: str) -> Found | list[str]:
    """The opening of the page with that title or redirect; otherwise similar titles."""
    page = library.page(title)
    if page is None:
        return library.similar_titles(title, SIMILAR_TITLES)
    return opening(page, library.info.language)


def lookup(page: Page, keyword: str, language: str) -> list[Sentence]:
    """Every sentence that holds the keyword, whatever its case, width or kana."""
    wanted = fold(keyword).strip()
    if not wanted:
        return []
    return [s for s in page_sentences(page, language) if wanted in fold(s.text)]
