"""A ZIM as bytes on disk: its header, its parts and its checksum. This needs no extra."""

import hashlib
import re
import struct
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import product, takewhile
from pathlib import Path
from string import ascii_lowercase
from uuid import UUID

from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job, Progress

MAGIC = struct.pack("<I", 72173914)

# The magic number, the major version, the UUID, and where the checksum stands.
_HEADER = struct.Struct("<4sH2x16s48xQ")
_NEWEST_MAJOR_VERSION = 6
_CHECKSUM_BYTES = 16
_CHUNK_BYTES = 4 * 1024 * 1024
_PART_ENDING = re.compile(r"\.zim[a-z]{2}")


@dataclass(frozen=True, slots=True)
class ZimFile:
    """A whole ZIM, in one part or several."""

    parts: tuple[Path, ...]
    uuid: str
    size: int

    @property
    def path(self) -> Path:
        return self.parts[0]


def is_zim(path: Path) -> bool:
    """Whether it is a ZIM, a part of one, or the name that the parts share."""
    first = _first_part(path)
    if first.is_file():
        return _head(first).startswith(MAGIC)
    return first != path and path.is_file()


def zim_uuid(path: Path) -> str | None:
    """What tells one ZIM from another. None for anything but a ZIM or its first part."""
    head = _head(path) if path.is_file() else b""
    if not head.startswith(MAGIC) or len(head) < _HEADER.size:
        return None
    return str(UUID(bytes=_HEADER.unpack(head)[2]))


def whole_zim(path: Path) -> ZimFile:
    """Refuses one that is cut short, since its directory and index may stand anywhere in it."""
    first = _first_part(path.absolute())
    if not first.is_file():
        raise _missing_part(first)
    head = _head(first)
    if len(head) < _HEADER.size:
        raise WikitrailError(f"{first} is cut short in its header. Download it again.")
    _, major, uuid, checksum_at = _HEADER.unpack(head)
    if major > _NEWEST_MAJOR_VERSION:
        raise WikitrailError(
            f"{first} has ZIM format {major}, and this wikitrail reads up to "
            f"{_NEWEST_MAJOR_VERSION}. Update wikitrail to use it."
        )
    names = _part_names(first)
    parts = tuple(takewhile(Path.is_file, names))
    sizes = [part.stat().st_size for part in parts]
    size = checksum_at + _CHECKSUM_BYTES
    if sum(sizes) >= size:
        return ZimFile(parts, str(UUID(bytes=uuid)), size)
    absent = names[len(parts) :]
    if absent and (min(sizes) == max(sizes) or any(map(Path.is_file, absent))):
        raise _missing_part(absent[0])
    facts = f"the ZIM has {sum(sizes):,} of its {size:,} bytes"
    if absent:
        raise WikitrailError(
            f"{absent[0]} is missing, or a part before it is cut short: {facts}. "
            "Get the parts again."
        )
    raise WikitrailError(f"{first} is cut short: {facts}. Finish the download, or start it again.")


def checksum_matches(zim: ZimFile) -> Job[bool]:
    digest = hashlib.md5(usedforsecurity=False)
    covered, done, stored = zim.size - _CHECKSUM_BYTES, 0, b""
    for part in zim.parts:
        with part.open("rb") as file:
            while chunk := file.read(min(_CHUNK_BYTES, zim.size - done)):
                cut = max(covered - done, 0)
                digest.update(chunk[:cut])
                stored += chunk[cut:]
                done += len(chunk)
                yield Progress("Checking the ZIM file", done, zim.size, "bytes")
    return digest.digest() == stored


def require_extra() -> None:
    """Call this before importing a module that needs libzim or selectolax."""
    if not (find_spec("libzim") and find_spec("selectolax")):
        raise WikitrailError(
            "Reading ZIM files needs the extra `zim`, which is not installed. In wikitrail's "
            'environment, run: pip install libzim selectolax (or, from its folder, ".[zim]")'
        )


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER.size)


def _first_part(path: Path) -> Path:
    if path.suffix == ".zim" and not path.exists() and path.with_suffix(".zimaa").exists():
        return path.with_suffix(".zimaa")
    return path.with_suffix(".zimaa") if _PART_ENDING.fullmatch(path.suffix) else path


def _part_names(first: Path) -> list[Path]:
    if first.suffix != ".zimaa":
        return [first]
    return [first.with_suffix(f".zim{a}{b}") for a, b in product(ascii_lowercase, repeat=2)]


def _missing_part(part: Path) -> WikitrailError:
    return WikitrailError(f"The part {part} is missing. Put all parts of the ZIM in one folder.")
