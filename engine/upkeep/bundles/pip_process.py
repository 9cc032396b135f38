"""Runs pip under a guard process, which ends it and its compilers if wikitrail dies."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path

import psutil

from wikitrail.engine.machine.pip_output import last_words, latest_news
from wikitrail.engine.machine.programs import NO_CONSOLE, Command
from wikitrail.index.system.child import Channel, ChannelClosedError, Child, parent_channel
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
    lines: list[str] = []
    yield Progress(stage)
    with contextlib.closing(Child("wikitrail.engine.upkeep.bundles.pip_process")) as guard:
        try:
            guard.send(([*_PIP, *arguments], variables))
            while isinstance(news := guard.receive(), str):
                lines.append(news)
                if detail := latest_news([news]):
                    yield Progress(stage, detail=detail)
        except ChannelClosedError:
            raise WikitrailError("pip was killed, perhaps for lack of memory. Try again.") from None
        finally:
            _kill_descendants(guard.pid)
    if news:
        raise PipError(last_words(lines))


def _kill_descendants(pid: int) -> None:
    with contextlib.suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                process.kill()


def _end_with(parent: Channel) -> None:
    with contextlib.suppress(ChannelClosedError):
        parent.receive()
    _kill_descendants(os.getpid())
    os._exit(0)


def main() -> None:
    parent = parent_channel()
    command, variables = parent.receive()
    pip = subprocess.Popen(
        command,
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        creationflags=NO_CONSOLE,
    )
    threading.Thread(target=_end_with, args=(parent,)).start()
    with contextlib.suppress(ChannelClosedError):
        for line in pip.stdout or ():
            parent.send(line)
        parent.send(pip.wait())


if __name__ == "__main__":
    main()
