"""Cuts a stream into batches of whole records, without parsing it and in bounded memory."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass

from wikitrail.index.sources.damage import SCAR, is_garbled
from wikitrail.index.sources.source import (
    BATCH_BYTES,
    LARGEST_PAGE_BYTES,
    Batch,
    EndsEarlyError,
    Portion,
)
from wikitrail.index.sources.stream import Chunks

# Stands for the middle of a record that was too large to keep. Neither XML nor JSON allows it.
OMISSION = b"\x01omitted\x01"
_KEPT_START_BYTES = 4096
_SHRINK_EVERY_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class Cutter:
    """`ending` closes a record, and `shrink` drops what it can from an unfinished one."""

    ending: bytes
    make_batch: Callable[[bytes], Batch]
    shrink: Callable[[bytearray], bytearray] = lambda record: record

    def portions(self, chunks: Chunks) -> Generator[Portion | None, None, bytes]:
        """Returns what follows the last whole record."""
        whole, rest = bytearray(), bytearray()
        position, done, shrink_at = (0, 0), 0, _SHRINK_EVERY_BYTES
        problem = None
        try:
            with closing(chunks):
                for chunk in chunks:
                    before = len(rest)
                    rest += chunk.data
                    found = rest.rfind(self.ending, max(before - len(self.ending), 0))
                    if found >= 0:
                        cut = found + len(self.ending)
                        whole += rest[:cut]
                        del rest[:cut]
                        position, done = chunk.position(cut - before), chunk.done
                        shrink_at = _SHRINK_EVERY_BYTES
                    elif len(rest) > shrink_at:
                        rest = self._bounded(rest)
                        shrink_at = len(rest) + _SHRINK_EVERY_BYTES
                    if len(whole) >= BATCH_BYTES // 2:
                        yield Portion(self.make_batch(bytes(whole)), position, done)
                        whole.clear()
                    elif found < 0:
                        yield None
        except EndsEarlyError as error:
            problem = error
        if whole:
            yield Portion(self.make_batch(bytes(whole)), position, done)
        if problem:
            raise problem
        return bytes(rest)

    def _bounded(self, record: bytearray) -> bytearray:
        scar = SCAR if is_garbled(record) else b""
        if not scar and not record.startswith(OMISSION, _KEPT_START_BYTES):
            record = self.shrink(record)
            if len(record) <= LARGEST_PAGE_BYTES:
                return record
        return record[:_KEPT_START_BYTES] + OMISSION + scar + record[-len(self.ending) :]
