"""The virtual environment in the checkout, and the stamp that says what it holds."""

import hashlib
import json
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from wikitrail.scripts.installer import system
from wikitrail.scripts.installer.llama import install_llama
from wikitrail.scripts.installer.steps import (
    ROOT,
    Command,
    SetupError,
    StepError,
    output_of,
    run_step,
    tell,
)

FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
# -P: a file in the user's working folder must not stand in for a module.
WIKITRAIL: Command = (PYTHON, "-P", "-m", "wikitrail.scripts")

_STAMP = FOLDER / "bootstrap.json"
_LOCK = FOLDER / "bootstrap.lock"
_STAMP_FORMAT = 1
_PIP_INSTALL: Command = (
    *(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-input"),
    *("--retries", "2", "--prefer-binary", "--constraint", "constraints.txt"),
)


class _Stamp(NamedTuple):
    is_ours: bool  # An environment that the user made is installed into, but never emptied.
    is_changing: bool = False
    fingerprint: str = ""
    extras: str = ""


def prepare(*extras: str) -> None:
    """Install wikitrail with these extras, unless that is done. Then it needs no network."""
    if _is_ready(extras):
        return
    with _locked():
        if _is_ready(extras):
            return
        stamp = _read_stamp()
        if stamp.is_ours and (stamp.is_changing or not _runs_this_checkout()):
            stamp = _start_afresh()
        wanted = ",".join(sorted({*extras, *stamp.extras.split(",")} - {""}))
        _write_stamp(stamp._replace(is_changing=True))
        try:
            _install(wanted)
        except StepError:
            _write_stamp(stamp)  # pip undid its own work, so what ran before still runs.
            raise
        _write_stamp(_Stamp(stamp.is_ours, False, _fingerprint(), wanted))


def _is_ready(extras: tuple[str, ...]) -> bool:
    stamp = _read_stamp()
    return (
        not stamp.is_changing
        and stamp.fingerprint == _fingerprint()
        and set(extras) <= set(stamp.extras.split(","))
        and _runs_this_checkout()
    )


def _runs_this_checkout() -> bool:
    """False too after the checkout was moved or copied, or its Python was replaced."""
    test = (
        "import os, sys, wikitrail.scripts as s; print(os.path.samefile(s.__file__, sys.argv[1]))"
    )
    return output_of([PYTHON, "-P", "-c", test, ROOT / "scripts" / "__init__.py"]) == "True"


def _fingerprint() -> str:
    lists = (ROOT / "pyproject.toml", ROOT / "constraints.txt")
    return hashlib.sha256(b"".join(map(Path.read_bytes, lists))).hexdigest()


def _start_afresh() -> _Stamp:
    """An interrupted pip can leave half a package. Its cache keeps the slow parts."""
    system.require("Making the environment", system.missing_venv())
    _write_stamp(_Stamp(is_ours=True, is_changing=True))
    for path in set(FOLDER.iterdir()) - {_STAMP, _LOCK}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    run_step(f"Making the environment in {FOLDER}", [sys.executable, "-m", "venv", FOLDER])
    return _Stamp(is_ours=True)


def _install(extras: str) -> None:
    if output_of([PYTHON, "-P", "-m", "pip", "--version"]) is None:
        raise SetupError(f"{FOLDER} has no working pip. Move it away, then run this again.")
    install_llama(PYTHON, _PIP_INSTALL)
    run_step("Installing wikitrail's packages", [*_PIP_INSTALL, "--editable", f".[{extras}]"])


def _read_stamp() -> _Stamp:
    try:
        stored = json.loads(_STAMP.read_bytes())
        if stored.pop("format") > _STAMP_FORMAT:
            raise SetupError(f"{FOLDER} was made by a newer wikitrail. Delete it, or upgrade.")
        return _Stamp(**stored)
    except (FileNotFoundError, ValueError, TypeError, KeyError, AttributeError):
        # With no usable stamp, only a folder that holds nothing else is ours to empty.
        return _Stamp(is_ours=all(path.stem == _STAMP.stem for path in FOLDER.glob("*")))


def _write_stamp(stamp: _Stamp) -> None:
    draft = _STAMP.with_suffix(".draft")
    draft.write_text(json.dumps({"format": _STAMP_FORMAT, **stamp._asdict()}), encoding="utf-8")
    draft.replace(_STAMP)


@contextmanager
def _locked() -> Iterator[None]:
    FOLDER.mkdir(exist_ok=True)
    with _LOCK.open("ab") as file:
        if not _try_lock(file):
            tell("Another bootstrap is installing here. Waiting for it...")
            while not _try_lock(file):
                time.sleep(0.5)
        yield


def _try_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
