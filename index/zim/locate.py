"""Finds a ZIM that has been moved or renamed, by the UUID in its header."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import platformdirs

from wikitrail.index.library.zim_record import ZimRecord
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import data_home, libraries_folder
from wikitrail.index.zim.archive import ZimFile, whole_zim, zim_uuid

_MOST_ENTRIES_PER_FOLDER = 2000
_MOST_SUBFOLDERS = 40


def locate(record: ZimRecord, folder: Path) -> ZimFile:
    """The ZIM that the record in `folder` was made for, and never another."""
    old = Path(record.zim)
    flaw = None
    for path in _candidates(old, Path(record.library_was), folder):
        try:
            if zim_uuid(path) == record.uuid:
                return whole_zim(path)
        except OSError:
            if path == old:
                raise
        except WikitrailError as error:  # A copy that was broken off may lie beside the whole one.
            flaw = flaw or error
    if flaw:
        raise flaw
    is_on_shelf = folder.parent == libraries_folder()
    mend = f'--library "{folder.name if is_on_shelf else folder}" --force'
    if old.is_file():
        raise WikitrailError(
            f"{old} is no longer the ZIM file that {folder.name} was made from. "
            f'To use the new file, run: wikitrail build "{old}" {mend}'
        )
    raise WikitrailError(
        f"The ZIM file of {folder.name} is no longer at {old}. Connect its disk or, "
        f"if it has moved, run: wikitrail build NEW_PATH {mend}"
    )


def _candidates(old: Path, library_was: Path, library: Path) -> Iterator[Path]:
    yield old
    with suppress(ValueError):  # They were on different Windows drives.
        yield Path(os.path.normpath(library / os.path.relpath(old, library_was)))
    for folder in dict.fromkeys(_usual_places(old, library)):
        entries = _entries(folder)
        yield from entries
        # Further down, only files named as a ZIM are opened.
        for inner in islice(filter(os.path.isdir, entries), _MOST_SUBFOLDERS):
            yield from (path for path in _entries(inner) if path.suffix in (".zim", ".zimaa"))


def _usual_places(old: Path, library: Path) -> Iterator[Path]:
    yield from (old.parent, old.parent.parent, library.parent, data_home())
    with suppress(FileNotFoundError):
        yield Path.cwd()
    yield platformdirs.user_downloads_path()
    yield platformdirs.user_documents_path()
    yield platformdirs.user_desktop_path()
    yield platformdirs.user_data_path("kiwix-desktop", appauthor=False)


def _entries(folder: Path) -> list[Path]:
    """A folder that cannot be listed is simply not the place."""
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted(Path(entry.path) for entry in islice(entries, _MOST_ENTRIES_PER_FOLDER))
    return []
