"""What runs in every `Child`: the calls that its parent sends, until the parent goes.

A call is (number, pickled function and arguments). Any later message stops the generator in hand,
and None in place of a call asks for only that. A reply is (number, kind, value).
"""

import os
import pickle
import pkgutil
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from wikitrail.index.system.pipes import listen, send

_Replies = Iterator[tuple[str, object]]


def _replies(call: bytes, inbox: SimpleQueue[Any]) -> _Replies:
    try:
        function, arguments = pickle.loads(call)
        if isinstance(function, str):
            function = pkgutil.resolve_name(function)
        result = function(*arguments)
        yield from _stream(result, inbox) if isinstance(result, Generator) else [("result", result)]
    except Exception as error:  # noqa: BLE001 - raised again in the parent
        yield "error", error


def _stream(work: Generator[Any, None, Any], inbox: SimpleQueue[Any]) -> _Replies:
    with closing(work):
        try:
            while inbox.empty():
                yield "news", next(work)
        except StopIteration as end:
            yield "result", end.value


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """So that stray output cannot reach the parent."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, a library that inspects standard input as it loads would wait for a pending read.
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return incoming, outgoing


def _end() -> None:
    try:
        # Imported only now, since psutil would slow the start of every child.
        from wikitrail.index.system.child import descendants, kill_all

        kill_all(descendants(os.getpid()))
    finally:
        os._exit(0)  # A normal exit would wait for native code.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent.
    incoming, outgoing = _take_pipes()
    inbox: SimpleQueue[Any] = SimpleQueue()

    def listen_then_end() -> None:
        listen(incoming, inbox)
        _end()

    threading.Thread(target=listen_then_end, daemon=True).start()
    try:
        for number, call in iter(inbox.get, None):
            for reply in _replies(call, inbox) if call else ():
                send(outgoing, (number, *reply))
    finally:
        _end()


if __name__ == "__main__":
    main()
