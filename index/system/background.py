"""Blocking calls made on a thread, so that a job can go on yielding."""

import hashlib
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Future, wait
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
News = TypeVar("News")

_SECONDS_BETWEEN_YIELDS = 0.25
_READ_BYTES = 4 * 1024 * 1024


def in_background(call: Callable[[], T]) -> Future[T]:
    """Unlike an executor's thread, this one does not hold up the end of the program."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:  # noqa: BLE001 - raised again by `result`
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def is_done_soon(future: Future[T]) -> bool:
    return bool(wait([future], _SECONDS_BETWEEN_YIELDS).done)


def wait_for(future: Future[T], news: News) -> Generator[News, None, T]:
    while not is_done_soon(future):
        yield news
    return future.result()


class Checksums:
    """The SHA-256 of each group of files, worked out in the background until closed."""

    def __init__(self, groups: Sequence[Sequence[Path]]) -> None:
        self.bytes_read = 0
        self._is_closed = False
        self.future = in_background(lambda: [self._checksum(files) for files in groups])

    def close(self) -> None:
        self._is_closed = True
        wait([self.future])

    def _checksum(self, files: Sequence[Path]) -> str:
        digest = hashlib.sha256()
        for path in files:
            with path.open("rb") as file:
                while data := file.read(_READ_BYTES):
                    if self._is_closed:
                        raise CancelledError
                    digest.update(data)
                    self.bytes_read += len(data)
        return digest.hexdigest()
