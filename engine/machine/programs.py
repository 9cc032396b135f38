"""Runs other programs, and reads how far pip has come from what it prints."""

import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

Command = Sequence[str | Path]

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_QUICK_SECONDS = 120
_COMPILED = re.compile(r"\[ *(\d+/\d+|\d+%)\]")  # Ninja's counter, or Make's.
_PIP_NEWS = re.compile(r"(?:Collecting|Downloading|Installing) .*")
_LINES_SHOWN_ON_FAILURE = 12


def output_of(command: Command) -> str | None:
    """What a quick command prints, or None if it fails."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_QUICK_SECONDS,
            creationflags=NO_CONSOLE,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip() if done.returncode == 0 else None


def python_of(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def latest_news(newest_first: Iterable[str]) -> str:
    for line in newest_first:
        if counter := _COMPILED.match(line.strip()):
            return f"compiled {counter[1]}"
        if news := _PIP_NEWS.match(line.strip()):
            return news[0].split(" (from ")[0]
    return ""


def last_words(lines: Iterable[str]) -> str:
    said = [f"  {line.strip()[:300]}" for line in lines if line.strip()]
    return "\n".join(said[-_LINES_SHOWN_ON_FAILURE:])
