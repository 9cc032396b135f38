"""Damaged dumps and indexes are noticed, and cost no more than they must."""

import bz2
import gzip
import lzma
import os
import random
import shutil
import string
from pathlib import Path

import pytest
import zstandard

from tests.index.dumps import build, dump, invented_words, lines, opened, page, saved
from wikitrail.index.build import soundness
from wikitrail.index.build.detect import open_source
from wikitrail.index.shelf.libraries import opening_library
from wikitrail.index.shelf.verify import verify_library
from wikitrail.index.sources import cutting
from wikitrail.index.sources.source import START, Damage, EndsEarlyError, Fault, RawPage
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Notice, finish
from wikitrail.index.system.workspace import draft_of

TEXTS = {f"Page {n}": " ".join(invented_words(300, n)) for n in range(200)}
TALK = page("Natter:Pear", "Hello. " * 400).replace("<ns>0", "<ns>1")
FILES = {
    "xml": dump(*(page(*item) + TALK for item in TEXTS.items())),
    "json": lines(*({"title": title, "text": text} for title, text in TEXTS.items())),
}
FILLINGS = {
    "zeros": lambda chance, size: bytes(size),
    "ones": lambda chance, size: b"\xff" * size,
    "noise": lambda chance, size: chance.randbytes(size),
    "letters": lambda chance, size: "".join(chance.choices(string.printable, k=size)).encode(),
}


def spoilt(data, at, filling):
    return (data[:at] + filling + data[at + len(filling) :])[: len(data)]


def read(path, start=START):
    """The texts by title, and whether the file seemed whole."""
    pages = []
    try:
        for portion in filter(None, open_source(path, None).portions(start, 1)):
            pages += portion.batch.pages()
    except EndsEarlyError:
        pages.append(Damage("", ""))
    texts = {page.title: page.text for page in pages if isinstance(page, RawPage)}
    return texts, not any(isinstance(page, Damage) for page in pages)


@pytest.mark.parametrize("filling", FILLINGS)
@pytest.mark.parametrize("kind", FILES)
def test_a_spoilt_stretch_is_noticed_and_costs_only_its_own_pages(tmp_path, kind, filling):
    chance, data = random.Random(1), FILES[kind]
    sizes = (3000, 40_000) if filling == "letters" else (40, 3000, 40_000)
    for size in sizes:
        places = [len(data) - size, *(chance.randrange(300, len(data) - size) for _ in range(6))]
        for at in places if filling == "letters" else [0, *places]:
            path = saved(tmp_path / "file", spoilt(data, at, FILLINGS[filling](chance, size)))
            texts, is_whole = read(path)
            assert not is_whole and texts.items() <= TEXTS.items(), (size, at)
            assert len(texts) >= len(TEXTS) - 2 - size * len(TEXTS) // len(data)


