"""A report as one HTML page, with no script and nothing to fetch."""

import functools

import jinja2

from wikitrail.engine.claims.checklist import SYMBOLS, kind_of
from wikitrail.engine.results.corrections import claim_pieces, document_pieces
from wikitrail.engine.results.reply import has_sources
from wikitrail.engine.results.reports.answered import Answered
from wikitrail.engine.results.reports.report import Report, web_address
from wikitrail.index.text.controls import without_controls


def render(template: str, **values: object) -> str:
    return _pages().get_template(template).render(values)


@functools.cache
def _pages() -> jinja2.Environment:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("wikitrail.engine.results.reports", "pages"),
        autoescape=True,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters["web_address"] = web_address
    return pages


def _shown(value: object) -> object:
    """What a macro has made is markup, whose values have passed here already."""
    return value if hasattr(value, "__html__") else without_controls(str(value))


def as_webpage(*runs: Report | Answered) -> str:
    """It has the title and the language of the first."""
    first = runs[0]
    if isinstance(first, Answered):
        title = first.asked
    else:
        title = f"{first.words['title']}: {first.checklist.title}"
    bodies = [_body(run, f"run-{place}-" if place else "") for place, run in enumerate(runs)]
    return render("page.html", title=title, words=first.words, bodies=bodies)


def _body(run: Report | Answered, anchor_prefix: str) -> str:
    if isinstance(run, Answered):
        return render("answer.html", question=run)
    return render(
        "report.html",
        report=run,
        words=run.words,
        paragraphs=document.paragraphs if (document := run.checklist.document) else [],
        symbols=SYMBOLS,
        kind_of=kind_of,
        claim_pieces=claim_pieces,
        document_pieces=document_pieces,
        has_sources=has_sources,
        prefix=anchor_prefix,
    )
