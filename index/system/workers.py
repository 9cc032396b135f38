"""A pool of worker processes that outlives the death of any of them."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from wikitrail.index.system.background import wait_for
from wikitrail.index.system.child import Child, ChildLostError
from wikitrail.index.system.cores import usable_cores
from wikitrail.index.system.errors import WikitrailError

T = TypeVar("T")

# Results are taken in order, so the others need work while one is on a slow page.
_TASKS_AHEAD_PER_WORKER = 6


class WorkerLostError(WikitrailError):
    def __init__(self) -> None:
        super().__init__(
            "A worker process died, perhaps for lack of memory. "
            "Run the same command again, with fewer --jobs if need be."
        )


class Workers:
    """Tasks run on threads here, and `call` into processes, which start as they are needed."""

    def __init__(self, count: int | None) -> None:
        self.count = count or usable_cores(logical=True)
        self._threads = ThreadPoolExecutor(self.count)
        self._children = [Child("worker") for _ in range(self.count)]
        self._idle: LifoQueue[Child] = LifoQueue()
        for child in self._children:
            self._idle.put(child)
        self._is_closed = False

    def in_order(
        self, tasks: Iterable[Callable[[], T] | None], most_ahead: int | None = None
    ) -> Iterator[T | None]:
        """Each task's result. None only says that time has passed, in the tasks as well."""
        most_ahead = most_ahead or self.count * _TASKS_AHEAD_PER_WORKER
        running: deque[Future[T]] = deque()
        for task in tasks:
            if task is None:
                yield None
            else:
                running.append(self._threads.submit(task))
            while running and (running[0].done() or len(running) >= most_ahead):
                yield (yield from wait_for(running.popleft(), None))
        while running:
            yield (yield from wait_for(running.popleft(), None))

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a module's function in a worker, and wait for it."""
        child = self._idle.get()
        try:
            if self._is_closed:
                raise CancelledError
            result: T = child.call(_work, function, *arguments)
            return result
        except ChildLostError as error:
            raise WorkerLostError from error
        finally:
            self._idle.put(child)

    def close(self) -> None:
        self._is_closed = True
        for child in self._children:
            child.interrupt()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children:
            child.close()


def _work(function: Callable[..., T], *arguments: object) -> T:
    # Extraction makes millions of small objects and few cycles.
    gc.set_threshold(50_000)
    return function(*arguments)