@pytest.mark.parametrize(
    "compress",
    [
        gzip.compress,
        lambda data: lzma.compress(data, preset=0),
        zstandard.ZstdCompressor(write_checksum=True).compress,
    ],
    ids=["gzip", "xz", "zstd"],
)
@pytest.mark.parametrize("kind", FILES)
def test_spoilt_compressed_data_keeps_only_what_a_checksum_bears_out(tmp_path, kind, compress):
    chance, data = random.Random(2), FILES[kind]
    first, second = compress(data[: len(data) // 2]), compress(data[len(data) // 2 :])
    for filling in (b"xy", bytes(5000), chance.randbytes(5000), bytes(len(second))):
        packed = first + spoilt(second, len(second) // 2, filling)
        texts, is_whole = read(saved(tmp_path / "f", packed))
        assert not is_whole and texts.items() <= TEXTS.items() and 95 < len(texts) <= 101


def test_a_spoilt_gzip_file_of_one_member_is_refused(tmp_path):
    source = saved(tmp_path / "f", spoilt(gzip.compress(FILES["json"]), 100_000, b"xy"))
    with pytest.raises(WikitrailError, match="has damaged compressed data"):
        build(tmp_path / "wiki", source)


@pytest.mark.parametrize("kind", FILES)
def test_bz2_is_read_on_after_the_damage(tmp_path, kind):
    packed = bz2.compress(FILES[kind], 1)
    for at in (100, len(packed) // 3):
        texts, is_whole = read(saved(tmp_path / "file", spoilt(packed, at, bytes(5000))))
        assert not is_whole and texts.items() <= TEXTS.items()
        assert "Page 199" in texts and len(texts) > len(TEXTS) / 2


@pytest.mark.parametrize("kind", FILES)
def test_zeros_past_the_size_of_any_page_are_damage_too(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(cutting, "_SHRINK_EVERY_BYTES", 100_000)
    data = FILES[kind]
    at = data.index(TEXTS["Page 3"].encode()) + 100
    texts, is_whole = read(saved(tmp_path / "file", data[:at] + bytes(2_000_000) + data[at:]))
    assert not is_whole and set(TEXTS) - set(texts) == {"Page 3"}


def test_two_pages_spliced_into_sound_xml_are_damage(tmp_path):
    text = '<revision><text bytes="9000">{}</text><sha1>abc</sha1></revision>'
    pages = page("Pear", inside=text.format("a" * 8990)), page("Fig", inside=text.format("a" * 99))
    assert read(saved(tmp_path / "file", dump(*pages))) == ({"Pear": "a" * 8990}, False)


def test_a_slip_in_one_page_is_not_damage(tmp_path):
    long = page("Long", "word " * 900).replace("word", "salt & pepper", 1)
    report = build(tmp_path / "wiki", saved(tmp_path / "file", dump(long, page("Pear", "Fruit."))))
    assert report.info.complete and report.info.skipped == 1


@pytest.mark.parametrize("has_checksum", [True, False])
def test_a_bad_line_may_be_the_only_sign_of_damage_in_zstd(tmp_path, has_checksum):
    compressor = zstandard.ZstdCompressor(write_checksum=has_checksum)
    packed = compressor.compress(lines({"title": "Pear", "text": "A fruit."}) + b"{oops}\n")
    assert read(saved(tmp_path / "file", packed)) == ({"Pear": "A fruit."}, has_checksum)
    if not has_checksum:
        with pytest.raises(WikitrailError, match="has no checksum"):
            build(tmp_path / "wiki", tmp_path / "file")


def test_a_damaged_dump_makes_an_incomplete_library_that_says_where(tmp_path):
    data = dump(*(page(f"Page {n}", f"Text {n}.") for n in range(5)))
    source = saved(tmp_path / "dump.xml", spoilt(data, data.index(b"Text 1."), bytes(200)))
    report = build(tmp_path / "wiki", source)
    assert (report.info.complete, report.info.articles) == (False, 3)
    assert report.problems == ("dump.xml is damaged in 1 place",)
    assert report.faults == (Fault("Page 1", "the file is damaged there"),)


@pytest.mark.parametrize("content", [b"", bytes(9000)], ids=["empty", "zeros"])
def test_a_lost_part_is_not_left_out_of_its_folder(tmp_path, content):
    (parts := tmp_path / "parts").mkdir()
    saved(parts / "wiki-20240801-articles1.xml-p1p9", dump(page("Pear", "A fruit.")))
    saved(parts / "wiki-20240801-articles2.xml-p10p2019", content)
    with pytest.raises(WikitrailError, match="named like the other parts"):
        build(tmp_path / "wiki", parts)


def test_force_never_trades_a_library_for_a_poorer_incomplete_one(tmp_path):
    whole, target = dump(*(page(f"Page {n}", f"Text {n}.") for n in range(5))), tmp_path / "wiki"

    def cut_in(number):
        return saved(tmp_path / "cut.xml", whole[: whole.index(b"Text %d." % number)])

    build(target, cut_in(2))
    with pytest.raises(WikitrailError, match="was left as it is"):
        build(target, cut_in(1), force=True)
    assert build(target, cut_in(3), force=True).info.articles == 3
    build(target, saved(tmp_path / "small.xml", dump(page("Pear", "A fruit."))), force=True)
    zeroed = saved(tmp_path / "zeroed.xml", whole.replace(b"Text 3.", bytes(7)))
    for source, cause in ((cut_in(4), "cut.xml ends before"), (zeroed, "zeroed.xml is damaged")):
        with pytest.raises(WikitrailError, match=f"{cause}.*another --library"):
            build(target, source, force=True)
        with opened(target) as library:
            assert library.info.complete and library.page("Pear")
        assert not draft_of(target).exists()


def orchard(tmp_path, backend):
    rows = lines({"title": "Pear", "text": "A fruit."}, {"title": "Oak", "text": "A tree."})
    build(tmp_path / "wiki", saved(tmp_path / "rows", rows), backend=backend)
    return tmp_path / "wiki"


def is_made_again(target):
    news = []
    library = finish(opening_library(str(target)), news.append)
    assert library.rank("fruit", 1)[0].title == library.page("pear").title == "Pear"
    library.close()
    return any(isinstance(each, Notice) for each in news)


def spoil(path):
    before = path.stat()
    data = path.read_bytes()
    path.write_bytes(spoilt(data, len(data) // 3, bytes(255 - byte for byte in data[:8])))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.parametrize(
    ("backend", "pattern"),
    [
        ("tantivy", "*.term"),
        ("tantivy", "*.idx"),
        ("tantivy", "*.fast"),
        ("tantivy", "titles.sqlite"),
        ("whoosh", "*.part"),
        ("whoosh", "files.json"),
    ],
)
def test_an_index_with_wrong_bytes_is_made_again(tmp_path, backend, pattern):
    target = orchard(tmp_path, backend)
    spoil(next(target.rglob(pattern)))
    assert is_made_again(target) and not is_made_again(target)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of a file's last change")
def test_a_large_index_is_read_only_when_touched_doubted_or_long_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(soundness, "_ALWAYS_READ_BYTES", 0)
    target, readings, match = orchard(tmp_path, "tantivy"), [], soundness.checksums_match
    monkeypatch.setattr(soundness, "checksums_match", lambda *a: readings.append(a) or match(*a))
    assert not is_made_again(target) and not readings
    spoil(next(target.rglob("*.term")))
    assert is_made_again(target) and not is_made_again(target) and len(readings) == 1
    assert not finish(verify_library(target)).is_index_rebuilt and len(readings) == 2
    monkeypatch.setattr(soundness, "_TRUSTED_SECONDS", 0)
    assert not is_made_again(target) and len(readings) == 3


def test_a_read_only_library_of_release_1_gets_a_new_index_elsewhere(tmp_path):
    kept = Path(__file__).parents[2] / "compatibility/release-1/home/libraries/kept"
    folder = shutil.copytree(kept, tmp_path / "kept")
    before = sorted(folder.iterdir())
    folder.chmod(0o555)
    try:
        with opened(folder) as library:
            assert library.page("Wársaw").title == "Warsaw"
        assert sorted(folder.iterdir()) == before
    finally:
        folder.chmod(0o755)
