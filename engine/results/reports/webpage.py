"""A report as one HTML page, with no script and nothing to fetch."""

import jinja2

from wikitrail.engine.claims.checklist import SYMBOLS, kind_of
from wikitrail.engine.results.reports.report import Report, web_address
from wikitrail.index.text.controls import without_controls


def render_page(template: str, **values: object) -> str:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("wikitrail.engine.results.reports", "pages"),
        autoescape=True,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters["web_address"] = web_address
    return pages.get_template(template).render(values)


def _shown(value: object) -> object:
    """What a macro has made is markup, whose values have passed here already."""
    return value if hasattr(value, "__html__") else without_controls(str(value))


def as_webpage(report: Report) -> str:
    return render_page(
        "report.html",
        report=report,
        words=report.words,
        paragraphs=document.paragraphs if (document := report.checklist.document) else [],
        symbols=SYMBOLS,
        kind_of=kind_of,
    )
