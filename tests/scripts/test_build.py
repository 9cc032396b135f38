import bz2
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.index.dumps import build, dump, everything_in, invented_pages, page, saved

PAGES = 700
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

# The real command with shorter steps. It waits to be stopped once a stage has saved some work.
_PAUSING_BUILD = """
import sys, time
from wikitrail.index.build import storing as reading
from wikitrail.index.fulltext import tantivy_index
from wikitrail.index.titles import sorting
from wikitrail.scripts import cli, terminal

reading._CHECKPOINT_SECONDS = tantivy_index._CHECKPOINT_SECONDS = 0
sorting._RUN_LENGTH = 200
stage = sys.argv.pop(1)

def pause(display, news):
    if getattr(news, "stage", "") == stage and news.done > news.total // 2:
        print("paused", flush=True)
        time.sleep(200)

terminal._ProgressDisplay.show = pause
cli.main()
"""


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A dump, and what a build that nothing disturbed makes of it."""
    folder = tmp_path_factory.mktemp("reference")
    source = saved(folder / "dump.bz2", bz2.compress(dump(*invented_pages(PAGES)), 1))
    build(folder / "library", source)
    return source, everything_in(folder / "library", PAGES)


def ends(process):
    """An orphan that has ended stays a zombie until the system gets round to it."""
    try:
        for _ in range(3000):
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.02)
    except psutil.NoSuchProcess:
        return True
    return False


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_real_dump_is_built_listed_described_verified_and_removed(wikitrail, shared_data):
    source = shared_data / "dumps" / "enwiki-2016-sample.xml.bz2"
    done = wikitrail("build", source, "--library", "en", "--backend", "tantivy", "--json")
    (report,) = objects(done)
    wanted = {"library": "en", "articles": 106, "redirects": 99, "skipped": 0, "complete": True}
    assert done.returncode == 0 and report.items() >= wanted.items() and report["seconds"] > 0
    listed = objects(wikitrail("libraries", "list", "--json"))
    assert [item["name"] for item in listed] == ["sample", "sample-ja", "en"]
    (info,) = objects(wikitrail("libraries", "info", "en", "--json"))
    assert (info["wiki"], info["dump_date"], info["licence"]) == (
        "Wikipedia",
        "2016-05-01",
        "CC BY-SA",
    )
    assert objects(wikitrail("libraries", "verify", "en", "--json"))[0]["ok"] is True
    assert wikitrail("libraries", "remove", "en").stdout == "en was removed.\n"
    assert wikitrail("libraries", "info", "en").returncode == 1


def test_a_dump_that_ends_early_exits_3_and_says_so_everywhere(wikitrail, tmp_path):
    content = dump(page("Pear", "A fruit."), page("Bad", inside="&"), page("Plum", "Cut here"))
    source = saved(tmp_path / "dump.xml", content[: content.index(b"here")])
    done = wikitrail("build", source, "--library", "cut", "--json")
    (report,) = objects(done)
    assert done.returncode == 3
    assert (report["articles"], report["skipped"], report["complete"]) == (1, 1, False)
    assert "dump.xml ends before its closing tag" in done.stderr and "Skipped Bad" in done.stderr
    described = wikitrail("libraries", "info", "cut").stdout
    assert "incomplete" in described and "Skipped Bad: its XML is faulty" in described
    assert "incomplete" in wikitrail("libraries", "list").stdout
    assert "incomplete" in wikitrail("libraries", "verify", "cut").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["absent.xml", "--library", "x"], 1, "There is no file absent.xml"),
        ([__file__, "--library", "sample"], 1, "built-in sample"),
        ([__file__, "--library", "x", "--lang", "Japanese"], 1, "not a language code"),
        ([__file__, "--library", "x", "--jobs", "0"], 2, "--jobs"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(wikitrail, home, arguments, status, message):
    done = wikitrail("build", *arguments, "--json")
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr and not home.exists()


@posix_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_build_stopped_at_each_stage_ends_with_the_same_library(
    wikitrail, tmp_path, reference, stop
):
    source, expected = reference
    arguments = ["build", source, "--library", tmp_path / "library", "--backend", "tantivy"]
    for stage in ("Reading pages", "Sorting titles", "Indexing pages"):
        with subprocess.Popen(
            [sys.executable, "-c", _PAUSING_BUILD, stage, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            assert process.stdout.readline() == "paused\n"
            workers = psutil.Process(process.pid).children()
            # A terminal sends Ctrl-C to the workers too.
            (os.killpg if stop == "SIGINT" else os.kill)(process.pid, getattr(signal, stop))
            errors = process.communicate()[1]
        if stop == "SIGINT":
            assert process.returncode == 130
            assert errors.strip() == "Stopped. Run the same command to go on from here."
        assert all(map(ends, workers))
        assert not (tmp_path / "library").exists()
    done = wikitrail(*arguments)
    assert done.returncode == 0 and "Going on with the earlier build" in done.stderr
    assert everything_in(tmp_path / "library", PAGES) == expected


@posix_only
def test_a_failed_write_is_explained_and_the_same_command_goes_on(wikitrail, tmp_path, reference):
    import resource

    source, expected = reference
    arguments = ["build", source, "--library", tmp_path / "library", "--backend", "tantivy"]
    done = subprocess.run(
        [sys.executable, "-m", "wikitrail.scripts", *arguments],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000)),
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "run the same command again" in done.stderr.splitlines()[-1]
    assert wikitrail(*arguments).returncode == 0
    assert everything_in(tmp_path / "library", PAGES) == expected
