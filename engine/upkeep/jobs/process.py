"""Runs a job in a child process, which cannot hold up the window and can be stopped at once."""

import contextlib
from collections.abc import Generator

import psutil

from wikitrail.engine.agent.protocols import Stopped
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Discard, Done
from wikitrail.index.system.child import ChannelClosedError, Child
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Notice, Progress

_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15)


class JobProcess:
    """One thread runs it. Any may `interrupt`, and the same job later goes on from there."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._is_interrupted = False

    def run(self, job: BackgroundJob | Discard) -> Generator[Progress | Notice | Done, None, None]:
        self._is_interrupted = False
        self._child = Child("wikitrail.engine.upkeep.jobs.server")
        with contextlib.closing(self._child) as child:
            with contextlib.suppress(psutil.Error):  # So that questions are still answered quickly.
                psutil.Process(child.pid).nice(_LOW_PRIORITY)
            try:
                child.send(job)
                while isinstance(news := child.receive(), Progress | Notice):
                    yield news
            except ChannelClosedError:
                if self._is_interrupted:
                    raise Stopped from None
                raise WikitrailError(
                    "The work ended unexpectedly, most often for lack of memory. Close other "
                    "programs, and go on."
                ) from None
        if isinstance(news, Exception):
            raise news
        yield news

    def interrupt(self) -> None:
        self._is_interrupted = True
        if child := self._child:
            child.kill()
