"""Writes a report in the form that its file's ending names."""

from collections.abc import Callable, Mapping
from pathlib import Path

from wikitrail.engine.controls import json_text
from wikitrail.engine.reports.markdown import as_markdown
from wikitrail.engine.reports.report import Report
from wikitrail.engine.reports.spreadsheet import as_csv
from wikitrail.engine.reports.webpage import as_webpage
from wikitrail.index.disk import require_destination
from wikitrail.index.errors import WikitrailError
from wikitrail.index.home import write_atomically

REPORT_FORMAT = 1


def _as_json(report: Report) -> str:
    whole = {
        "format": REPORT_FORMAT,
        "title": report.title,
        **report.provenance._asdict(),
        "attribution": report.attribution(),
        "pages": [credit._asdict() for credit in report.credits()],
        "text": report.document.source if report.document else None,
        "claims": list(report.records),
    }
    return json_text(whole, indent=2) + "\n"


_FORMS: Mapping[str, Callable[[Report], str]] = {
    ".html": as_webpage,
    ".htm": as_webpage,
    ".csv": as_csv,
    ".md": as_markdown,
    ".markdown": as_markdown,
    ".json": _as_json,
}


def require_report_path(path: Path, source: Path | None = None) -> None:
    """Tells before a long run what would keep its report from being written."""
    if path.suffix.lower() not in _FORMS:
        raise WikitrailError(f"The report {path} needs the ending .html, .csv, .md or .json.")
    require_destination(path, source)


def write_report(report: Report, path: Path) -> None:
    require_report_path(path)
    write_atomically(path, _FORMS[path.suffix.lower()](report).encode(errors="replace"))
