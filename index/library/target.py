"""Checks on the place where a library is to go, made before anything is written or deleted."""

import os
from pathlib import Path

from wikitrail.index.library.manifest import (
    INDEX_NAME,
    MANIFEST_NAME,
    NewerFormatError,
    is_library,
    read_manifest,
)
from wikitrail.index.library.store import STORE_NAME
from wikitrail.index.library.zim_record import read_record
from wikitrail.index.system.disk import free_space
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job, Notice
from wikitrail.index.system.wording import size_text
from wikitrail.index.system.workspace import folder_size

RECIPE_NAME = "recipe.sha256"

_OWN_NAMES = (MANIFEST_NAME, STORE_NAME, INDEX_NAME, RECIPE_NAME)
_OWN_DRAFTS = tuple(f".{name}." for name in _OWN_NAMES)
_FILE_MANAGER_NAMES = (".DS_Store", "Thumbs.db", "desktop.ini")


def check_target(target: Path, force: bool) -> None:
    if os.path.ismount(target):  # The finished library could not be renamed to it.
        raise WikitrailError(f"{target} is a whole disk. Give a folder on it: {target / 'library'}")
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    if not is_library(target):
        raise WikitrailError(f"{target} exists and is not a library. Choose another --library.")
    check_deletable(target)
    if not force:
        raise WikitrailError(
            f"There is already a library at {target}. Add --force to replace it, "
            "or choose another --library."
        )


def is_loss(target: Path, articles: int) -> bool:
    """Whether an incomplete library of so many articles would replace a better one."""
    if not is_library(target):
        return False
    try:
        old = (read_record(target) or read_manifest(target)).info(target)
    except WikitrailError:
        return False
    return old.complete or old.articles > articles


def check_deletable(library: Path) -> None:
    """Refuse a library of a newer format, and one that someone has put other files in."""
    try:
        read_manifest(library)
    except NewerFormatError:
        raise
    except WikitrailError:
        pass  # A damaged library is just what one would replace or remove.
    for path in sorted(library.iterdir()):
        if path.name not in _OWN_NAMES + _FILE_MANAGER_NAMES and not path.name.startswith(
            _OWN_DRAFTS
        ):
            raise WikitrailError(
                f"{path} is not part of the library, and would be lost with it. Move it first."
            )


def check_free_disk(draft: Path, estimate: int) -> Job[None]:
    """The estimate is rough, so only a clear lack of room is a refusal."""
    needed = estimate - folder_size(draft)
    free = free_space(draft.parent)
    facts = f"about {size_text(needed)} more, and {draft.parent} has {size_text(free)} free"
    if free < needed - estimate // 2:
        raise WikitrailError(
            f"The library needs {facts}. Free some space, or give --library a path on another disk."
        )
    if free < needed:
        yield Notice(f"The library needs {facts}. If the disk fills, the build can be resumed.")
