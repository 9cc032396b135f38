"""One dump of one wiki, and the note that keeps an interrupted download on the same one."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import write_atomically
from wikitrail.index.system.stored import encode_stored, read_stored
from wikitrail.index.system.transfer import RemoteFile

NOTE_FORMAT = 1
_NOTE = "dump.json"
_PART_NAME = re.compile(r"[A-Za-z0-9][\w.-]*\.bz2", re.ASCII)
_DIGEST_LENGTHS = {"sha256": 64, "sha1": 40}


@dataclass(frozen=True, slots=True)
class Dump:
    """`date` is YYYY-MM-DD. The parts' addresses start at the root of any mirror."""

    date: str
    parts: tuple[RemoteFile, ...]

    def parts_on(self, mirror: str) -> list[RemoteFile]:
        return [replace(part, url=f"{mirror}/{part.url}") for part in self.parts]


def is_sound(part: RemoteFile) -> bool:
    """A server's word is checked before it names a file on this disk."""
    match (part.name, part.size, part.algorithm, part.digest):
        case (str(name), int(size), str(algorithm), str(digest)):
            has_digest = len(digest) == _DIGEST_LENGTHS.get(algorithm)
            return bool(_PART_NAME.fullmatch(name)) and size > 0 and has_digest
    return False


def remember(dump: Dump, folder: Path) -> None:
    write_atomically(folder / _NOTE, encode_stored(dump, NOTE_FORMAT))


def recall(folder: Path) -> Dump | None:
    """The dump that `folder` already holds something of."""
    path = folder / _NOTE
    if not path.exists():
        return None
    damaged = WikitrailError(f"{path} is damaged. Start the download over with --fresh.")
    try:
        dump = read_stored(path, Dump, NOTE_FORMAT)
    except ValueError as error:
        raise damaged from error
    if not dump.parts or not all(map(is_sound, dump.parts)):
        raise damaged
    return dump if any(other != path for other in folder.iterdir()) else None
