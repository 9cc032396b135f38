"""`bootstrap.py test`: every check runs, and any failure fails the whole."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from wikitrail.scripts.installer import system
from wikitrail.scripts.installer.environment import PROGRAMS, WIKITRAIL, prepare
from wikitrail.scripts.installer.steps import ROOT, Command, tell

TEST_MODEL = "smollm2-135m"
# pytest is last, so that its closing line ends the output.
_CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports", "pytest")


def run_checks() -> int:
    system.require("Testing the window", system.missing_qt("offscreen"))
    prepare("zim", "dev")
    commands: list[tuple[str, Command]] = [
        (f"models pull {TEST_MODEL}", [*WIKITRAIL, "models", "pull", TEST_MODEL])
    ]
    for check in _CHECKS:
        program, *arguments = check.split()
        commands.append((check, [PROGRAMS / program, *arguments]))
    with tempfile.TemporaryDirectory() as scratch:
        variables = {
            "PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}",
            "MYPYPATH": str(typing_folder(ROOT, Path(scratch))),
        }
        return run_all(commands, {**os.environ, **variables})


def run_all(commands: Sequence[tuple[str, Command]], variables: dict[str, str]) -> int:
    failed: list[str] = []
    for name, command in commands:
        tell(f"== {name}" + (f" (failed so far: {', '.join(failed)})" if failed else ""))
        if subprocess.call(command, cwd=ROOT, env=variables) != 0:
            failed.append(name)
    return 1 if failed else 0


def typing_folder(root: Path, scratch: Path) -> Path:
    """Where mypy finds the four folders under the one name `wikitrail`.

    Git on Windows may check the links out as plain files; then the folders are copied.
    """
    links = sorted((root / ".typing" / "wikitrail").iterdir())
    if all(link.is_dir() for link in links):
        return root / ".typing"
    for link in links:
        shutil.copytree(root / link.name, scratch / "wikitrail" / link.name)
    return scratch
