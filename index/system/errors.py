"""The one kind of error that users are meant to read."""

import errno


class WikitrailError(Exception):
    """A problem told in a line or two: the cause, then the way out."""


class BusyError(WikitrailError):
    """Another process is at work on the same thing."""


class Stopped(Exception):
    """The user stopped the work."""


def explain_os_error(error: OSError) -> str:
    """Word a failure of the file system for the user."""
    place = f" ({error.filename})" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"The disk is full{place}. Free some space, then run the same command again."
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"Access was refused{place}. Check its permissions, or choose another place."
    return f"{error.strerror or error}{place}. Check the path and the disk, then try again."
