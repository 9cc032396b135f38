"""Runs the tools of an installation and shows how far they are, on standard error."""

import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[str | Path]

_SECONDS_BETWEEN_LOG_LINES = 15
_LINES_SHOWN_ON_FAILURE = 12
_COMPILED = re.compile(r"\[ *(\d+/\d+|\d+%)\]")  # Ninja's counter, or Make's.
_PIP_NEWS = re.compile(r"(?:Collecting|Downloading|Installing) .*")


class SetupError(Exception):
    """A problem told to the user: the cause, then the way out."""


class StepError(SetupError):
    """A tool failed, and ended by itself."""


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def output_of(command: Command) -> str | None:
    """What a quick command prints, or None if it fails."""
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError:
        return None
    return done.stdout.strip() if done.returncode == 0 else None


def run_step(title: str, command: Command) -> None:
    """Run a slow tool in the checkout. Its output is shown only if it fails."""
    tell(f"{title}...")
    lines: list[str] = []
    with subprocess.Popen(
        command,
        cwd=ROOT,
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
        raise SetupError(f"{title} was killed, perhaps for lack of memory. Run this again.")
    if process.returncode:
        tail = [f"  {line.strip()[:300]}" for line in lines if line.strip()]
        raise StepError(
            "\n".join(tail[-_LINES_SHOWN_ON_FAILURE:])
            + f"\n{title} failed, as told above. It needs the network and about 2 GB of disk; "
            "run the same command to go on."
        )


def latest_news(newest_first: Iterable[str]) -> str:
    for line in newest_first:
        if counter := _COMPILED.match(line.strip()):
            return f"compiled {counter[1]}"
        if news := _PIP_NEWS.match(line.strip()):
            return news[0].split(" (from ")[0]
    return ""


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
