"""Runs the tools of an installation and shows how far they are, on standard error."""

import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

from wikitrail.engine.machine.pip_output import last_words, latest_news
from wikitrail.engine.machine.programs import Command
from wikitrail.index.system.errors import WikitrailError

ROOT = Path(__file__).resolve().parents[2]

_SECONDS_BETWEEN_LOG_LINES = 15


class StepError(WikitrailError):
    """A tool failed, and ended by itself."""


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run_step(title: str, command: Command, variables: dict[str, str] | None = None) -> None:
    """Run a slow tool in the checkout. Its output is shown only if it fails."""
    tell(f"{title}...")
    lines: list[str] = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as process:
        reader = threading.Thread(target=lines.extend, args=[process.stdout], daemon=True)
        reader.start()
        try:
            _show_progress(reader, lines)
        except BaseException:
            process.terminate()
            raise
    if process.returncode < 0:
        raise WikitrailError(f"{title} was killed, perhaps for lack of memory. Run this again.")
    if process.returncode:
        raise StepError(
            f"{last_words(lines)}\n{title} failed, as told above. It needs the network and about "
            "2 GB of disk; run the same command to go on."
        )


def _show_progress(reader: threading.Thread, lines: list[str]) -> None:
    is_terminal = sys.stderr.isatty()
    width = shutil.get_terminal_size().columns - 1
    started = time.monotonic()
    while True:
        reader.join(0.5 if is_terminal else _SECONDS_BETWEEN_LOG_LINES)
        if not reader.is_alive():
            break
        minutes, seconds = divmod(round(time.monotonic() - started), 60)
        status = f"  {minutes}:{seconds:02} {latest_news(reversed(lines))}"[:width]
        if is_terminal:
            print(status.ljust(width), end="\r", file=sys.stderr, flush=True)
        else:
            tell(status)
    if is_terminal:
        print(" " * width, end="\r", file=sys.stderr, flush=True)
