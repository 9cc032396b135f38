"""Python objects through a pipe, between a parent and its child."""

import pickle
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def listen(pipe: IO[bytes], inbox: SimpleQueue[Any]) -> None:
    """Put each message in the inbox, and None when the other process has gone."""
    with suppress(Exception), pipe:
        while True:
            inbox.put(pickle.load(pipe))
    inbox.put(None)
