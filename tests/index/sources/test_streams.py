import bz2
import gzip
import io
import lzma
import random

import pytest
import zstandard

from tests.index.dumps import dump, invented_pages, invented_words, saved
from wikitrail.index.build.detect import open_source
from wikitrail.index.sources import bz2_blocks, cutting
from wikitrail.index.sources.bz2_blocks import read_blocks
from wikitrail.index.sources.source import START, EndsEarlyError

TEXT = " ".join(invented_words(60_000)).encode()
PAGES = 500
XML = dump(*invented_pages(PAGES)).replace(b"Page 7<", "Päge 七<".encode())


def in_streams(compress):
    return lambda data: b"".join(
        compress(data[at : at + 150_000]) for at in range(0, len(data), 150_000)
    )


PACKINGS = {
    "plain": bytes,
    "bz2": lambda data: bz2.compress(data, 1),
    "bz2 streams": in_streams(bz2.compress),
    "gzip": lambda data: gzip.compress(data, 1),
    "gzip members": in_streams(lambda data: gzip.compress(data, 1)),
    "xz": lambda data: lzma.compress(data, preset=0),
    "zstd frames": in_streams(zstandard.compress),
    "utf-8 with a BOM": lambda data: data.decode().encode("utf-8-sig"),
    "utf-16 in bz2": lambda data: bz2.compress(data.decode().encode("utf-16"), 1),
    "utf-16-be without a BOM": lambda data: data.decode().encode("utf-16-be"),
}


def unpack(packed, first_bit=0, threads=2):
    """The blocks that could be read, and whether that was all."""
    blocks = []
    try:
        for bit, data, _ in read_blocks(io.BytesIO(packed), first_bit, threads):
            blocks.append((bit, data))
    except EndsEarlyError:
        return blocks, False
    return blocks, True


def joined(blocks):
    return b"".join(data for _, data in blocks)


def read(source, start=START):
    """Each batch's pages with its position, and whether the source was whole."""
    batches = []
    try:
        for portion in filter(None, source.portions(start, 2)):
            batches.append((list(portion.batch.pages()), portion.position))
    except EndsEarlyError:
        return batches, False
    return batches, True


def pages_of(batches):
    return [page for pages, _ in batches for page in pages]


def test_bz2_reading_can_start_at_any_block_of_a_single_stream():
    packed = bz2.compress(TEXT, 1)
    blocks, is_whole = unpack(packed)
    assert is_whole and joined(blocks) == TEXT
    assert len({bit % 8 for bit, _ in blocks}) > 2
    for index, (bit, _) in enumerate(blocks):
        assert unpack(packed, bit, threads=1) == (blocks[index:], True)


def test_bz2_streams_of_any_size_and_padding_are_read(monkeypatch):
    monkeypatch.setattr(bz2_blocks, "_READ_BYTES", 37)
    chance = random.Random(2)
    for _ in range(30):
        parts = [TEXT[: chance.choice([0, 0, 1, 40, 3000])] for _ in range(chance.randint(1, 8))]
        packed = b"".join(map(bz2.compress, parts)) + bytes(chance.choice([0, 2000]))
        blocks, is_whole = unpack(packed)
        assert is_whole and joined(blocks) == b"".join(parts)


def test_a_block_mark_inside_a_block_is_passed_over():
    # A block's header says which bytes it uses, 16 to a word. These spell the mark there.
    mark = f"{0x314159265359:048b}"
    used = bytes(0x20 + index for index, bit in enumerate(mark) if bit == "1")
    text = used * 50
    packed = bz2.compress(text) + bz2.compress(b"after")
    assert len(bz2_blocks._find_marks(packed, 0)) == 3
    blocks, is_whole = unpack(packed)
    assert is_whole and joined(blocks) == text + b"after"


def test_a_cut_or_changed_bz2_file_never_gives_wrong_or_silently_missing_text():
    text = TEXT[:220_000]
    packed = bz2.compress(text, 1)
    marks = [bit // 8 + 2 for bit, _ in unpack(packed)[0]]
    chance = random.Random(3)
    for at in [*marks, *chance.sample(range(20, len(packed) - 20), 4)]:
        changed = packed[:at] + bytes([packed[at] ^ 0x10]) + packed[at + 1 :]
        for faulty in (changed, packed[: at + 8]):
            blocks, is_whole = unpack(faulty)
            assert not is_whole and text.startswith(joined(blocks))
    blocks, is_whole = unpack(packed[:-5])
    assert not is_whole and joined(blocks) == text


@pytest.mark.parametrize("packing", PACKINGS)
def test_every_packing_gives_the_same_pages_from_any_position(tmp_path, packing):
    source = open_source(saved(tmp_path / "any.name", PACKINGS[packing](XML)), None)
    batches, is_whole = read(source)
    titles = [page.title for page in pages_of(batches)]
    assert is_whole and len(batches) > 1
    assert titles == ["Päge 七" if n == 7 else f"Page {n}" for n in range(PAGES)]
    for index in (0, len(batches) - 1):
        rest, is_whole = read(source, batches[index][1])
        assert is_whole and pages_of(rest) == pages_of(batches[index + 1 :])


@pytest.mark.parametrize("packing", ["plain", "bz2", "gzip", "xz", "zstd frames"])
def test_a_cut_file_keeps_its_whole_pages(tmp_path, packing):
    packed = PACKINGS[packing](XML)
    whole = pages_of(read(open_source(saved(tmp_path / "whole", packed), None))[0])
    cut = saved(tmp_path / "cut", packed[: len(packed) * 6 // 10])
    batches, is_whole = read(open_source(cut, None))
    kept = pages_of(batches)
    assert not is_whole and PAGES * 0.45 < len(kept) < PAGES * 0.65
    assert kept == whole[: len(kept)]


def test_records_are_cut_alike_wherever_the_chunks_end(tmp_path, monkeypatch):
    path = saved(tmp_path / "dump", dump(*invented_pages(12, words_each=5)))
    expected = pages_of(read(open_source(path, None))[0])
    assert len(expected) == 12
    monkeypatch.setattr(cutting, "BATCH_BYTES", 2)
    for size in (1, 3, 7, 64, 301):
        monkeypatch.setattr("wikitrail.index.sources.stream.BATCH_BYTES", size)
        source = open_source(path, None)
        batches, _ = read(source)
        assert pages_of(batches) == expected
        assert pages_of(read(source, batches[2][1])[0]) == pages_of(batches[3:])
