"""A run drawn in the terminal: the trail as it happens, then the answer and its citations."""

from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.steps import Answer, Calibrating, Draft, Event, Reading, Step
from wikitrail.engine.claims.checklist import UNREAD_PAGE, unread_pages
from wikitrail.engine.claims.weighing.known import NOT_ENOUGH_INFO, VERDICTS
from wikitrail.engine.results.as_json import Record
from wikitrail.scripts.terminal import console, plain, warn

_LABEL_WIDTH = 12
_STYLES = {"thought": "italic", "action": "bold cyan", "observation": "dim"}
_VERDICT_STYLES = dict(zip(VERDICTS, ("green", "red", "yellow"), strict=True))
_FROM_MEMORY = "From the model's memory; not confirmed by the library."
_ENDINGS = {
    "step_limit": "The step limit was reached.",
    "context_full": "The model's context was full, so it had to answer.",
    "no_action": "The model wrote no usable action.",
}


def follow_run(events: Iterable[Event], *, show_trail: bool) -> Answer:
    """Without `show_trail`, only passing progress is drawn, and on standard error."""
    screen = console(stderr=not show_trail)
    with Live(console=screen, transient=True, redirect_stdout=False) as live:
        for event in events:
            match event:
                case Reading(done, total):
                    live.update(_row("Reading", ProgressBar(total, done, 30)))
                case Calibrating(done, total):
                    if not done:
                        warn(
                            "Measuring this model's lean on known claims. This is done once.", "dim"
                        )
                    live.update(_row("Calibrating", ProgressBar(total, done, 30)))
                case Draft(kind, text):
                    live.update(_row(kind.capitalize(), plain(text, _STYLES[kind])))
                case Step(kind, text, by) if show_trail:
                    live.update("")
                    body = plain(text, _STYLES[kind])
                    if kind != "observation" and by != "model":
                        body.append(f"  (by the {by})", "not bold dim")
                    _print(screen, kind.capitalize(), body)
                case Answer():
                    return event
    raise AssertionError("a run ends with its answer")


def print_answer(record: Record) -> None:
    screen = console()
    _print(screen, "Answer", plain(record["answer"] or "No answer was found.", "bold"))
    if record["grounded"]:
        _print(screen, "", plain("Supported by the library.", "green"))
    elif record["from_memory"]:
        _print(screen, "", plain(_FROM_MEMORY, "yellow"))
    elif record["answer"]:
        _print(screen, "", plain("Not confirmed by the library.", "yellow"))
    if record["ending"] in _ENDINGS:
        _print(screen, "", plain(_ENDINGS[record["ending"]], "yellow"))
    if not record["grounded"] and (searched := _searches(record)):
        _print(screen, "Searched", plain(searched))
    _print_citations(screen, record)


def print_verdict(record: Record) -> None:
    screen = console()
    if record.get("skipped") == UNREAD_PAGE:
        _print(screen, "Unchecked", plain(f"Page {record['page']} is a scan or picture.", "yellow"))
        return
    if "skipped" in record:
        _print(screen, "Passed over", plain(record["skipped"], "dim"))
        return
    verdict = plain(record["verdict"], f"bold {_VERDICT_STYLES[record['verdict']]}")
    sure = f"  (confidence {record['confidence']:.2f})"
    _print(screen, "Verdict", Text.assemble(verdict, sure))
    if record["from_memory"]:
        _print(screen, "", plain(_FROM_MEMORY, "yellow"))
    elif record["citations"] and not record["grounded"] and record["verdict"] != NOT_ENOUGH_INFO:
        _print(screen, "", plain("Not confirmed by the library.", "yellow"))
    _print_citations(screen, record)


def warn_of_unread_pages(records: Iterable[Record]) -> None:
    if pages := unread_pages(records):
        warn(
            f"Pages left unchecked, since they are scans or pictures: {pages}. "
            "Run OCR on the PDF to check them."
        )


def _print_citations(screen: Console, record: Record) -> None:
    heading = "Sources" if record["grounded"] else "Closest"
    for number, citation in enumerate(record["citations"], 1):
        place = " › ".join(filter(None, (citation["title"], citation["section"])))
        body = Text.assemble(plain(f"[{number}] {place}: ", "bold"), plain(citation["quote"]))
        _print(screen, heading if number == 1 else "", body)


def _searches(record: Record) -> str:
    actions = (step["text"] for step in record["steps"] if step["kind"] == "action")
    return "\n".join(dict.fromkeys(text for text in actions if not text.startswith(FINISH)))


def _print(screen: Console, label: str, body: Text) -> None:
    if screen.is_terminal:
        screen.print(_row(label, body))
    else:  # A file or a pipe gets whole lines.
        indented = body.plain.replace("\n", "\n" + " " * (_LABEL_WIDTH + 1))
        screen.print(f"{label:<{_LABEL_WIDTH}} {indented}", soft_wrap=True)


def _row(label: str, body: RenderableType) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=_LABEL_WIDTH, style="dim")
    row.add_column(overflow="fold")
    row.add_row(label, body)
    return row
