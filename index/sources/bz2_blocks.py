"""Parallel, seekable reading of any bz2 file, whether it has one stream or many.

A bz2 block stands alone, has its own checksum, and starts with a 48-bit mark at any bit offset.
So the file is cut at the marks, and each piece is decompressed as a stream of its own.

Not indexed_bzip2: after one bad byte it neither reads nor seeks on, where this loses one block.
"""

import bz2
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import BinaryIO, NamedTuple

from wikitrail.index.sources.source import EndsEarlyError

CUT_SHORT = "ends in the middle of its compressed data"
DAMAGED = "has damaged compressed data"

_MARK = 0x314159265359
_MARK_BITS = 48
_MOST_FALSE_MARKS = 3
_READ_BYTES = 1024 * 1024
_LARGEST_BLOCK_BYTES = 4 * 1024 * 1024
# Between blocks there can be the end of one stream, a few empty ones and the next one's start.
_STREAM_END_BYTES = 10
_USUAL_GAP_BYTES = 24
_LARGEST_GAP_BYTES = 1024


class _Piece(NamedTuple):
    """The file from one mark to the next. `data` holds whole bytes, so neighbours may share one."""

    start: int
    end: int
    data: bytes

    def joined(self, following: "_Piece") -> "_Piece":
        own = following.start // 8 - self.start // 8
        return _Piece(self.start, following.end, self.data[:own] + following.data)


class _Block(NamedTuple):
    data: bytes
    unread: bytes


def read_blocks(
    file: BinaryIO, first_bit: int, threads: int
) -> Generator[tuple[int, bytes, int], None, None]:
    """Each block's bit offset, its content, and the byte offset of its end."""
    pieces = _pieces(file, first_bit)
    ahead: deque[tuple[_Piece, Future[_Block | None]]] = deque()
    executor = ThreadPoolExecutor(threads)

    def look_ahead() -> bool:
        for piece in islice(pieces, 2 * threads - len(ahead)):
            ahead.append((piece, executor.submit(_decompress, piece)))
        return bool(ahead)

    try:
        if look_ahead() and ahead[0][0].start - first_bit > 8 * _LARGEST_GAP_BYTES:
            raise EndsEarlyError(DAMAGED)
        while look_ahead():
            piece, future = ahead.popleft()
            block = future.result()
            # Compressed data can hold the mark by chance, once in 35 terabytes.
            for _ in range(_MOST_FALSE_MARKS):
                if block is None and look_ahead():
                    piece = piece.joined(ahead.popleft()[0])
                    block = _decompress(piece)
            if block is None:
                raise EndsEarlyError(DAMAGED if look_ahead() else f"{CUT_SHORT}, or is damaged")
            yield piece.start, block.data, piece.end // 8
            if len(block.unread.rstrip(b"\0")) > _LARGEST_GAP_BYTES:
                raise EndsEarlyError(DAMAGED)
            if len(block.unread) < _STREAM_END_BYTES - 1 and not look_ahead():
                raise EndsEarlyError(CUT_SHORT)
    finally:
        executor.shutdown(cancel_futures=True)


def mark_after(file: BinaryIO, bit: int) -> int | None:
    """Where the next block may begin, past any amount of damage."""
    base = file.seek(bit // 8)
    while len(data := file.read(_READ_BYTES + 6)) > 6:
        for mark in _find_marks(data, 0):
            if base * 8 + mark > bit:
                return base * 8 + mark
        base = file.seek(-6, 1)
    return None


def _find_marks(data: bytes, start: int) -> list[int]:
    """The bit offsets of the marks that begin at byte `start` or later."""
    found = []
    for shift in range(8):
        spare = 8 - shift
        whole_bytes = (_MARK << spare).to_bytes(7)[1:6]
        at = data.find(whole_bytes, start + 1)
        while at >= 0:
            window = data[at - 1 : at + 6]
            if len(window) == 7 and (int.from_bytes(window) >> spare) % 2**_MARK_BITS == _MARK:
                found.append((at - 1) * 8 + shift)
            at = data.find(whole_bytes, at + 1)
    return sorted(found)


def _pieces(file: BinaryIO, first_bit: int) -> Iterator[_Piece]:
    base = file.seek(first_bit // 8)
    buffer, start = b"", None
    while len(buffer) < _LARGEST_BLOCK_BYTES and (more := file.read(_READ_BYTES)):
        searched = max(len(buffer) - 6, 0)
        buffer += more
        for mark in _find_marks(buffer, searched):
            if start is not None:
                data = buffer[start // 8 : (mark + 7) // 8]
                yield _Piece(base * 8 + start, base * 8 + mark, data)
            start = mark
        if start is not None:
            base, buffer, start = base + start // 8, buffer[start // 8 :], start % 8
    if start is not None:
        yield _Piece(base * 8 + start, (base + len(buffer)) * 8, buffer)


def _decompress(piece: _Piece) -> _Block | None:
    """The block at the start of the piece, or None if it is not whole and sound."""
    bits = piece.data
    if shift := piece.start % 8:
        bits = (int.from_bytes(bits) << shift).to_bytes(len(bits) + 1)[1:]
    # The decompressor must not see what follows the block, such as the checksum of a whole
    # stream. So the last bytes go in one by one, until the content comes out.
    for trusted in (max(len(bits) - _USUAL_GAP_BYTES, 0), 0):
        try:
            return _feed(bits, trusted)
        except (OSError, EOFError):
            continue
    return None


def _feed(bits: bytes, trusted: int) -> _Block | None:
    decompressor = bz2.BZ2Decompressor()
    if decompressor.decompress(b"BZh9" + bits[:trusted]):
        raise EOFError
    for at in range(trusted, len(bits)):
        if part := decompressor.decompress(bits[at : at + 1]):
            parts = [part, *iter(lambda: decompressor.decompress(b""), b"")]
            return _Block(b"".join(parts), bits[at + 1 :])
    return None
