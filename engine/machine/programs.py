"""Runs other programs."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_QUICK_SECONDS = 120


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
