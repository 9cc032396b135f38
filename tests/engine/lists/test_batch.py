import os
from pathlib import Path

import pytest

from tests.desktop.driving import write_dump
from wikitrail.engine.agent.question import clean_question
from wikitrail.engine.lists.batch import run_batch
from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.results.history.store import History
from wikitrail.engine.user.settings import Settings, save_settings
from wikitrail.engine.user.traces import guard_traces
from wikitrail.index.build.pipeline import build_library
from wikitrail.index.system.home import write_atomically
from wikitrail.index.system.jobs import finish

ITEMS = [Item("a", "One?"), Item("b", ""), Item("c", error="Unreadable."), Item(None, "Four?")]


class Answerer:
    def __init__(self):
        self.answered = []

    def __call__(self, text):
        self.answered.append(clean_question(text))
        return {"answer": text.upper()}


def test_every_item_gets_a_record_in_order():
    records = list(run_batch(ITEMS, Answerer(), Journal("run")))
    assert [record["id"] for record in records] == ["a", "b", "c", None]
    assert [record.get("answer") for record in records] == ["ONE?", None, None, "FOUR?"]
    assert "empty" in records[1]["error"]
    assert records[2] == {"id": "c", "error": "Unreadable."}


def test_an_interrupted_run_goes_on(home):
    next(run_batch(ITEMS, Answerer(), Journal("run")))
    (journal,) = (home / "unfinished").iterdir()
    journal.write_bytes(journal.read_bytes() + b'\n[3, {"id": null, "ans')
    answerer = Answerer()
    records = list(run_batch(ITEMS, answerer, Journal("run")))
    assert answerer.answered == ["Four?"]
    assert records[0] == {"id": "a", "answer": "ONE?"}


def test_another_run_shares_nothing():
    next(run_batch(ITEMS, Answerer(), Journal("run")))
    answerer = Answerer()
    next(run_batch(ITEMS, answerer, Journal("other run")))
    assert answerer.answered == ["One?"]


def test_a_fresh_run_starts_again():
    next(run_batch(ITEMS, Answerer(), Journal("run")))
    answerer = Answerer()
    next(run_batch(ITEMS, answerer, Journal("run", fresh=True)))
    assert answerer.answered == ["One?"]


@pytest.mark.skipif(os.name == "nt", reason="Windows guards the whole profile")
def test_what_is_kept_is_the_users_alone_and_is_erased(home):
    next(run_batch(ITEMS, Answerer(), Journal("run")))
    (journal,) = (home / "unfinished").iterdir()
    assert journal.stat().st_mode & 0o077 == journal.parent.stat().st_mode & 0o077 == 0
    left = [journal.with_name("old.v1.jsonl"), home / "cache" / "prefixes" / "prompt.v2"]
    for path in left:
        write_atomically(path, b"One?")
        path.chmod(0o644)
    guard_traces()
    assert not any(path.stat().st_mode & 0o077 for path in left)
    History().erase()
    assert not [*filter(Path.is_file, home.rglob("*"))]


def test_private_mode_keeps_nothing(home):
    save_settings(Settings(private=True))
    assert next(run_batch(ITEMS, Answerer(), Journal("run")))["answer"] == "ONE?"
    assert [path.name for path in home.rglob("*")] == ["settings.json"]


def test_a_library_that_was_built_again_shares_nothing(tmp_path):
    answerer = Answerer()
    for year in (1871, 1884):
        dump = write_dump(tmp_path / "dump.xml", {"Light": f"It was lit in {year}."})
        info = finish(build_library([dump], tmp_path / "wiki", jobs=1, force=True)).info
        next(run_batch(ITEMS, answerer, Journal(info)))
    assert answerer.answered == ["One?", "One?"]
