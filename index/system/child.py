"""A child process that trades Python objects with its parent over pipes.

Unlike `multiprocessing`, it never imports the caller's main script again, and the child sees
the end of its input as soon as the parent dies.
"""

import contextlib
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any


class ChannelClosedError(Exception):
    """The process at the other end has gone."""


class Channel:
    """One thread may send while another receives."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    def send(self, message: object) -> None:
        try:
            self._outgoing.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
            self._outgoing.flush()
        except (OSError, ValueError) as error:
            raise ChannelClosedError from error

    def receive(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            raise ChannelClosedError from error


class Child(Channel):
    """Runs `python -m module`, which calls `parent_channel`."""

    def __init__(self, module: str) -> None:
        # -P: a file in the user's working folder must not stand in for a module.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdout and self._process.stdin
        super().__init__(self._process.stdout, self._process.stdin)

    @property
    def pid(self) -> int:
        return self._process.pid

    def kill(self) -> None:
        """Any thread may do this. The one that receives then learns that the channel is closed."""
        self._process.kill()

    def close(self) -> None:
        """End the child at once, whatever it is doing."""
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):  # Bytes that the child never read.
            self._outgoing.close()
        self._incoming.close()


def parent_channel() -> Channel:
    """The child's end. Ctrl-C is left to the parent, and stray output cannot reach the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    incoming = os.fdopen(os.dup(0), "rb")
    # On Windows, a library that inspects standard input as it loads would wait for a pending read.
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return Channel(incoming, outgoing)


class Watchdog:
    """Ends this process unless it is wound in time, even while C code holds the interpreter."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._next_winding = 0.0

    def wind(self) -> None:
        # Winding starts a thread, which takes as long as a short page does.
        if (now := time.monotonic()) >= self._next_winding:
            slack = self._seconds / 10
            self._next_winding = now + slack
            faulthandler.dump_traceback_later(self._seconds + slack, exit=True)

    def close(self) -> None:
        """Stops it until it is wound again."""
        self._next_winding = 0.0
        faulthandler.cancel_dump_traceback_later()
