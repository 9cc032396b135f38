"""Installs llama-cpp-python: its maintainer's prebuilt wheel if that works, else from source."""

import http.client
import os
import ssl
import threading
import tomllib
import urllib.request
from pathlib import Path

from wikitrail.scripts.installer import system
from wikitrail.scripts.installer.steps import (
    ROOT,
    Command,
    SetupError,
    StepError,
    output_of,
    run_step,
    tell,
)

_PACKAGE = "llama-cpp-python"
_WHEEL_INDEX = "https://abetlen.github.io/llama-cpp-python/whl/cpu"
_PROBE_SECONDS = 4
# A wheel for another processor or C library installs without complaint, and fails only here.
_LOAD_TEST = "import llama_cpp as c; c.llama_backend_init(); c.llama_print_system_info()"


def install_llama(python: Path, pip_install: Command) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = next(item for item in project["dependencies"] if item.startswith(_PACKAGE))
    is_installed = output_of([python, "-m", "pip", "install", "--no-index", "--no-deps", wanted])
    if is_installed is not None and _keep_if_loads(python):
        return
    if (obstacle := _install_prebuilt(python, [*pip_install, wanted])) is None:
        return
    tell(f"{obstacle}, so llama.cpp will be compiled.")
    system.require("Compiling llama.cpp", system.missing_compiler())
    run_step(
        "Compiling llama.cpp (5 to 15 minutes on two cores, unless pip has kept a build)",
        [*pip_install, "--verbose", wanted],
    )
    if not _keep_if_loads(python):
        raise SetupError(
            "llama.cpp was installed but does not load; pip may have kept a build made for "
            "another processor. Run this, then the same command again:\n"
            f'  "{python}" -m pip cache remove llama_cpp_python'
        )


def is_reachable(url: str) -> bool:
    """Known within seconds, even where packets vanish or name lookup hangs."""
    answered = threading.Event()

    def probe() -> None:
        try:
            urllib.request.urlopen(url, timeout=_PROBE_SECONDS).close()
        except (OSError, ValueError, http.client.HTTPException) as error:
            # Python on macOS may have no certificates, while pip brings its own.
            if not isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                return
        answered.set()

    thread = threading.Thread(target=probe, daemon=True)
    thread.start()
    thread.join(_PROBE_SECONDS)
    return answered.is_set()


def _install_prebuilt(python: Path, install: Command) -> str | None:
    """What stood in the way, or None once it is installed."""
    index = os.environ.get("WIKITRAIL_WHEEL_INDEX") or _WHEEL_INDEX
    page = f"{index.rstrip('/')}/{_PACKAGE}/"
    if not is_reachable(page):
        return "The index of prebuilt wheels cannot be reached"
    # Only this package's page is added, so that the index cannot stand in for other packages.
    options = ["--find-links", page, "--only-binary", _PACKAGE, "--timeout", "15", "--retries", "1"]
    try:
        run_step("Installing a prebuilt llama.cpp", [*install, *options])
    except StepError:
        return "No prebuilt wheel could be had for this machine"
    return None if _keep_if_loads(python) else "The prebuilt wheel does not load on this machine"


def _keep_if_loads(python: Path) -> bool:
    if output_of([python, "-P", "-c", _LOAD_TEST]) is not None:
        return True
    uninstall: Command = [python, "-m", "pip", "uninstall", "--yes", _PACKAGE]
    run_step("Removing a llama.cpp that does not load", uninstall)
    return False
