import os
import random
import re
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.index.zim.conftest import PAGES
from tests.index.zim.test_files import build
from wikitrail.index.search.guided import guided_search
from wikitrail.index.shelf.libraries import open_library
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.zim.process import ZimProcess

CRASHED = "seems damaged: libzim crashed or stalled on it. Download it again."


@pytest.fixture
def crashing(zim):
    """Both indexes lose the key of one page's path, and libzim aborts when it finds that page."""
    content, count = re.subn(rb"(?s)...(?=C/Harwick_Bridge)", b"\2\0\0", zim.read_bytes())
    assert count == 2
    zim.write_bytes(content)
    return zim


def readers():
    running = (child for child in psutil.Process().children() if child.status() != "zombie")
    return {child for child in running if "libzim" in child.cmdline()}


def test_a_crash_names_the_file_and_the_next_call_works(crashing):
    with closing(open_library(str(crashing))) as library:
        for call in (
            lambda: library.rank("Harwick", 3),
            lambda: library.similar_titles("Harwik Bridge", 3),
            lambda: library.titles_named({"harwick bridge"}),
            lambda: library.page("harwick BRIDGE?"),
        ):
            with pytest.raises(WikitrailError, match=re.escape(f"{crashing} {CRASHED}")):
                call()
            assert library.rank("clock", 1)[0].title == "Tower of the Winds"
        assert library.page("Lune").text == PAGES["Lune"]


def test_the_commands_survive_it(crashing, wikitrail):
    build(crashing)
    found = wikitrail("search", "Harwick", "--library", "wiki")
    assert (found.returncode, "libzim crashed" in found.stderr) == (1, True)
    verified = wikitrail("libraries", "verify", crashing)
    assert (verified.returncode, "checksum is wrong" in verified.stderr) == (1, True)


def test_no_library_is_built_from_a_damaged_file(crashing):
    with pytest.raises(WikitrailError, match="checksum is wrong"):
        build(crashing, backend="tantivy")


@pytest.mark.parametrize("seed", [93, 173])
def test_the_real_file_with_a_run_of_zeros(shared_data, tmp_path, seed):
    content = bytearray((shared_data / "dumps/wikibooks_be_all_nopic_2017-02.zim").read_bytes())
    chance = random.Random(seed)
    start, length = chance.randrange(80, len(content)), chance.choice([64, 512, 4096])
    content[start : start + length] = bytes(length)
    (path := tmp_path / "zeroed.zim").write_bytes(content)
    with pytest.raises(WikitrailError, match=CRASHED), closing(open_library(str(path))) as library:
        for query in ("кухня квас", "Эспэранта суфіксы"):
            guided_search(library, query, 3)


def test_a_wrong_number_in_the_directory_is_damage_too(zim):
    # The entry of a redirect ends with the number of its target, its path and its title.
    content, count = re.subn(rb"(?s)....(?=Old_Span\0Old Span)", b"\xff\xff\0\0", zim.read_bytes())
    assert count == 1
    zim.write_bytes(content)
    with pytest.raises(WikitrailError, match="is damaged"):
        open_library(str(zim))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a file that never answers")
def test_a_stall_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("wikitrail.index.zim.process.STEP_SECONDS", 0.1)
    os.mkfifo(path := tmp_path / "silent.zim")
    with closing(ZimProcess(path)) as process, pytest.raises(WikitrailError, match=CRASHED):
        process.ask("has_index")


def test_a_file_that_goes_away_is_not_called_damaged(zim):
    with closing(ZimProcess(zim)) as process:
        zim.rename(away := zim.with_name("away"))
        with pytest.raises(WikitrailError, match="Connect its disk"):
            process.ask("has_index")
        away.rename(zim)
        assert process.ask("has_index")


def test_one_process_serves_a_library_until_it_is_closed(zim):
    before = readers()
    with closing(open_library(str(zim))) as library:
        library.page("Lune")
        assert len(readers() - before) == 1
    assert readers() <= before


def test_the_program_itself_never_loads_libzim(zim):
    code = """if True:
        import sys
        from wikitrail.scripts.cli import main
        zim = sys.argv[1]
        for sys.argv[1:] in (
            ["build", zim, "--library", "wiki"],
            ["build", zim, "--library", "built", "--backend", "tantivy", "--jobs", "1"],
            ["search", "Lnue", "--library", "wiki"],
            ["libraries", "verify", zim],
        ):
            try:
                main()
            except SystemExit as end:
                assert not end.code, sys.argv
        assert "libzim" not in sys.modules
    """
    done = subprocess.run([sys.executable, "-c", code, zim], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
