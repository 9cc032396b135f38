"""`bootstrap.py run`: set up, get a model if one is needed, and hand over to wikitrail."""

import os
import signal
import subprocess
import sys
import tomllib
from functools import partial

from wikitrail.engine.machine import needs
from wikitrail.engine.machine.programs import Command, output_of
from wikitrail.scripts.installer.checks import TEST_MODEL
from wikitrail.scripts.installer.environment import PYTHON, WIKITRAIL, prepare
from wikitrail.scripts.installer.llama import BackendChoice
from wikitrail.scripts.installer.steps import ROOT, tell

_PRINT_MODEL = (
    "from wikitrail.engine.models.shelf import installed_models as models;"
    "from wikitrail.engine.user.settings import read_settings as settings;"
    "print(settings().model or next((model.name for model in models()), ''))"
)


def start(arguments: list[str], backend: BackendChoice | None, *extras: str) -> int:
    """The sample library is built by whichever command opens it first."""
    display = needs.qt_platform()
    is_window = arguments[:1] in ([], ["gui"]) and "--help" not in arguments
    if is_window and display and (missing := needs.missing_for_window()):
        needs.require("The window", missing + ([] if PYTHON.exists() else needs.missing_venv()))
    prepare("zim", *extras, backend=backend)
    is_sample_question = not arguments and not display
    is_bare = not arguments
    if is_sample_question:
        arguments = ["ask", _sample_question(), "--library", "sample"]
    status = _get_model(arguments, is_bare)
    # The window is still a reader without a model, and says how to get one.
    if status and not (status == 1 and is_window and display):
        return status
    if is_sample_question:
        tell(f"There is no display, so here is a sample question:\n{arguments[1]}")
    return _hand_over([*WIKITRAIL, *arguments])


def needs_model(wikitrail: Command, arguments: list[str]) -> bool:
    """A command uses a model if it takes --model. `doctor` must report that there is none."""
    if arguments[:1] == ["doctor"]:
        return False
    if any(word.partition("=")[0] in ("--help", "--model") for word in arguments):
        return False
    if arguments[:1] in ([], ["gui"]):
        return needs.qt_platform() is not None
    return "--model " in (output_of([*wikitrail, arguments[0], "--help"]) or "")


def _get_model(arguments: list[str], is_bare: bool) -> int:
    model = output_of([PYTHON, "-P", "-X", "utf8", "-c", _PRINT_MODEL])
    if model not in ("", TEST_MODEL) or not needs_model(WIKITRAIL, arguments):
        return 0
    pull = partial(subprocess.call, [*WIKITRAIL, "models", "pull"], stdout=sys.stderr)
    if model != TEST_MODEL:
        return pull()
    # Having run the tests first must not leave a new user with their model.
    status = pull() if is_bare else 1
    if status != 1:
        return status
    tell(
        f"{TEST_MODEL} is the tests' tiny model, and answers poorly. Get a real one with: "
        "python3 scripts/bootstrap.py run models pull"
    )
    return 0


def _sample_question() -> str:
    text = (ROOT / "index" / "shelf" / "samples" / "questions.toml").read_text(encoding="utf-8")
    return str(tomllib.loads(text)["sample"][0]["question"])


def _hand_over(command: Command) -> int:
    if sys.platform != "win32":
        os.execv(command[0], tuple(command))
    # On Windows, exec would return to the prompt while wikitrail still runs.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)
