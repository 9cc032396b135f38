"""A saved run as a file: Markdown, HTML or JSON, and for a check CSV too."""

from collections.abc import Callable, Mapping
from pathlib import Path

from wikitrail.engine.agent.steps import Answer, Usage
from wikitrail.engine.results.as_json import answer_record
from wikitrail.engine.results.history.saved import SavedRun
from wikitrail.engine.results.outputs import Output, is_free_for
from wikitrail.engine.results.reports.markdown import about, escaped, quotations
from wikitrail.engine.results.reports.report import Report
from wikitrail.engine.results.reports.webpage import render_page
from wikitrail.engine.results.reports.writing import REPORT_FORMAT, report_kind, write_report
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import write_atomically
from wikitrail.index.text.controls import json_text, without_controls


def export_run(run: SavedRun, path: Path) -> None:
    """The dialog that gave the path has asked before replacing a file."""
    if run.kind == "check":
        kind = report_kind(path)
        if path.name == run.title and not is_free_for(kind, path):
            raise WikitrailError(
                f"That would overwrite {path}, the file that was checked. Choose another name."
            )
        title, records, document = run.checklist()
        write_report(
            Report(title, run.provenance, records, document), Output(path, kind, force=True)
        )
        return
    form = _FORMS.get(path.suffix.lower())
    if form is None:
        raise WikitrailError(f"{path.name} needs the ending .md, .html or .json.")
    write_atomically(path, form(_report_of(run)).encode(errors="replace"))


def as_plain_text(run: SavedRun) -> str:
    """A question's answer, whether the library confirms it, and its quotes."""
    report = _report_of(run)
    (record,) = report.records
    quotes = (f"[{n}] {c['title']}: {c['quote']}" for n, c in enumerate(record["citations"], 1))
    return without_controls("\n".join([record["answer"] or "–", f"({_mark(report)})", *quotes]))


def _report_of(run: SavedRun) -> Report:
    unfinished = Answer(None, False, (), run.steps(), run.provenance.strategy, "no_action", Usage())
    return Report(run.title, run.provenance, [answer_record(run.title, run.answer() or unfinished)])


def _mark(report: Report) -> str:
    (record,), words = report.records, report.words
    if record["answer"] is None:
        return words["no_answer"]
    memory = f"; {words['from_memory']}" if record["from_memory"] else ""
    return words["grounded"] if record["grounded"] else words["not_confirmed"] + memory


def _as_markdown(report: Report) -> str:
    (record,) = report.records
    steps = (f"1. *{s['kind']} ({s['by']})*: {escaped(s['text'])}" for s in record["steps"])
    blocks = [f"# {escaped(report.title)}", f"## {escaped(record['answer'] or '–')}", _mark(report)]
    blocks += [*quotations(record["citations"]), f"## {report.words['steps']}", "\n".join(steps)]
    return "\n\n".join([*blocks, *about(report)]) + "\n"


def _as_webpage(report: Report) -> str:
    values = {"report": report, "words": report.words, "record": report.records[0]}
    return render_page("answer.html", mark=_mark(report), **values)


def _as_json(report: Report) -> str:
    whole = {"format": REPORT_FORMAT, **report.provenance._asdict(), **report.records[0]}
    whole["attribution"] = report.attribution()
    return json_text(whole, indent=2) + "\n"


_FORMS: Mapping[str, Callable[[Report], str]] = {
    ".md": _as_markdown,
    ".html": _as_webpage,
    ".json": _as_json,
}
