"""Whether an index still holds the bytes that were written. Damaged ones just find nothing.

A small index is read whole at every opening. A large one is read again when any of its files has
been touched, when reading it failed, and once a month, for the sake of decaying disks.
"""

import hashlib
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path

from wikitrail.index.system.background import Checksums, is_done_soon
from wikitrail.index.system.home import data_home
from wikitrail.index.system.jobs import Job, Progress

_ALWAYS_READ_BYTES = 32 * 1024 * 1024
_TRUSTED_SECONDS = 30 * 24 * 3600


def checksums_match(what: str, expected: Mapping[Path, str]) -> Job[bool]:
    total = _size(expected)
    with closing(Checksums([[path] for path in expected])) as checksums:
        while not is_done_soon(checksums.future):
            yield Progress(f"Checking the {what}", checksums.bytes_read, total, "bytes")
        return checksums.future.result() == list(expected.values())


def is_sound(files: Mapping[Path, str]) -> Job[bool]:
    if _is_fresh(_note_of(files)):
        return True
    is_whole = yield from checksums_match("index", files)
    if is_whole:
        trust(files)
    return is_whole


def trust(files: Mapping[Path, str]) -> None:
    """Note that the files were right just now. Without the note they are only read again."""
    with suppress(OSError):
        if _size(files) > _ALWAYS_READ_BYTES:
            note = _note_of(files)
            note.parent.mkdir(parents=True, exist_ok=True)
            for stale in [path for path in note.parent.iterdir() if not _is_fresh(path)]:
                stale.unlink()
            note.touch()


def distrust(files: Mapping[Path, str]) -> None:
    with suppress(OSError):
        _note_of(files).unlink()


def _note_of(files: Mapping[Path, str]) -> Path:
    """Its name holds no path, so it outlasts the rename that publishes an index."""
    stats = ((checksum, path.stat()) for path, checksum in files.items())
    facts = [(checksum, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for checksum, s in stats]
    name = hashlib.sha256(repr(facts).encode()).hexdigest()[:32]
    return data_home() / "cache" / "sound-indexes" / f"1-{name}"


def _is_fresh(note: Path) -> bool:
    return note.is_file() and abs(time.time() - note.stat().st_mtime) < _TRUSTED_SECONDS


def _size(paths: Collection[Path]) -> int:
    return sum(path.stat().st_size for path in paths)
