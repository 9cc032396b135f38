import os
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from tests.desktop.driving import write_dump
from tests.engine.results.replies import DECLINED, LISTED
from tests.engine.scripted import ScriptedModel
from wikitrail.engine.agent.question import clean_question
from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.check import check
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.batch import Batch
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import item_json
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
        yield text.upper()


def run_batch(answerer, basis="run", *, fresh=False):
    return Batch(ITEMS, answerer, str, basis, fresh=fresh).results()


def test_every_item_is_settled_in_order():
    items = list(run_batch(Answerer()))
    assert [item.id for item in items] == ["a", "b", "c", None]
    assert [item.result for item in items] == ["ONE?", None, None, "FOUR?"]
    assert "empty" in items[1].error
    assert item_json(items[2]) == {"id": "c", "error": "Unreadable."}


def test_an_interrupted_run_goes_on(home):
    list(islice(run_batch(Answerer()), 2))
    (journal,) = (home / "unfinished").iterdir()
    journal.write_bytes(journal.read_bytes() + b'\n[2, "FO')
    answerer = Answerer()
    first, second, *_ = run_batch(answerer)
    assert answerer.answered == ["Four?"]
    assert (first, "empty" in second.error) == (Item("a", "One?", result="ONE?"), True)


def test_a_kept_verdict_comes_back_whole(coast):
    model = ScriptedModel("Varn did.", "Finish[true]")
    work, items = partial(check, library=coast, model=model), [Item(1, "Varn designed Tarn Light.")]
    (first,), (again,) = (Batch(items, work, Verdict).results() for _ in range(2))
    assert (again, len(model.requests)) == (first, 2)
    assert again.result.citations and again.result.pages_seen


@pytest.mark.parametrize("answer", [LISTED, DECLINED])
def test_a_kept_reply_comes_back_whole(answer):
    items = [Item(1, answer.question)]
    list(Batch(items, lambda _: [answer], Answer).results())
    (again,) = Batch(items, pytest.fail, Answer).results()
    assert again.result == answer


@pytest.mark.parametrize(("basis", "fresh"), [("other run", False), ("run", True)])
def test_another_run_or_a_fresh_one_shares_nothing(basis, fresh):
    next(run_batch(Answerer()))
    answerer = Answerer()
    next(run_batch(answerer, basis, fresh=fresh))
    assert answerer.answered == ["One?"]


@pytest.mark.skipif(os.name == "nt", reason="Windows guards the whole profile")
def test_what_is_kept_is_the_users_alone_and_is_erased(home):
    next(run_batch(Answerer()))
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
    assert next(run_batch(Answerer())).result == "ONE?"
    assert [path.name for path in home.rglob("*")] == ["settings.json"]


def test_a_library_that_was_built_again_shares_nothing(tmp_path):
    answerer = Answerer()
    for year in (1871, 1884):
        dump = write_dump(tmp_path / "dump.xml", {"Light": f"It was lit in {year}."})
        info = finish(build_library([dump], tmp_path / "wiki", jobs=1, force=True)).info
        next(run_batch(answerer, info))
    assert answerer.answered == ["One?", "One?"]
