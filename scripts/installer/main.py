"""The bootstrap's command line."""

import sys

from wikitrail.scripts.installer import system
from wikitrail.scripts.installer.checks import run_checks
from wikitrail.scripts.installer.start import start
from wikitrail.scripts.installer.steps import SetupError, tell

USAGE = """\
Usage: python3 scripts/bootstrap.py COMMAND

  run [ARGS]  Set up what is missing, then start wikitrail with ARGS.
              With no ARGS: open the window, or with no display answer a sample question.
  test        Set up what is missing, then run every check.
  needs       Print the command that installs the system packages that `test` may need, if any."""


def main(arguments: list[str]) -> int:
    try:
        return _dispatch(arguments)
    except KeyboardInterrupt:
        tell("Interrupted. Run the same command to go on.")
        return 130
    except SetupError as error:
        tell(str(error))
    except OSError as error:
        tell(f"{error}. Check the free disk, and that this folder can be written.")
    return 1


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case ["run", *rest]:
            return start(rest)
        case ["test"]:
            return run_checks()
        case ["needs"]:
            missing = system.missing_venv() + system.missing_compiler()
            if missing := missing + system.missing_qt("offscreen"):
                print(system.install_command(missing))
            return 0
        case ["-h" | "--help"]:
            print(USAGE)
            return 0
    print(USAGE, file=sys.stderr)
    return 2
