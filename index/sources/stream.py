"""A text file as chunks of UTF-8, whatever its compression and encoding, from any position."""

import codecs
import lzma
import re
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol, TypeAlias

import zstandard

from wikitrail.index.sources.bz2_blocks import CUT_SHORT, DAMAGED, mark_after, read_blocks
from wikitrail.index.sources.damage import SCAR
from wikitrail.index.sources.source import BATCH_BYTES, START, EndsEarlyError, Position
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.encodings import UNICODE, encoding_of

_HEAD_BYTES = 512 * 1024
_TELLING_BYTES = 256
_ZSTD_CHECKSUM_FLAG = 0b100
_SIGNATURES = {
    "bz2": re.compile(rb"BZh[1-9]"),
    "gzip": re.compile(rb"\x1f\x8b"),
    "xz": re.compile(rb"\xfd7zXZ\0"),
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd"),
}
_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]*?encoding\s*=\s*[\"']([\w.-]+)")


class Chunk(NamedTuple):
    """`data` lies `offset` bytes after `anchor`, a place that the reader can seek to."""

    data: bytes
    anchor: int
    offset: int
    done: int

    def position(self, index: int) -> Position:
        return self.anchor, self.offset + index


Chunks: TypeAlias = Generator[Chunk, None, None]


@dataclass(frozen=True)
class Stream:
    path: Path
    compression: str | None
    encoding: str = "utf-8"

    @property
    def text_size(self) -> int:
        """Roughly the size without compression."""
        return self.path.stat().st_size * (4 if self.compression else 1)

    def chunks(self, start: Position, threads: int, *, is_glance: bool = False) -> Chunks:
        """What follows `start`. A file that cannot seek gives empty chunks until it is there."""
        anchor, skip = start
        with (
            self.path.open("rb") as file,
            closing(self._unpacked(file, anchor, threads, is_glance)) as raw,
        ):
            for chunk in raw if self.encoding == "utf-8" else _transcoded(raw, self.encoding):
                dropped = min(skip, len(chunk.data))
                skip -= dropped
                yield chunk._replace(data=chunk.data[dropped:], offset=chunk.offset + dropped)

    def head(self) -> bytes:
        """The first half megabyte or so, to tell the format by."""
        head = b""
        try:
            with closing(self.chunks(START, threads=1, is_glance=True)) as chunks:
                for chunk in chunks:
                    head += chunk.data
                    if len(head) >= _HEAD_BYTES:
                        break
        except EndsEarlyError as error:
            if not head:
                message = f"{self.path} {error}, before any page. Download it again."
                raise WikitrailError(message) from error
        return head

    def _unpacked(self, file: BinaryIO, anchor: int, threads: int, is_glance: bool) -> Chunks:
        if self.compression == "bz2":
            yield from _sound_blocks(file, anchor, threads)
        elif self.compression:
            yield from (_decompressed if is_glance else _sound_members)(file, self.compression)
        else:
            file.seek(anchor)
            while data := file.read(BATCH_BYTES):
                yield Chunk(data, file.tell() - len(data), 0, file.tell())


def open_stream(path: Path) -> tuple[Stream, bytes]:
    """The stream, and the head of its text."""
    with path.open("rb") as file:
        opening = file.read(8)
    stream = Stream(path, next((name for name, s in _SIGNATURES.items() if s.match(opening)), None))
    head = stream.head()
    # No code page is offered: one damaged byte would have a whole UTF-8 dump read as one.
    encoding = _declared_encoding(path, head) or encoding_of(head[:_TELLING_BYTES], UNICODE)
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        stream = replace(stream, encoding=encoding)
        head = stream.head()
    return stream, head.removeprefix(codecs.BOM_UTF8)


def hides_damage(path: Path) -> bool:
    """zstd may be written without a checksum. A few bad bytes then change words far apart."""
    with path.open("rb") as file:
        head = file.read(5)
    return bool(_SIGNATURES["zstd"].match(head)) and not head[-1] & _ZSTD_CHECKSUM_FLAG


