"""What the application and the model's process say to each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wikitrail.engine.machine.gpus import Device


@dataclass(frozen=True, slots=True)
class Load:
    path: Path
    threads: int
    device: Device
    context_tokens: int


@dataclass(frozen=True, slots=True)
class ModelStatus:
    """`device` is what llama.cpp really used, in words. `gpu_failure` is why it is not the GPU."""

    device: str
    threads: int
    context_tokens: int
    gpu_failure: str | None = None

    def warnings(self, wanted_tokens: int) -> Iterator[str]:
        if self.gpu_failure:
            yield f"The GPU could not be used, so the model runs on the CPU. {self.gpu_failure}."
        if self.context_tokens < wanted_tokens:
            yield f"Memory or the model limits the context to {self.context_tokens:,} tokens."
