"""Runs a job in a child process, which cannot hold up the window and can be stopped at once."""

from collections.abc import Generator
from contextlib import closing

from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Discard, Done
from wikitrail.index.system.child import Child, ChildLostError
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Notice, Progress


class JobProcess:
    """One thread runs it. Any may `interrupt`, and the same job later goes on from there."""

    def __init__(self) -> None:
        # So that questions are still answered quickly.
        self._child = Child("job", is_low_priority=True)

    def run(self, job: BackgroundJob | Discard) -> Generator[Progress | Notice | Done, None, None]:
        try:
            with closing(self._child) as child:
                done = yield from child.stream("wikitrail.engine.upkeep.jobs.work:perform", job)
        except ChildLostError:
            raise WikitrailError(
                "The work ended unexpectedly, most often for lack of memory. Close other "
                "programs, and go on."
            ) from None
        yield done

    def interrupt(self) -> None:
        self._child.interrupt()
