"""The `wikitrail` command: gathers the commands and turns failures into messages."""

import io
import sys

import typer

from wikitrail.engine.log import log_failure, log_path, start_log
from wikitrail.index.errors import WikitrailError, explain_os_error
from wikitrail.scripts.commands import (
    ask,
    build,
    bundle,
    check,
    doctor,
    download,
    evaluate,
    gui,
    libraries,
    models,
    read,
)
from wikitrail.scripts.terminal import EXIT_INTERRUPTED, EXIT_PROBLEM, warn

UNEXPECTED = "Something unexpected went wrong"

app = typer.Typer(
    help="Ask an offline Wikipedia with a local model. With no command, opens the window.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(gui.gui)
app.command()(ask.ask)
app.command()(check.check)
app.command()(build.build)
app.command()(download.download)
app.command("eval")(evaluate.evaluate)
app.command()(read.search)
app.command()(read.page)
app.command()(doctor.doctor)
app.add_typer(libraries.app, name="libraries")
app.add_typer(models.app, name="models")
app.add_typer(bundle.app, name="bundle")


@app.callback(invoke_without_command=True)
def _without_command(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        gui.gui()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    start_log()
    try:
        app(prog_name="wikitrail")
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    except Exception as error:  # noqa: BLE001  No traceback is the user's to read.
        log_failure(error)
        warn(_explain(error))
        sys.exit(EXIT_PROBLEM)


def _explain(error: Exception) -> str:
    if isinstance(error, WikitrailError):
        return str(error)
    if isinstance(error, OSError):
        return explain_os_error(error)
    return (
        f"{UNEXPECTED} ({type(error).__name__}: {error}). Run `wikitrail doctor`; if it comes "
        f"back, report it with the log, {log_path()}."
    )
