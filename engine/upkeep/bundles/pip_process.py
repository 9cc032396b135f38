"""Runs pip under a guard process, which ends it and its compilers if wikitrail dies."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from wikitrail.engine.machine.pip_output import last_words, latest_news
from wikitrail.engine.machine.programs import NO_CONSOLE, Command
from wikitrail.index.system.child import Child, ChildLostError
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job, Progress

_PIP = (sys.executable, "-P", "-m", "pip", "--disable-pip-version-check", "--no-input")


class PipError(WikitrailError):
    """Its text is pip's last words."""


def run_pip(
    stage: str, arguments: Command, scratch: Path, variables: Mapping[str, str] = os.environ
) -> Job[None]:
    scratch.mkdir(parents=True, exist_ok=True)
    variables = {**variables, **dict.fromkeys(("TMPDIR", "TEMP"), str(scratch))}
    yield Progress(stage)
    try:
        with closing(Child("pip")) as guard:
            yield from guard.stream(_follow, stage, [*_PIP, *arguments], variables)
    except ChildLostError:
        raise WikitrailError("pip was killed, perhaps for lack of memory. Try again.") from None


def _follow(stage: str, command: Command, variables: Mapping[str, str]) -> Job[None]:
    pip = subprocess.Popen(
        command,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        creationflags=NO_CONSOLE,
    )
    lines: list[str] = []
    for line in pip.stdout or ():
        lines.append(line)
        if detail := latest_news([line]):
            yield Progress(stage, detail=detail)
    if pip.wait():
        raise PipError(last_words(lines))
