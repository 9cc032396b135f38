"""Sentences of the library as an observation."""

from collections.abc import Iterable

from wikitrail.engine.agent.steps import Citation, Step, told
from wikitrail.index.search.by_title import Found

SEARCH = "Search"
LOOKUP = "Lookup"
CALCULATE = "Calculate"


def citations_of(found: Found) -> tuple[Citation, ...]:
    page = found.page
    return tuple(
        Citation(page.title, s.section, s.text, s.start, page.url, page.revision, s.links)
        for s in found.in_reading_order()
    )


def passages(results: Iterable[Found]) -> Step:
    """A line for each page, after its title."""
    shown = [found for found in results if found.sentences]
    text = "\n".join(f"{found.page.title}: {found.snippet()}" for found in shown)
    return told(text, tuple(citation for found in shown for citation in citations_of(found)))
