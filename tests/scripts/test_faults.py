"""Faults of the machine, met by the real command. Damaged files are tested with their formats."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.desktop.driving import build, write_dump
from wikitrail.index.shelf.libraries import library_path, open_library, survey_shelf
from wikitrail.index.system.errors import WikitrailError

WIKITRAIL = [sys.executable, "-m", "wikitrail.scripts"]
TEA = {"Tea": "Tea is a drink. In Japanese it is 茶."}


def with_own_mounts(script):
    """Run shell lines that may mount things, and in which `w` is the command."""
    if sys.platform != "linux" or subprocess.call(["unshare", "-rm", "true"]):
        pytest.skip("needs Linux's mount namespaces")
    script = f'w() {{ {shlex.join(WIKITRAIL)} "$@"; }}\n{script}'
    done = subprocess.run(["unshare", "-rm", "sh", "-c", script], capture_output=True, text=True)
    assert "Traceback" not in done.stderr and "unexpected" not in done.stderr, done.stderr
    return done


def test_a_full_disk_is_told_and_the_same_command_works_once_there_is_room(tmp_path, home):
    dump = write_dump(tmp_path / "tea.xml", TEA)
    home.mkdir()
    done = with_own_mounts(f"""
        mount -t tmpfs -o size=2m none {home}
        head -c 2070k /dev/zero > {home}/ballast 2> /dev/null
        w build {dump} --library tea; echo $?
        truncate -s 2010k {home}/ballast
        w build {dump} --library tea; echo $?
        rm {home}/ballast
        w build {dump} --library tea > /dev/null && w page Tea --library tea
    """)
    assert done.stdout.split()[:2] == ["1", "1"]
    assert done.stderr.count("Free some space") == 2
    assert "Tea is a drink." in done.stdout


def test_a_library_on_read_only_media_is_indexed_elsewhere(tmp_path, home):
    library = build(tmp_path / "disc" / "tea", TEA)
    shutil.rmtree(library / "index")
    done = with_own_mounts(f"""
        mount --bind {library.parent} {library.parent} && mount -o remount,ro,bind {library.parent}
        w search drink --library {library} --json && w libraries verify {library}
    """)
    assert (done.returncode, json.loads(done.stdout.splitlines()[0])["results"][0]["title"]) == (
        0,
        "Tea",
    )
    assert (home / "indexes").is_dir() and not (library / "index").exists()


def test_a_library_that_is_unplugged_is_told_and_works_when_it_is_back(wikitrail, tmp_path):
    library = build(tmp_path / "stick" / "tea", TEA)
    whole = (store := library / "store.sqlite").read_bytes()
    with closing(open_library(str(library))) as opened:
        store.write_bytes(b"")  # Reads now fail, as they do when a disk is pulled out.
        with pytest.raises(WikitrailError, match="its disk is gone"):
            opened.page("Tea")
    store.write_bytes(whole)
    library.parent.rename(tmp_path / "pocket")
    done = wikitrail("page", "Tea", "--library", library)
    assert (done.returncode, "plugged in" in done.stderr) == (1, True)
    (tmp_path / "pocket").rename(library.parent)
    assert wikitrail("page", "Tea", "--library", library).returncode == 0


def test_a_damaged_store_is_set_aside_and_its_name_is_free(wikitrail):
    store = build(library_path("tea"), TEA) / "store.sqlite"
    store.write_bytes(damaged := store.read_bytes()[:-1] + b"?")
    assert "set aside as tea.damaged-" in wikitrail("libraries", "verify", "tea").stderr
    build(library_path("tea"), TEA)
    (aside,) = map(library_path, survey_shelf()[1])
    assert wikitrail("libraries", "verify", aside.name).returncode == 1
    assert (aside / "store.sqlite").read_bytes() == damaged


def test_two_instances_start_at_once_in_a_home_with_spaces_and_japanese(
    tmp_path, small_model, monkeypatch
):
    monkeypatch.setenv("WIKITRAIL_HOME", str(tmp_path / "私の データ"))
    (model := tmp_path / "小さな model.gguf").symlink_to(small_model)
    command = [*WIKITRAIL, "ask", "Who is Carlo Rovelli?", "--strategy", "rag", "--json"]
    both = [subprocess.Popen([*command, "--model", model], stdout=subprocess.PIPE) for _ in "12"]
    for process in both:
        assert "Carlo Rovelli" in json.loads(process.communicate()[0])["pages_seen"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp932"])
def test_a_console_that_is_not_utf8_loses_nothing_of_json(tmp_path, encoding):
    library = build(tmp_path / "茶", TEA | {"Tea": f"{TEA['Tea']} Café 한."})

    def output(*arguments):
        variables = os.environ | {"PYTHONIOENCODING": encoding}
        command = [*WIKITRAIL, "page", "Tea", "--library", library, *arguments]
        return subprocess.check_output(command, env=variables).decode(encoding)

    assert "茶. Café 한." in json.loads(output("--json"))["text"]
    assert "Tea is a drink." in output()


def test_no_worker_outlives_a_killed_build(tmp_path):
    pages = {f"Page {n}": f"Number {n} is here. " * 300 for n in range(3000)}
    command = [*WIKITRAIL, "build", write_dump(tmp_path / "d.xml", pages), "--library", "big"]
    with subprocess.Popen([*command, "--jobs", "2"], stderr=subprocess.DEVNULL) as application:
        while len(children := psutil.Process(application.pid).children()) < 2:
            assert application.poll() is None
        application.kill()
    _, alive = psutil.wait_procs(children, timeout=10)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
