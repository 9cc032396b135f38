"""The application's life, from start to exit."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from PySide6.QtCore import QTimer

from wikitrail.desktop.display import start_qt
from wikitrail.desktop.look.icons import application_icon
from wikitrail.desktop.look.theme import follow_system_theme
from wikitrail.desktop.window import NAME, Window
from wikitrail.desktop.work.problems import explain
from wikitrail.desktop.work.session import Session, Topic

_INTERRUPTED = 130
_SIGNAL_POLL_MS = 200


def run(library: str | None, model: str | None, give_up: Callable[[str], NoReturn]) -> None:
    """Show the window until it is closed. Ctrl-C in the terminal raises `KeyboardInterrupt`."""
    app = start_qt(NAME, give_up)
    app.setWindowIcon(application_icon())
    follow_system_theme(app)
    session = Session()
    window = Window(session)
    window.show()
    session.start(library, model)

    signal.signal(signal.SIGINT, lambda *_: app.exit(_INTERRUPTED))
    # Python handles a signal only when it next runs, which an idle window would never let it.
    heartbeat = QTimer(window)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(_SIGNAL_POLL_MS)
    with uncaught_errors_shown(session):
        status = app.exec()
    window.close()
    if status == _INTERRUPTED:
        raise KeyboardInterrupt


@contextmanager
def uncaught_errors_shown(session: Session) -> Iterator[None]:
    """Qt would only print an exception from a handler, perhaps with no terminal to print to."""

    def show(error: BaseException | None) -> None:
        if error:
            session.problem.emit(Topic.UNEXPECTED, explain(error))

    hooks = sys.excepthook, threading.excepthook
    sys.excepthook = lambda _kind, error, _trace: show(error)
    threading.excepthook = lambda failure: show(failure.exc_value)
    try:
        yield
    finally:
        sys.excepthook, threading.excepthook = hooks
