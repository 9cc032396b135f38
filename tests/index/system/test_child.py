import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil
import pytest

from wikitrail.index.system.child import Child, ChildLostError
from wikitrail.index.system.errors import Stopped
from wikitrail.index.system.jobs import finish


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]), prepend=os.pathsep)


@pytest.fixture
def child():
    with closing(Child("test")) as child:
        yield child


def spell(word):
    print("Stray output does no harm.", flush=True)
    yield from word
    return len(word)


def count_for_ever():
    yield from count()


def hang_with_a_descendant():
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    yield os.getpid(), sleeper.pid
    time.sleep(600)


def all_end(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not any(map(is_alive, processes))


def test_a_generator_gives_its_news_then_its_result(child):
    news = []
    assert finish(child.stream(spell, "茶碗"), news.append) == 2
    assert news == ["茶", "碗"]


def test_an_error_comes_back_and_the_process_goes_on(child):
    pid = child.call("os:getpid")
    with pytest.raises(TypeError, match="not iterable"):
        finish(child.stream(spell, 3))
    with pytest.raises(ImportError, match="absent"):
        child.call("absent:function")
    with pytest.raises(RuntimeError, match="StopIteration"):
        child.call(next, iter(()))
    assert child.call(os.getpid) == pid != os.getpid()


def test_a_crash_is_told_and_the_next_call_starts_afresh(child):
    with pytest.raises(ChildLostError):
        child.call(os._exit, 1)
    assert child.call(abs, -2) == 2


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_a_stop_ends_the_process_and_its_descendants(child, is_interrupted):
    stream = child.stream(hang_with_a_descendant)
    family = [*map(psutil.Process, next(stream))]
    if is_interrupted:
        threading.Timer(0.1, child.interrupt).start()
        with pytest.raises(Stopped):
            next(stream)
    stream.close()
    assert all_end(family)


def test_a_process_that_survives_a_stop_gives_no_stale_news():
    with closing(Child("test", survives_stop=True)) as child:
        pid = child.call(os.getpid)
        closed, forgotten = child.stream(count_for_ever), child.stream(count_for_ever)
        assert next(closed) == 0
        closed.close()
        assert next(forgotten) == 0
        child.interrupt()
        latest = child.stream(spell, "tea")
        assert next(latest) == "t"
        forgotten.close()
        assert list(latest) == ["e", "a"]
        assert child.call(os.getpid) == pid


def test_the_family_ends_with_a_killed_parent():
    program = (
        f"from {__name__} import Child, hang_with_a_descendant as hang;"
        "stream = Child('test').stream(hang); print(*next(stream), flush=True); next(stream)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        family = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        parent.kill()
    assert len(family) == 2
    assert all_end(family)


@pytest.mark.skipif(not hasattr(os, "nice"), reason="needs POSIX priorities")
def test_a_low_priority_is_set():
    with closing(Child("test", is_low_priority=True)) as child:
        assert child.call(os.nice, 0) >= 15
