"""Checks in the terminal: verdicts as they are found, then their count. Each gives a status."""

from collections import Counter
from pathlib import Path

from wikitrail.engine.api.answerer import Answerer
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.outputs import Output
from wikitrail.engine.results.reports.docx_copy import CommentedCopy
from wikitrail.engine.user.settings import is_private
from wikitrail.scripts.results import print_items, print_result
from wikitrail.scripts.terminal import warn
from wikitrail.scripts.trail import follow_run


def check_one(answerer: Answerer, claim: str, report: Output | None, as_json: bool) -> int:
    verdict = follow_run(answerer.check(claim), show_trail=not as_json)
    assert isinstance(verdict, Verdict)
    print_result(verdict, as_json)
    answerer.write_report(Checklist(claim, [Item(None, claim, result=verdict)]), report)
    return 0


def check_all(
    answerer: Answerer, checklist: Checklist, report: Output | None, as_json: bool, fresh: bool
) -> int:
    checked = answerer.check_all(checklist, report, follow_run, fresh=fresh)
    try:
        status = print_items(checklist.items, checked, as_json, "Checked")
    except KeyboardInterrupt:
        kept = "The verdicts so far are kept, and the same command goes on from there."
        warn(f"Stopped. {'In private mode, nothing is kept.' if is_private() else kept}")
        raise
    read = (item.result for item in checklist.items if not item.error)
    counts = Counter(verdict.text if verdict else "passed over" for verdict in read)
    warn(", ".join(f"{count} {name}" for name, count in sorted(counts.items())), "bold")
    if pages := checklist.unread_pages():
        warn(
            f"Pages left unchecked, since they are scans or pictures: {pages}. "
            "Run OCR on the PDF to check them."
        )
    return status


def tell_of_report(report: Output, document: Path | None) -> None:
    warn(f"The report is in {report.path}", "dim")
    if isinstance(report, CommentedCopy) and document and _has_changed(document, report.draft):
        warn(f"{document} changed during the check. The report is a copy of it as it was before.")


def _has_changed(document: Path, draft: bytes) -> bool:
    """A pipe cannot be read again, and one that is gone has no later version to miss."""
    try:
        return document.is_file() and document.read_bytes() != draft
    except OSError:
        return False
