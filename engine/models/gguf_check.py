"""Tells a whole GGUF model from anything else, by its header.

Not `gguf.GGUFReader`: it makes arrays of every token, 5.6 s for the smallest model against 0.2 s.
"""

import hashlib
import math
import mmap
import struct
from pathlib import Path

from wikitrail.index.system.errors import WikitrailError

_MAGIC = b"GGUF"
_VERSIONS = (2, 3)
_DEFAULT_ALIGNMENT = 32
_MOST_DIMENSIONS = 4
_SAMPLES, _SAMPLE_BYTES = 64, 4096
_STRING, _ARRAY = 8, 9
_NUMBER_FORMATS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIifBQqd", strict=True))


def require_gguf(path: Path) -> None:
    """The quick check: this is a file, and it starts as a GGUF does."""
    if not path.exists():
        raise WikitrailError(f"There is no file {path}. Check the path of the model.")
    if not path.is_file():
        raise WikitrailError(f"{path} is not a file. Give the model's .gguf file itself.")
    with path.open("rb") as file:
        if file.read(len(_MAGIC)) != _MAGIC:
            raise WikitrailError(
                f"{path} is not a GGUF model. Give a .gguf file, or get a model with: "
                "wikitrail models pull"
            )


def require_whole_gguf(path: Path) -> None:
    """The file holds weights, and every byte that its header promises."""
    require_gguf(path)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        try:
            is_whole = _promised_size(_Header(data), path) <= len(data)
        except (struct.error, KeyError, OverflowError, ValueError):
            is_whole = False
    if not is_whole:
        raise WikitrailError(f"{path} is cut short or damaged. Download it again.")


def fingerprint(path: Path) -> str:
    """Tells models apart by samples from all through the file, since hashing it whole is slow."""
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for place in range(_SAMPLES):
            file.seek(size * place // _SAMPLES)
            digest.update(file.read(_SAMPLE_BYTES))
    return digest.hexdigest()


def header_numbers(path: Path) -> dict[str, int]:
    """The header's fields that are whole numbers; none if it cannot be read."""
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            header = _Header(data)
            _, _, fields = header.number("I"), header.number("Q"), header.number("Q")
            values = {header.string(): header.value() for _ in range(fields)}
    except (OSError, struct.error, KeyError, OverflowError, ValueError):
        return {}
    return {key.decode(errors="replace"): v for key, v in values.items() if v is not None}


class _Header:
    def __init__(self, data: mmap.mmap) -> None:
        self._data = data
        self.position = len(_MAGIC)

    def number(self, code: str) -> int:
        (value,) = struct.unpack_from(f"<{code}", self._data, self.position)
        self.position += struct.calcsize(f"<{code}")
        return int(value)

    def string(self) -> bytes:
        length = self.number("Q")
        self.position += length
        return self._data[self.position - length : self.position]

    def value(self) -> int | None:
        """Step over one value, and give it if it is a whole number."""
        kind = self.number("I")
        count = 1
        if kind == _ARRAY:
            kind, count = self.number("I"), self.number("Q")
        elif kind != _STRING and _NUMBER_FORMATS[kind] not in "fd":
            return self.number(_NUMBER_FORMATS[kind])
        if kind == _STRING:
            for _ in range(count):
                length = self.number("Q")
                self.position += length
        else:
            self.position += count * struct.calcsize(f"<{_NUMBER_FORMATS[kind]}")
        return None


def _promised_size(header: _Header, path: Path) -> int:
    version, tensors, fields = header.number("I"), header.number("Q"), header.number("Q")
    if version not in _VERSIONS:
        raise WikitrailError(
            f"{path} is in GGUF version {version}, which this wikitrail cannot read. "
            f"Get a file in version {_VERSIONS[-1]}."
        )
    numbers = {header.string(): header.value() for _ in range(fields)}
    if (numbers.get(b"split.count") or 1) > 1:
        raise WikitrailError(
            f"{path} is one part of a split model. Give the first part's path to --model, or "
            "join the parts with llama.cpp's llama-gguf-split --merge."
        )
    if not tensors:
        raise WikitrailError(f"{path} holds no weights. Give the GGUF file of a whole model.")
    end = max(_tensor_end(header) for _ in range(tensors))
    alignment = numbers.get(b"general.alignment") or _DEFAULT_ALIGNMENT
    return header.position + -header.position % alignment + end


def _tensor_end(header: _Header) -> int:
    from gguf import GGML_QUANT_SIZES  # Brings numpy, which finding a model does not need.

    header.string()
    dimensions = header.number("I")
    if dimensions > _MOST_DIMENSIONS:
        raise ValueError(dimensions)
    elements = math.prod(header.number("Q") for _ in range(dimensions))
    kind, offset = header.number("I"), header.number("Q")
    # Of a type newer than the gguf package, only the start can be checked.
    sizes = (sizes for known, sizes in GGML_QUANT_SIZES.items() if known == kind)
    block_elements, block_bytes = next(sizes, (1, 0))
    return offset + elements // block_elements * block_bytes
