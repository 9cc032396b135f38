"""A folder is made beside its target, under a lock, and takes its place by a rename."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from wikitrail.index.errors import WikitrailError, explain_os_error
from wikitrail.index.jobs import Job, Progress

DRAFT_SUFFIX = ".building"
# A failed write gives back some room as it is undone.
_NEARLY_FULL_BYTES = 256 * 1024 * 1024


class BusyError(WikitrailError):
    """Another process holds the workspace."""


class Workspace:
    """Holds the lock from its creation until it is closed, or its process dies."""

    def __init__(self, target: Path) -> None:
        self.target = target
        self.draft = draft_of(target)
        self._old = target.with_name(f".{target.name}.replaced")
        self._lock_path = target.with_name(f".{target.name}.lock")
        target.parent.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self._lock_path, blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise BusyError(
                f"Another wikitrail is building {target}. Wait for it to end, or stop it."
            ) from error
        # A crash may have come between the two renames of `publish`, or after them.
        if self._old.exists() and not target.exists():
            self._old.rename(target)
        _remove(self._old)

    def publish(self) -> None:
        if self.target.exists():
            self.target.rename(self._old)
        self.draft.rename(self.target)
        _remove(self._old)

    def discard_draft(self) -> None:
        self._discard(self.draft)

    def discard_target(self) -> None:
        self._discard(self.target)

    def close(self) -> None:
        # Removed while still held: whoever then locks the removed file notices, and starts over.
        # Windows refuses, and removes it on release.
        with suppress(OSError):
            self._lock_path.unlink()
        self._lock.release()

    def _discard(self, folder: Path) -> None:
        """Renamed first, so that a crash cannot leave half of it in place."""
        trash = self.target.with_name(f".{self.target.name}.discarded")
        _remove(trash)
        if folder.exists():
            folder.rename(trash)
            _remove(trash)


def when_free(target: Path) -> Job[Workspace]:
    """Wait for whoever holds the workspace."""
    while True:
        try:
            return Workspace(target)
        except BusyError:
            yield Progress("Waiting for another wikitrail")
            time.sleep(0.1)


def draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name}{DRAFT_SUFFIX}")


def folder_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@contextmanager
def explaining_failed_writes(folder: Path) -> Iterator[None]:
    """SQLite and Tantivy each have several ways to say that the disk is full."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        code = error.errno if isinstance(error, OSError) else None
        if code is None and shutil.disk_usage(folder).free < _NEARLY_FULL_BYTES:
            code = errno.ENOSPC
        if code is None:
            message = f"Writing to {folder} failed ({error}). Check the disk, then try again."
        else:
            place = getattr(error, "filename", None) if code != errno.ENOSPC else None
            message = explain_os_error(OSError(code, os.strerror(code), str(place or folder)))
        raise WikitrailError(message) from error


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
