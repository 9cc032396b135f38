from wikitrail.engine.batch import run_batch
from wikitrail.engine.inputs.item import Item
from wikitrail.engine.journal import Journal
from wikitrail.engine.question import clean_question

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
