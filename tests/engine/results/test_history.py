import contextlib
import random
import re
import sqlite3
from dataclasses import replace

import pytest

from tests.engine.results.replies import DECLINED, DESIGN, GROUNDED, LISTED, LIT, SOURCE, saved
from wikitrail.engine.agent.steps import Usage, told
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.results.history.saved import Gist, SavedCheck, SavedQuestion
from wikitrail.engine.results.history.store import History
from wikitrail.index.system.errors import WikitrailError


@pytest.fixture
def history():
    with contextlib.closing(History()) as history:
        yield history


@pytest.fixture
def run():
    return SavedQuestion("a", SOURCE, "Who's 100% ＴＡＬＬ?", "Who?")


def keep(history, run, started=None):
    """As the window does: the question as it was typed, then each step, then the answer."""
    history.begin(replace(run, title=run.typed, steps=(), answer=None), started)
    for place, step in enumerate(run.steps):
        history.put(run.id, place, step)
    history.conclude(replace(run, title=run.typed))


def found(history, *texts):
    return ["".join(entry.id for entry in history.search(text)) for text in texts]


@pytest.mark.parametrize("answer", [GROUNDED, LISTED, DECLINED])
def test_an_answer_comes_back_whole(history, answer):
    keep(history, run := saved(answer, thread="t"))
    assert history.load("a") == run


def test_an_unanswered_follow_up_is_found_as_typed_and_as_understood(history, run):
    history.begin(run)
    history.understand("a", "Is Varn tall?")
    assert history.load("a") == replace(run, title="Is Varn tall?", thread="a")
    assert found(history, "tall VARN", "100%", "%1", "") == ["a", "a", "", "a"]


def test_a_thread_is_loaded_in_order_and_outlives_its_first_run(history):
    for started, name, thread in ((1, "a", ""), (4, "d", "a"), (2, "b", "a"), (3, "c", "")):
        keep(history, saved(GROUNDED, name, thread), started)
    assert [[run.id for run in history.load_thread(n)] for n in "bc"] == [[*"abd"], ["c"]]
    assert [entry.thread for entry in history.search("")] == [*"acaa"]
    history.delete("a")
    assert [run.id for run in history.load_thread("d")] == [*"bd"]
    with pytest.raises(WikitrailError, match="deleted"):
        history.load_thread("a")


def test_replies_and_quotes_are_found_and_a_guess_is_not(history):
    for started, (name, answer) in enumerate({"a": GROUNDED, "b": LISTED, "c": DECLINED}.items()):
        keep(history, saved(answer, name), started + 1)
    assert found(history, "FIRST lit", "kindled", "kept tarn", "zanzibar") == ["a", "ca", "b", ""]
    assert [entry.summary for entry in history.search("")[:2]] == [
        Gist("The library does not say.", False, declined=True),
        Gist("Its keepers were: - Ines Roe - Bo Lund", True),
    ]


def test_a_check_is_found_by_the_quotes_that_it_now_has(history):
    history.begin(SavedCheck("a", SOURCE, Checklist("draft", [Item(1, "It is old.")])))
    assert (found(history, "draft old", "kindled"), history.load_thread("a")) == (["a", ""], [])
    for cited, expected in ((LIT, ["a", ""]), (DESIGN, ["", "a"])):
        run = (True, (cited,), (), "react", "finished", Usage())
        history.put("a", 0, Item(1, "It is old.", result=Verdict("SUPPORTS", *run)))
        assert found(history, "draft kindled", "plans") == expected


def test_deleted_runs_leave_no_word_among_many(history, home):
    """As pages fill and split, SQLite moves rows about, and may leave copies of them."""
    chance, names = random.Random(46), [f"{number:03}" for number in range(25)]
    for name in names:
        text = f"quill{name} " * chance.randrange(1, 100)
        steps = tuple(told(text * chance.randrange(1, 4)) for _ in range(3))
        answer = replace(LISTED, question=text, understood=f"{text}?", reply=text, steps=steps)
        keep(history, saved(answer, name, "t"))
    chance.shuffle(names)
    while names:
        history.delete(names.pop())
        content = b"".join(path.read_bytes() for path in home.iterdir())
        assert {name.decode() for name in set(re.findall(rb"quill(\d{3})", content))} == {*names}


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
