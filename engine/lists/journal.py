"""The finished results of a long run, kept so that it can go on after an interruption."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from typing import TypeVar

from wikitrail.engine.results.as_json import Record
from wikitrail.engine.user.settings import is_private
from wikitrail.engine.user.traces import journals_folder
from wikitrail.index.system.home import open_privately, shred

T = TypeVar("T")

_FORMAT = 2


class Journal:
    """One JSON line for each result. Its name comes from all that the results depend on.

    In private mode nothing is kept.
    """

    def __init__(self, *depends_on: object, fresh: bool = False) -> None:
        identity = repr((metadata.version("wikitrail"), depends_on))
        key = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:32]
        self._path = journals_folder() / f"{key}.v{_FORMAT}.jsonl"
        self.is_kept = not is_private()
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
                if self.is_kept:
                    self._add(place, record)
            yield record

    def _add(self, place: int, record: Record) -> None:
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with open(self._path, "ab", opener=open_privately) as file:
            file.write(b"\n" + json.dumps([place, record]).encode())
            file.flush()
            os.fsync(file.fileno())

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            shred(self._path)
