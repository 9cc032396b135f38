"""The model's process: `python -m wikitrail.engine.llm.server`.

It receives a `Load`, then numbered requests, and sends (number, news) pairs. Any later message
ends the request in hand; `None` in place of a request asks for only that.
"""

import contextlib
import os
import queue
import threading
from collections.abc import Generator
from typing import TYPE_CHECKING, TypeAlias

from wikitrail.engine.agent.protocols import (
    AnyRequest,
    ContextFullError,
    Ranking,
    Request,
    Sampling,
    Weighing,
)
from wikitrail.engine.llm.messages import Ended
from wikitrail.engine.user.log import log_failure, start_log
from wikitrail.index.system.child import Channel, ChannelClosedError, parent_channel
from wikitrail.index.system.errors import WikitrailError

if TYPE_CHECKING:
    from wikitrail.engine.llm.writer import Writer

_Inbox: TypeAlias = queue.SimpleQueue[tuple[int, AnyRequest | None]]
# llama.cpp starts every driver that it can, even for the CPU, and a bad one crashes it.
_NO_GPU = {"GGML_DISABLE_VULKAN": "1", "CUDA_VISIBLE_DEVICES": "-1", "HIP_VISIBLE_DEVICES": "-1"}


def _listen(parent: Channel, inbox: _Inbox) -> None:
    with contextlib.suppress(ChannelClosedError):
        while True:
            inbox.put(parent.receive())
    os._exit(0)  # The application is gone; the main thread may be deep in native code.


def _serve(writer: "Writer", parent: Channel, inbox: _Inbox) -> None:
    number, request = inbox.get()
    writing: Generator[object, None, object]
    match request:
        case None:
            return
        case Request():
            writing = writer.write(request)
        case Sampling():
            writing = writer.sample(request)
        case Ranking():
            writing = writer.rank(request)
        case Weighing():
            writing = writer.weigh(request)
    try:
        with contextlib.closing(writing):
            while inbox.empty():
                parent.send((number, next(writing)))
    except StopIteration as end:
        parent.send((number, Ended(end.value)))
    except (ContextFullError, WikitrailError) as error:
        parent.send((number, error))


def main() -> None:
    parent = parent_channel()
    load = parent.receive()
    inbox: _Inbox = queue.SimpleQueue()
    if load.device == "cpu":
        os.environ.update(_NO_GPU)
    try:
        # Imported here, so that a llama.cpp that cannot load is reported like any other fault.
        from wikitrail.engine.llm.writer import Writer

        threading.Thread(target=_listen, args=(parent, inbox), daemon=True).start()
        writer = Writer(load)
        parent.send((0, writer.status))
        while True:
            _serve(writer, parent, inbox)
    except WikitrailError as error:
        parent.send((None, error))
    except Exception as error:  # noqa: BLE001  The parent is the only one who can tell the user.
        start_log()
        log_failure(error)
        message = f"The model failed ({error!r}). Try again, or choose another model."
        parent.send((None, WikitrailError(message)))
    os._exit(1)


if __name__ == "__main__":
    main()
