"""Any failure, as words for the user."""

import logging

from PySide6.QtCore import QCoreApplication

from wikitrail.index.errors import WikitrailError, explain_os_error


def explain(error: BaseException) -> str:
    """The cause and the way out. A fault of our own also goes to the log, with its traceback."""
    if isinstance(error, WikitrailError):
        return str(error)
    if isinstance(error, OSError):
        return explain_os_error(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return QCoreApplication.translate(
        "Problems",
        "Something unexpected went wrong ({cause}). Try again; if it comes back, start wikitrail "
        "from a terminal and report what it prints.",
    ).format(cause=f"{type(error).__name__}: {error}")
