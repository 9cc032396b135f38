"""What the user asks to have packed."""

import re
from dataclasses import dataclass
from pathlib import Path

from wikitrail.engine.upkeep.bundles.target import Target
from wikitrail.index.system.errors import WikitrailError

FAT32_PART_BYTES = 4_000_000_000

_SMALLEST_PART_BYTES = 1000
_SIZE = re.compile(r"(?i)\s*(\d+(?:\.\d+)?)\s*(?:([kmg])(i)?)?b?\s*")


@dataclass(frozen=True, slots=True)
class Packing:
    """With no libraries and no models: those in use. `app` is the machine to pack wikitrail for."""

    out: Path
    libraries: tuple[str, ...] = ()
    models: tuple[str, ...] = ()
    app: Target | None = None
    part_bytes: int | None = None
    force: bool = False


def part_size(text: str) -> int:
    """From `4GB`, `700MiB` or `fat32`."""
    if text.lower() == "fat32":
        return FAT32_PART_BYTES
    if match := _SIZE.fullmatch(text):
        power = " kmg".index((match[2] or " ").lower())
        size = int(float(match[1]) * (1024 if match[3] else 1000) ** power)
        if size >= _SMALLEST_PART_BYTES:
            return size
    raise WikitrailError(f"'{text}' is not a size for a part. Give one such as 4GB or 700MB.")
