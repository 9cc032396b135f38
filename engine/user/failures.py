"""Any failure, as words for the user."""

from wikitrail.engine.user.log import log_failure, log_path
from wikitrail.index.system.errors import WikitrailError, explain_os_error

UNEXPECTED = "Something unexpected went wrong"
_IN_ENGLISH = UNEXPECTED + " ({cause}). Try again; if it comes back, report it with the log, {log}."


def explain(error: BaseException, unexpected: str = _IN_ENGLISH) -> str:
    """The cause and the way out. Where it arose goes to the log."""
    log_failure(error)
    if isinstance(error, WikitrailError):
        return str(error)
    if isinstance(error, OSError):
        return explain_os_error(error)
    return unexpected.format(cause=f"{type(error).__name__}: {error}", log=log_path())
