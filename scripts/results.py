"""What the commands that read a library have in common."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import typer

from wikitrail.engine.results.as_json import Record
from wikitrail.engine.user.settings import load_settings
from wikitrail.index.library.protocol import Library
from wikitrail.index.shelf.libraries import opening_library
from wikitrail.scripts.terminal import EXIT_PARTIAL, print_json, say, show_progress, warn


@contextlib.contextmanager
def chosen_library(name: str | None) -> Iterator[Library]:
    opening = opening_library(load_settings().library if name is None else name)
    with contextlib.closing(show_progress(opening)) as library:
        if not library.info.complete:
            warn(f"The library {library.info.name} is incomplete: its dump was cut or damaged.")
        yield library


def require_one_input(text: str | None, file: Path | None, what: str) -> None:
    if (text is None) == (file is None):
        raise typer.BadParameter(f"Give either a {what}, in quotes, or --file.")


def print_records(records: Iterable[Record], draw: Callable[[Record], None], as_json: bool) -> int:
    """Print the results for a file's items, and return the exit status."""
    failures = 0
    for number, record in enumerate(records, 1):
        failures += "error" in record
        if as_json:
            print_json(record)
            continue
        heading = record.get("question") or record.get("claim") or record.get("query") or ""
        say(f"{number if record['id'] is None else record['id']}. {heading}", "bold")
        if "error" in record:
            say(record["error"], "yellow")
        else:
            draw(record)
        say("")
    if failures:
        warn(f"{failures} of the items could not be read; each is marked with its cause.")
    return EXIT_PARTIAL if failures else 0
