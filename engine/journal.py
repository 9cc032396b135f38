"""The finished results of a long run, kept so that it can go on after an interruption."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from wikitrail.engine.records import Record
from wikitrail.index.home import data_home, shred

T = TypeVar("T")

_FORMAT = 1


class Journal:
    """One JSON line for each result. Its name comes from all that the results depend on."""

    def __init__(self, *depends_on: object, fresh: bool = False) -> None:
        identity = repr((metadata.version("wikitrail"), depends_on))
        key = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:32]
        self._path = _folder() / f"{key}.v{_FORMAT}.jsonl"
        if fresh:
            self.discard()

    def _finished(self) -> dict[int, Record]:
        """Results by their item's place. A line that a crash cut short is passed over."""
        results = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            try:
                place, record = json.loads(line)
            except ValueError:
                continue
            results[place] = record
        return results

    def results(self, items: Sequence[T], work: Callable[[T], Record]) -> Iterator[Record]:
        """One for each item, in order: the one that was kept, or a new one, which then is."""
        finished = self._finished()
        for place, item in enumerate(items):
            record = finished.pop(place, None)
            if record is None:
                record = work(item)
                self._add(place, record)
            yield record

    def _add(self, place: int, record: Record) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.write(b"\n" + json.dumps([place, record]).encode())
            file.flush()
            os.fsync(file.fileno())

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)


def erase_journals() -> None:
    for path in _folder().glob("*.jsonl"):
        shred(path)


def _folder() -> Path:
    return data_home() / "unfinished"
