"""Reads safetensors weights, one tensor at a time."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

# numpy has no bfloat16, so those values travel as their bits.
NUMPY_TYPES = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}


def tensors_in(folder: Path) -> dict[str, LocalTensor]:
    files = sorted(folder.glob("*.safetensors"))
    return {key: t for file in files for key, t in SafetensorsLocal(file).tensors.items()}


def as_stored(tensor: LocalTensor) -> NDArray[Any]:
    place, count = tensor.data_range, math.prod(tensor.shape)
    values = np.fromfile(place.filename, NUMPY_TYPES[tensor.dtype], count, offset=place.offset)
    return values.reshape(tensor.shape)


def as_floats(tensor: LocalTensor) -> NDArray[np.float32]:
    values = as_stored(tensor)
    if tensor.dtype == "BF16":
        return np.asarray((values.astype("<u4") << 16).view("<f4"))
    return values.astype("<f4", copy=False)
