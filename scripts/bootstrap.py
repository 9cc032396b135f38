#!/usr/bin/env python3
"""Sets wikitrail up in .venv, then starts or tests it. See docs/install.md.

This file keeps to syntax that every Python reads, so that an old one can say that it is too old.
"""

import importlib
import os
import platform
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(
            "wikitrail needs Python 3.11 or later, and this is " + platform.python_version() + ".\n"
            "Install one from your system's packages or python.org, and run this again with it."
        )
    # wikitrail is not installed yet, so the installer is imported from this folder.
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))  # noqa: PTH100, PTH120
    sys.exit(importlib.import_module("installer.main").main(sys.argv[1:]))
