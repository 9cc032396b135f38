"""A pool of worker processes that outlives the death of any of them."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeVar

from wikitrail.index.system.background import wait_for
from wikitrail.index.system.child import ChannelClosedError, Child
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
        self._lock = threading.Lock()
        self._children: set[Child] = set()
        self._idle: list[Child] = []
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
        child = self._take_child()
        try:
            child.send((function, arguments))
            reply: tuple[T, Exception | None] = child.receive()
        except ChannelClosedError as error:
            with self._lock:
                self._children.discard(child)
                child.close()
            raise WorkerLostError from error
        self._idle.append(child)
        result, failure = reply
        if failure:
            raise failure
        return result

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for child in self._children:
                child.close()
        self._threads.shutdown(cancel_futures=True)

    def _take_child(self) -> Child:
        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._idle:
                return self._idle.pop()
            child = Child("wikitrail.index.system.worker")
            self._children.add(child)
            return child
