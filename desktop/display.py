"""Starts Qt, which would abort the process where it finds no screen to draw on."""

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from wikitrail.index.errors import WikitrailError

_WITHOUT_WINDOW = 'ask in the terminal: wikitrail ask "QUESTION"'
_DISPLAY_VARIABLES = ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY", "DISPLAY")


def start_qt(name: str, give_up: Callable[[str], NoReturn]) -> QApplication:
    """`give_up` gets the reason if Qt fails. It must end the process, as no exception gets out."""
    if sys.platform not in ("win32", "darwin") and not any(map(os.getenv, _DISPLAY_VARIABLES)):
        raise WikitrailError(
            f"There is no display for the window. Start it on a desktop, or {_WITHOUT_WINDOW}"
        )
    warnings: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            give_up(_explain_failure([*warnings, message][0]))
        warnings.append(message)

    qInstallMessageHandler(listen)
    try:
        return QApplication([name])
    finally:
        qInstallMessageHandler(None)
        sys.stderr.writelines(f"{warning}\n" for warning in warnings)


def _explain_failure(first_complaint: str) -> str:
    # Qt blames libxcb-cursor for any failure of its X11 plugin. The loader knows the real cause.
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    x11 = plugins / "platforms" / "libqxcb.so"
    if os.getenv("DISPLAY") and "xcb" in (os.getenv("QT_QPA_PLATFORM") or "xcb") and x11.exists():
        try:
            ctypes.CDLL(str(x11))
        except OSError as error:
            return (
                f"The window needs a system library ({error}). Install its package (on Debian and "
                f"Ubuntu, most often: sudo apt-get install libxcb-cursor0), or {_WITHOUT_WINDOW}"
            )
    variables = " and ".join(filter(os.getenv, _DISPLAY_VARIABLES)) or "the Qt installation"
    cause = first_complaint.strip().partition("\n")[0]
    return f"The window could not be opened ({cause}). Check {variables}, or {_WITHOUT_WINDOW}"
