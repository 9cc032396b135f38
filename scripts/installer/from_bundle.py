"""`python BUNDLE`: installs wikitrail into the data folder, then the libraries and models."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wikitrail.engine.machine import needs
from wikitrail.engine.machine.llama_builds import loads
from wikitrail.engine.machine.locks import locked
from wikitrail.engine.machine.pip_output import last_words
from wikitrail.engine.machine.programs import Command, python_of
from wikitrail.engine.upkeep.bundles.unpacking import Bundle, open_bundle, unpack
from wikitrail.index.system.disk import require_space
from wikitrail.index.system.errors import WikitrailError, explain_os_error
from wikitrail.index.system.home import data_home
from wikitrail.index.system.jobs import finish

# The wheels, and what they grow to.
_ROOM_PER_WHEEL_BYTE = 5
_WHOLE = "bundle-app.v1"
_UNFINISHED = "bundle-app.unfinished"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(arguments[0], description="Install all that this file holds.")
    parser.add_argument("--force", action="store_true", help="replace libraries and models")
    force = parser.parse_args(arguments[1:]).force
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _install(open_bundle(Path(arguments[0])), force)
    except KeyboardInterrupt:
        _tell("Interrupted. Run the same command to install it.")
        return 130
    except WikitrailError as error:
        _tell(str(error))
    except OSError as error:
        _tell(explain_os_error(error))
    else:
        return 0
    return 1


def _install(bundle: Bundle, force: bool) -> None:
    assert bundle.manifest.app
    if unmet := bundle.manifest.app.unmet():
        raise WikitrailError("\n".join(["This bundle does not suit this machine.", *unmet]))
    if missing := needs.missing_for_window():
        _tell(
            f"The command line will work, but the window needs "
            f"{', '.join(need.name for need in missing)}:\n  {needs.install_command(missing)}"
        )
    app = data_home() / "app"
    python = python_of(app)
    waiting = "Another installer is at work here. Waiting for it..."
    with locked(data_home() / ".app.lock", lambda: _tell(waiting)), _replacing(app):
        _install_app(bundle, app)
        command: Command = [python, "-I", "-m", "wikitrail.scripts", "bundle", "install"]
        if subprocess.call([*command, bundle.path, "--no-app-hint", *["--force"] * force]):
            raise WikitrailError("So wikitrail itself was not installed either.")
    program = python.with_stem("wikitrail")
    print(f"wikitrail {bundle.manifest.wikitrail} is installed. Start it with:", flush=True)
    sys.stdout.buffer.write(os.fsencode(f'  "{program}"\n'))


def _install_app(bundle: Bundle, app: Path) -> None:
    wheels = {n: f.size for n, f in bundle.manifest.files.items() if n.startswith("wheels/")}
    require_space(app, _ROOM_PER_WHEEL_BYTE * sum(wheels.values()))
    _tell(f"Installing wikitrail in {app}...")
    scratch, python = app / "unpacked", python_of(app)
    finish(unpack(bundle, wheels, scratch, to_the_end=False))
    _run([sys.executable, "-I", "-m", "venv", "--without-pip", app], scratch)
    # pip runs from inside its own wheel, so this Python need not have it.
    pip = next(scratch.glob("wheels/pip-*.whl")) / "pip"
    options = ["--isolated", "--no-cache-dir", "--disable-pip-version-check"]
    install = ["install", "--no-index", "--no-deps", "--no-warn-script-location"]
    _run([python, "-I", pip, *options, *install, *(scratch / name for name in wheels)], scratch)
    shutil.rmtree(scratch)
    if not loads(python):
        raise WikitrailError(
            "The bundle's llama.cpp does not load here, so nothing was installed. Pack it again on "
            "a system like this one."
        )


@contextmanager
def _replacing(app: Path) -> Iterator[None]:
    """An environment cannot be moved, so it is made in place, and the old one waits beside it."""
    old = app.with_name(".app.replaced")
    _recover(app, old)
    if app.exists():
        if not (app / _WHOLE).exists():
            raise WikitrailError(f"{app} was not made by a bundle. Move it away first.")
        app.rename(old)
    try:
        app.mkdir()
        (app / _UNFINISHED).touch()
        yield
        (app / _UNFINISHED).rename(app / _WHOLE)
    finally:
        _recover(app, old)


def _recover(app: Path, old: Path) -> None:
    if (app / _UNFINISHED).exists():
        shutil.rmtree(app)
    if old.exists() and not app.exists():
        old.rename(app)
    shutil.rmtree(old, ignore_errors=True)


def _run(command: Command, scratch: Path) -> None:
    own = dict.fromkeys(("TMPDIR", "TEMP"), str(scratch)) | {"PIP_CONFIG_FILE": os.devnull}
    done = subprocess.run(
        command, env=os.environ | own, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = last_words(f"{done.stdout}\n{done.stderr}".splitlines())
        raise WikitrailError(
            f"{said}\nThat failed, and nothing was installed. Check the free disk."
        )


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
