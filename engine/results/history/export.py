"""A saved run as a file: Markdown, HTML or JSON, and for a check CSV too."""

from dataclasses import replace
from pathlib import Path

from wikitrail.engine.agent.steps import Answer, Usage
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import result_json
from wikitrail.engine.results.history.saved import SavedCheck, SavedQuestion, SavedRun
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
    if isinstance(run, SavedCheck):
        kind = report_kind(path)
        if path.name == run.checklist.title and not is_free_for(kind, path):
            raise WikitrailError(
                f"That would overwrite {path}, the file that was checked. Choose another name."
            )
        write_report(Report(run.provenance, run.checklist), Output(path, kind, force=True))
        return
    form = _FORMS.get(path.suffix.lower())
    if form is None:
        raise WikitrailError(f"{path.name} needs the ending .md, .html or .json.")
    write_atomically(path, form(*_reported(run)).encode(errors="replace"))


def as_plain_text(run: SavedQuestion) -> str:
    """A question's answer, whether the library confirms it, and its quotes."""
    report, answer = _reported(run)
    quotes = (f"[{n}] {c.title}: {c.quote}" for n, c in enumerate(answer.citations, 1))
    return without_controls("\n".join([answer.text or "–", f"({_mark(report, answer)})", *quotes]))


def _reported(run: SavedQuestion) -> tuple[Report, Answer]:
    unfinished = Answer(None, False, (), run.steps, run.provenance.strategy, "no_action", Usage())
    answer = replace(run.answer or unfinished, question=run.title)
    item: Item = Item(None, result=answer)
    return Report(run.provenance, Checklist(run.title, [item])), answer


def _mark(report: Report, answer: Answer) -> str:
    words = report.words
    if answer.mark == "from_memory":
        return f"{words['not_confirmed']}; {words['from_memory']}"
    return words[answer.mark]


def _as_markdown(report: Report, answer: Answer) -> str:
    steps = (f"1. *{step.kind} ({step.by})*: {escaped(step.text)}" for step in answer.steps)
    blocks = [f"# {escaped(answer.question)}", f"## {escaped(answer.text or '–')}"]
    blocks += [_mark(report, answer), *quotations(answer.citations), f"## {report.words['steps']}"]
    return "\n\n".join([*blocks, "\n".join(steps), *about(report)]) + "\n"


def _as_webpage(report: Report, answer: Answer) -> str:
    mark = _mark(report, answer)
    return render_page("answer.html", report=report, words=report.words, answer=answer, mark=mark)


def _as_json(report: Report, answer: Answer) -> str:
    whole = {"format": REPORT_FORMAT, **report.provenance._asdict(), **result_json(answer)}
    return json_text(whole | {"attribution": report.attribution()}, indent=2) + "\n"


_FORMS = {".md": _as_markdown, ".html": _as_webpage, ".json": _as_json}
