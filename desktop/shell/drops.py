"""What a dropped file is for."""

import re
from pathlib import Path
from typing import Literal

from wikitrail.engine.upkeep.bundles.unpacking import is_bundle
from wikitrail.index.library.manifest import is_library

_DUMP_NAME = re.compile(r"(?i)\.(zim(aa)?|xml|bz2|gz|zst|xz|7z)$")


def purpose_of(
    path: Path, *, is_on_shelves: bool
) -> Literal["model", "library", "bundle", "dump", "claims"]:
    """JSON Lines may hold pages or claims, so the page that it falls on decides."""
    if path.suffix.lower() == ".gguf":
        return "model"
    if is_library(path):
        return "library"
    if is_bundle(path):
        return "bundle"
    is_dump = path.is_dir() or _DUMP_NAME.search(path.name)
    return "dump" if is_dump or (is_on_shelves and path.suffix.lower() == ".jsonl") else "claims"
