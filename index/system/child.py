"""Calls functions in a child process, for work that may crash or stall, or must stop at once.

Unlike `multiprocessing`, it never imports the caller's main script again, and the child ends
as soon as the parent dies. `child_main` is the other end.
"""

import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

import psutil

from wikitrail.index.system.errors import Stopped
from wikitrail.index.system.jobs import finish
from wikitrail.index.system.pipes import listen, send

T = TypeVar("T")

_POLL_SECONDS = 0.05
_LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15)


class ChildLostError(Exception):
    """The process crashed, was killed, or was ended by its `Watchdog`."""


class Child:
    """Starts with the first call, and again once closed or lost. `name` is for a list of processes.

    One thread at a time uses it, and any may `interrupt`. A call that is stopped takes the process
    with it, unless that `survives_stop`: then the generator there is closed at its next news.
    """

    def __init__(
        self, name: str, *, survives_stop: bool = False, is_low_priority: bool = False
    ) -> None:
        self._name = name
        self._survives_stop = survives_stop
        self._is_low_priority = is_low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self._calls = 0
        self._awaited: int | None = None

    @property
    def is_started(self) -> bool:
        return self._process is not None

    def call(self, function: Callable[..., T] | str, *arguments: object) -> T:
        """Give a function as "module:name" if this process must not import its module."""
        result: T = finish(self.stream(function, *arguments))
        return result

    def stream(
        self, function: Callable[..., object] | str, *arguments: object
    ) -> Generator[Any, None, Any]:
        """Like `call`, for a generator: its news, then its result. Closing this stops it."""
        self._awaited = self._calls = number = self._calls + 1
        try:
            if not self._process:
                self._start()
            # Pickled twice, so that a module that fails to load fails only this call.
            self._send(number, pickle.dumps((function, arguments)))
            kind, value = self._receive(number)
            while kind == "news":
                yield value
                kind, value = self._receive(number)
        except BaseException:
            if number == self._calls:
                self._send(number, None) if self._survives_stop else self.close()
            raise
        if kind == "error":
            raise value
        return value

    def interrupt(self) -> None:
        """Make the call in progress, if any, raise `Stopped`."""
        self._awaited = None

    def close(self) -> None:
        """End the process and its descendants at once, whatever they are doing."""
        if self._process:
            self._process = None
            self._end()

    def _start(self) -> None:
        # -P: a file in the user's working folder must not stand in for a module.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "wikitrail.index.system.child_main", self._name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._end = weakref.finalize(self, _end, process)
        self._inbox: SimpleQueue[Any] = SimpleQueue()
        self._process = process
        threading.Thread(target=listen, args=(process.stdout, self._inbox), daemon=True).start()
        if self._is_low_priority:
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(_LOW_PRIORITY)

    def _send(self, number: int, call: bytes | None) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError, ValueError):  # The listener reports the death.
                send(self._process.stdin, (number, call))

    def _receive(self, number: int) -> tuple[str, Any]:
        while self._awaited == number:
            with suppress(Empty):
                if (reply := self._inbox.get(timeout=_POLL_SECONDS)) is None:
                    self.close()
                    raise ChildLostError
                if reply[0] == number:  # Any other is left from a call that was stopped.
                    return reply[1], reply[2]
        raise Stopped


def descendants(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return psutil.Process(pid).children(recursive=True)
    return []


def kill_all(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _end(process: subprocess.Popen[bytes]) -> None:
    # The child goes first, or it would take their deaths for a fault and act on it.
    orphans = descendants(process.pid) if process.poll() is None else []
    process.kill()
    kill_all(orphans)
    process.wait()
    if process.stdin:
        with suppress(OSError):  # Bytes that the child never read.
            process.stdin.close()
