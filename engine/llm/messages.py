"""What the application and the model's process say to each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

Device: TypeAlias = Literal["auto", "cpu", "gpu"]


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


@dataclass(frozen=True, slots=True)
class Ended:
    """The last news of a request: what its generator returned."""

    result: object
