"""The finished results of a long run, kept so that it can go on after an interruption."""

import hashlib
import json
import os
from importlib import metadata
from pathlib import Path

from wikitrail.engine.records import Record
from wikitrail.index.home import data_home, shred

_FORMAT = 1


class Journal:
    """One JSON line for each result. Its name comes from all that the results depend on."""

    def __init__(self, *depends_on: object) -> None:
        identity = repr((metadata.version("wikitrail"), depends_on))
        key = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:32]
        self._path = _folder() / f"{key}.v{_FORMAT}.jsonl"

    def finished(self) -> dict[int, Record]:
        """Results by their item's place. A line that a crash cut short is passed over."""
        results = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            try:
                place, record = json.loads(line)
            except ValueError:
                continue
            results[place] = record
        return results

    def add(self, place: int, record: Record) -> None:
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
