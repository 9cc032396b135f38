"""The checks before a large or late write."""

import os
import shutil
from pathlib import Path

from wikitrail.index.errors import WikitrailError
from wikitrail.index.wording import size_text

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


def require_destination(path: Path, *others: Path | None) -> None:
    """Tells before a long run what would keep its file from being written, or lose another."""
    for other in filter(None, others):
        is_same = path.exists() and other.exists() and path.samefile(other)
        if is_same or path.resolve() == other.resolve():
            raise WikitrailError(f"That would overwrite {other}. Choose another name.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if (
        path.is_dir()
        or not folder.is_dir()
        or not os.access(path if path.exists() else folder, os.W_OK)
    ):
        raise WikitrailError(f"{path} cannot be written. Choose another place.")
