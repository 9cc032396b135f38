"""A GGUF model in a child process, so that Stop is immediate and a crash is survived."""

import contextlib
import functools
import logging
import queue
import threading
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from wikitrail.engine.agent.protocols import (
    AnyRequest,
    Ranking,
    Reply,
    Request,
    Sampling,
    Stopped,
    Weighing,
    Weights,
)
from wikitrail.engine.agent.steps import Reading
from wikitrail.engine.llm.messages import Ended, Load, ModelStatus
from wikitrail.engine.llm.speed import Speedometer
from wikitrail.engine.machine.gpus import Device
from wikitrail.engine.machine.llama_builds import gpu_backends
from wikitrail.engine.models.gguf_check import fingerprint
from wikitrail.index.system.child import ChannelClosedError, Child
from wikitrail.index.system.cores import usable_cores
from wikitrail.index.system.errors import WikitrailError

CONTEXT_TOKENS = 4096

_log = logging.getLogger(__name__)
_LOADING = 0
_POLL_SECONDS = 0.05
# News with no request number says that the process has ended.
_Inbox: TypeAlias = queue.SimpleQueue[tuple[int | None, object]]


class LlamaModel:
    """Loads on first use, and again after a crash. One thread owns it; any may `interrupt`."""

    def __init__(
        self,
        path: Path,
        threads: int | None = None,
        device: Device = "auto",
        context_tokens: int = CONTEXT_TOKENS,
    ) -> None:
        self.path = path
        self._load = Load(path, threads or usable_cores(), device, context_tokens)
        self._child: Child | None = None
        self._status: ModelStatus | None = None
        self._inbox: _Inbox = queue.SimpleQueue()
        self._requests = _LOADING
        self._interruptions = 0
        self._gpu_failure: str | None = None
        self.speed = Speedometer()

    @functools.cached_property
    def identity(self) -> str:
        return fingerprint(self._load.path)

    def load(self) -> ModelStatus:
        return self._loaded(self._interruptions)

    def write(self, request: Request) -> Generator[Reading | str, None, Reply]:
        return self.speed.timed(self._exchange(request))

    def sample(self, sampling: Sampling) -> Generator[Reading | Reply, None, None]:
        return self._exchange(sampling)

    def rank(self, ranking: Ranking) -> Generator[Reading, None, list[Reply]]:
        return self._exchange(ranking)

    def weigh(self, weighing: Weighing) -> Generator[Reading, None, Weights]:
        return self._exchange(weighing)

    def interrupt(self) -> None:
        """Make the call in progress, if any, raise `Stopped`. The model stays loaded."""
        self._interruptions += 1

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = self._status = None

    def _exchange(self, request: AnyRequest) -> Generator[Any, None, Any]:
        """Relay the generator that serves the request in the other process."""
        interruptions = self._interruptions
        self._loaded(interruptions)
        self._requests += 1
        self._send((self._requests, request))
        try:
            while not isinstance(news := self._receive(self._requests, interruptions), Ended):
                yield news
        except BaseException:
            self._send((self._requests, None))
            raise
        return news.result

    def _loaded(self, interruptions: int) -> ModelStatus:
        """A GPU can fail by crashing the process, so it is from here that the CPU is tried."""
        try:
            return self._started(interruptions)
        except WikitrailError as error:
            _log.info("The model did not load on %s: %s", self._load.device, error)
            if self._load.device != "auto" or not gpu_backends():
                raise
            # Its first sentence is the cause. The way out is being taken.
            self._gpu_failure = str(error).partition(". ")[0]
        self._load = replace(self._load, device="cpu")
        return self._started(interruptions)

    def _started(self, interruptions: int) -> ModelStatus:
        if self._child is None:
            self._child, self._inbox = Child("wikitrail.engine.llm.server"), queue.SimpleQueue()
            threading.Thread(target=_listen, args=(self._child, self._inbox), daemon=True).start()
            self._send(self._load)
        if self._status is None:
            status = self._receive(_LOADING, interruptions)
            assert isinstance(status, ModelStatus)
            self._status = replace(status, gpu_failure=self._gpu_failure)
            _log.info("Loaded %s: %s", self._load.path.name, self._status)
        return self._status

    def _send(self, message: object) -> None:
        if self._child:
            with contextlib.suppress(ChannelClosedError):  # The listener reports the death.
                self._child.send(message)

    def _receive(self, wanted: int, interruptions: int) -> object:
        while self._interruptions == interruptions:
            try:
                number, news = self._inbox.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if number is None:
                self.close()
            elif number != wanted:
                continue
            if isinstance(news, Exception):
                raise news
            return news
        raise Stopped


def _listen(child: Child, inbox: _Inbox) -> None:
    with contextlib.suppress(ChannelClosedError):
        while True:
            inbox.put(child.receive())
    cause = (
        "The model's process ended unexpectedly, most often for lack of memory. Ask again, or "
        "close other programs, or choose a smaller model."
    )
    inbox.put((None, WikitrailError(cause)))
