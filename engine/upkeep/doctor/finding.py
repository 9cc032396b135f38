"""What one check has found."""

from typing import NamedTuple

from wikitrail.index.system.errors import WikitrailError, explain_os_error


class Finding(NamedTuple):
    """One that is not `ok` always has a `remedy`. One that is may have advice there."""

    name: str
    ok: bool
    detail: str
    remedy: str | None = None


def failure(name: str, error: WikitrailError | OSError) -> Finding:
    """An error's text is its cause, then a sentence that gives the way out."""
    text = str(error) if isinstance(error, WikitrailError) else explain_os_error(error)
    cause, _, remedy = text.rpartition(". ")
    return Finding(name, False, f"{cause}.", remedy) if remedy else Finding(name, False, text, text)