def _sound_blocks(file: BinaryIO, bit: int, threads: int) -> Chunks:
    """A bz2 block stands alone, so the reading goes on after damage, and leaves a scar."""
    scar = b""
    while True:
        try:
            with closing(read_blocks(file, bit, threads)) as blocks:
                for bit, data, done in blocks:
                    if scar:
                        yield Chunk(scar, bit, 0, done)
                        scar = b""
                    yield Chunk(data, bit, 0, done)
            return
        except EndsEarlyError:
            if (following := mark_after(file, bit)) is None:
                raise
            bit, scar = following, SCAR
            yield Chunk(b"", bit, 0, bit // 8)


def _declared_encoding(path: Path, head: bytes) -> str | None:
    if not (declared := _DECLARED_ENCODING.match(head)):
        return None
    name = declared[1].decode()
    try:
        # An editor that saves as UTF-8 leaves a declaration of UTF-16 standing.
        return codecs.lookup(name).name if b"<?".decode(name, "replace") == "<?" else "utf-8"
    except (LookupError, UnicodeError) as error:
        message = f"{path} is in the unknown encoding {name}. Save it as UTF-8."
        raise WikitrailError(message) from error


def _transcoded(chunks: Iterator[Chunk], encoding: str) -> Iterator[Chunk]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    offset = 0
    for chunk in chunks:
        data = decoder.decode(chunk.data).encode(errors="replace")
        yield Chunk(data, 0, offset, chunk.done)
        offset += len(data)


class _Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...

    @property
    def unused_data(self) -> bytes: ...

    def decompress(self, data: bytes, /) -> bytes: ...


# How to start one, and how much to feed it at once so that even a bomb gives under 64 MB.
_DECOMPRESSORS: dict[str, tuple[Callable[[], _Decompressor], int]] = {
    "gzip": (lambda: zlib.decompressobj(zlib.MAX_WBITS | 16), 32768),
    "xz": (lzma.LZMADecompressor, 8192),
    "zstd": (lambda: zstandard.ZstdDecompressor().decompressobj(), 2048),
}


def _sound_members(file: BinaryIO, compression: str) -> Iterator[Chunk]:
    """Damage changes words long before it shows, so a first reading finds what can be trusted."""
    ends = deque([0], maxlen=1)
    try:
        for _ in _decompressed(file, compression, ends.append):
            yield Chunk(b"", 0, 0, 0)
    except EndsEarlyError as error:
        # Zeros in place of the end read as a cut, after a run of text that was never written.
        file.seek(max(file.tell() - len(SCAR), 0))
        if str(error) == DAMAGED or file.read() == SCAR:
            file.seek(0)
            yield from takewhile(lambda c: c.offset < ends[-1], _decompressed(file, compression))
            raise EndsEarlyError(DAMAGED) from error
    file.seek(0)
    yield from _decompressed(file, compression)


def _decompressed(
    file: BinaryIO, compression: str, on_member_end: Callable[[int], object] = int
) -> Iterator[Chunk]:
    """Gives all that precedes a cut, then says so. The ready-made file classes do not."""
    start, step = _DECOMPRESSORS[compression]
    decompressor, offset, packed = start(), 0, b""
    while packed := packed or file.read(step):
        if decompressor.eof:
            if not (packed := packed.lstrip(b"\0")):
                continue
            decompressor = start()
        try:
            data = decompressor.decompress(packed)
        except (zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
            raise EndsEarlyError(DAMAGED) from error
        packed = decompressor.unused_data if decompressor.eof else b""
        yield Chunk(data, 0, offset, file.tell())
        offset += len(data)
        if decompressor.eof:
            on_member_end(offset)
    if not decompressor.eof:
        raise EndsEarlyError(CUT_SHORT)
