"""The rotating log. It holds no text of the user's, unless WIKITRAIL_LOG_QUESTIONS is set.

So what may hold such text, the message of any exception included, is logged at DEBUG level.
"""

import contextlib
import logging
import os
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from wikitrail.engine.user.traces import logs_folder
from wikitrail.index.system.home import open_privately

_FILE_BYTES = 500_000
_OLDER_FILES = 2
_log = logging.getLogger("wikitrail")


class _LogFile(RotatingFileHandler):
    """Open only while it writes, so that another instance may rotate or erase it."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            path = Path(self.baseFilename)
            path.parent.mkdir(0o700, exist_ok=True)  # Never the data folder: it may be unplugged.
            os.close(open_privately(path, os.O_CREAT))
            super().emit(record)
            stream, self.stream = self.stream, None
            if stream:
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is told by the work that it stops."""


def log_path() -> Path:
    return logs_folder() / "wikitrail.log"


def start_log() -> None:
    file = _LogFile(log_path(), "a", _FILE_BYTES, _OLDER_FILES, "utf-8", True, "backslashreplace")
    file.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(message)s"))
    _log.addHandler(file)
    _log.propagate = False
    is_asked = os.environ.get("WIKITRAIL_LOG_QUESTIONS", "") not in ("", "0")
    _log.setLevel(logging.DEBUG if is_asked else logging.INFO)


def log_failure(error: BaseException) -> None:
    """Its kind, and where in the code it arose."""
    places = "".join(traceback.format_tb(error.__traceback__))
    _log.info("%s\n%s", type(error).__name__, places.rstrip())
    _log.debug("It said: %s", error)
