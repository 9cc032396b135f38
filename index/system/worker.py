"""A worker process: calls the functions that its parent sends, until the parent goes."""

import contextlib
import gc

from wikitrail.index.system.child import ChannelClosedError, parent_channel


def main() -> None:
    channel = parent_channel()
    # Extraction makes millions of small objects and few cycles.
    gc.set_threshold(50_000)
    with contextlib.suppress(ChannelClosedError):
        while True:
            function, arguments = channel.receive()
            reply: tuple[object, Exception | None]
            try:
                reply = function(*arguments), None
            except Exception as error:  # noqa: BLE001 - raised again in the parent
                reply = None, error
            channel.send(reply)


if __name__ == "__main__":
    main()
