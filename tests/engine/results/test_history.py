import contextlib
import sqlite3
from dataclasses import replace

import pytest

from tests.engine.scripted import answer_to, finishing
from wikitrail.engine.agent.steps import told
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.results.history.saved import SavedQuestion
from wikitrail.engine.results.history.store import History
from wikitrail.engine.results.reports.report import Provenance
from wikitrail.index.system.errors import WikitrailError


@pytest.fixture
def history():
    with contextlib.closing(History()) as history:
        yield history


@pytest.fixture
def run(coast):
    source = Provenance.of(coast.info, "m", "", "react")
    return SavedQuestion("a", source, "Who's 100% ＴＡＬＬ?", "Who?")


def test_an_answer_comes_back_whole(history, run, coast):
    answer = answer_to("Who designed Tarn Light?", coast, "Varn.", *finishing("Odile Varn"))
    history.begin(run)
    for place, step in enumerate(answer.steps):
        history.put("a", place, step)
    assert history.load("a").answer is None
    history.conclude(replace(run, answer=answer))
    assert history.load("a").answer == replace(answer, question=run.title)
    assert [len(history.search(text)) for text in ("tall VARN", "100%", "%1", "")] == [1, 1, 0, 1]


def test_a_deleted_run_takes_no_more_steps(history, run, home):
    history.begin(run)
    history.delete("a")
    history.put("a", 0, told("Zanzibar"))
    assert b"Zanzibar" not in (home / "history.sqlite").read_bytes()


def test_a_damaged_file_is_set_aside_until_all_is_erased(history, run, home):
    list(Journal(str).results(["Zanzibar"], str))
    (home / "history.sqlite").write_bytes(b"Zanzibar" * 100)
    with pytest.raises(WikitrailError, match="set aside"):
        history.begin(run)
    history.begin(run)
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [b"Zanzibar" * 100]
    history.erase()
    assert [path.name for path in home.rglob("*.*")] == ["history.sqlite"]


def test_erasing_a_damaged_file_leaves_nothing(history, home):
    home.mkdir()
    (home / "history.sqlite").write_bytes(b"Zanzibar" * 100)
    history.erase()
    assert list(home.iterdir()) == []


def test_a_newer_file_is_refused_untouched(history, run, home):
    home.mkdir()
    with contextlib.closing(sqlite3.connect(home / "history.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (home / "history.sqlite").read_bytes()
    with pytest.raises(WikitrailError, match="newer"):
        history.begin(run)
    assert (home / "history.sqlite").read_bytes() == before
