"""Ends a child process that has stalled."""

import faulthandler
import time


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
