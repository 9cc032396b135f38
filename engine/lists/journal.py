"""The finished results of a long run, kept so that it can go on after an interruption."""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import metadata
from typing import Generic, TypeVar

import msgspec

from wikitrail.engine.user.settings import is_private
from wikitrail.engine.user.traces import journals_folder
from wikitrail.index.system.home import open_privately, shred

T = TypeVar("T")
R = TypeVar("R")

_FORMAT = 4


class Journal(Generic[R]):
    """A JSON line for each result, of that `kind`. Its name comes from all that they depend on.

    In private mode nothing is kept.
    """

    def __init__(self, kind: object, *depends_on: object, fresh: bool = False) -> None:
        self._kind = kind
        identity = repr((metadata.version("wikitrail"), depends_on))
        key = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:32]
        self._path = journals_folder() / f"{key}.v{_FORMAT}.jsonl"
        self._is_kept = not is_private()
        if fresh:
            self.discard()

    def _finished(self) -> dict[int, R]:
        """Results by their item's place. A line that a crash cut short is passed over."""
        results = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            with suppress(ValueError, msgspec.ValidationError):
                place, stored = json.loads(line)
                results[place] = msgspec.convert(stored, self._kind)
        return results

    def results(self, items: Sequence[T], work: Callable[[T], R]) -> Iterator[R]:
        """One for each item, in order: the one that was kept, or a new one, which then is."""
        finished = self._finished()
        for place, item in enumerate(items):
            result = finished.pop(place, None)
            if result is None:
                result = work(item)
                if self._is_kept:
                    self._add(place, result)
            yield result

    def _add(self, place: int, result: R) -> None:
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with open(self._path, "ab", opener=open_privately) as file:
            file.write(b"\n" + json.dumps([place, msgspec.to_builtins(result)]).encode())
            file.flush()
            os.fsync(file.fileno())

    def discard(self) -> None:
        with suppress(FileNotFoundError):
            shred(self._path)
