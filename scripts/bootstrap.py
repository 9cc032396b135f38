#!/usr/bin/env python3
"""Sets wikitrail up in .venv, then starts or tests it. See docs/install.md.

This file keeps to syntax that every Python reads, so that an old one can say that it is too old.
"""

import platform
import sys
import types

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "wikitrail needs Python 3.11 or later, and this is " + platform.python_version() + ".\n"
            "Install one from your system's packages or python.org, and run this again with it."
        )

    from pathlib import Path

    # Nothing is installed yet, so the checkout itself stands in for the package.
    sys.modules["wikitrail"] = checkout = types.ModuleType("wikitrail")
    checkout.__path__ = [str(Path(__file__).resolve().parents[1])]

    from wikitrail.scripts.installer.main import main

    sys.exit(main(sys.argv[1:]))
