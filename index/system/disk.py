"""The check before a large write."""

import shutil
from pathlib import Path

from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.wording import size_text

_ANOTHER_HOME = "set WIKITRAIL_HOME to a folder on another disk"


def free_space(folder: Path) -> int:
    """The folder need not exist yet."""
    return shutil.disk_usage(next(p for p in (folder, *folder.parents) if p.exists())).free


def require_space(folder: Path, size: int, way_out: str = _ANOTHER_HOME) -> None:
    if size > (free := free_space(folder)):
        raise WikitrailError(
            f"This needs {size_text(size)} in {folder}, where {size_text(free)} is free. "
            f"Free some space, or {way_out}."
        )
