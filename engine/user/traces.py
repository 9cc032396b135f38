"""The folders that may hold a user's words, besides the history. They are that user's alone."""

from contextlib import suppress
from pathlib import Path

from wikitrail.index.system.home import data_home, shred


def journals_folder() -> Path:
    return data_home() / "unfinished"


def logs_folder() -> Path:
    return data_home() / "logs"


def prefixes_folder() -> Path:
    """A program that uses the API writes its own fixed prompt."""
    return data_home() / "cache" / "prefixes"


def guard_traces() -> None:
    """Release 1 left them readable by everyone."""
    for path in [*_folders(), *_files()]:
        with suppress(OSError):
            path.chmod(path.stat().st_mode & 0o700)


def erase_traces() -> None:
    for path in _files():
        with suppress(FileNotFoundError):
            shred(path)


def _folders() -> list[Path]:
    return [journals_folder(), logs_folder(), prefixes_folder()]


def _files() -> list[Path]:
    """Only wikitrail's own: the data folder may be one that the user keeps other things in."""
    patterns = ("*.v[0-9]*.jsonl", "wikitrail.log*", "*.v[0-9]*")
    return [
        path for folder, own in zip(_folders(), patterns, strict=True) for path in folder.glob(own)
    ]
