import os
import re
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from wikitrail.index.build.convert import convert
from wikitrail.index.sources.source import Fault, RawPage
from wikitrail.index.system.workers import WorkerLostError, Workers
from wikitrail.index.text.page import Block, Content

LOST = "it took too long, or crashed the extractor"


class Unreliable:
    """Does what the page says: the first word when read fully, the second when read plainly."""

    def extract(self, page):
        return self._obey(page.text.split()[0], "full text")

    def extract_plainly(self, page):
        return self._obey(page.text.split()[1], "plain")

    def _obey(self, order, text):
        if order == "hang":
            # In C code that never gives the interpreter back.
            re.match("(a+)+b", "a" * 80)
        if order == "crash":
            os._exit(1)
        if order == "raise":
            raise RecursionError
        return Content((Block("paragraph", text),))


@dataclass
class Listed:
    texts: list[str]
    markup = Unreliable()

    def pages(self):
        return (RawPage(f"Page {n}", text) for n, text in enumerate(self.texts))


@pytest.fixture
def workers(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]), prepend=os.pathsep)
    with closing(Workers(1)) as pool:
        yield pool


@pytest.mark.parametrize(
    ("text", "size", "fault"),
    [
        ("raise work", len("plain"), ("the extractor failed (RecursionError)", True)),
        ("raise raise", None, ("the extractor failed (RecursionError)", False)),
        ("hang work", len("plain"), (LOST, True)),
        ("crash crash", None, (LOST, False)),
        ("crash work" + " " * 5_000_000, 5, ("it has more than 4,194,304 characters", True)),
    ],
    ids=["raises", "raises twice", "hangs", "crashes twice", "very long"],
)
def test_one_bad_page_gets_plainer_text_or_is_skipped(workers, text, size, fault):
    rows = convert(workers, Listed(["work", text, "work"]), seconds=0.5)
    sizes = {entry.title: entry.size for entry, _ in rows.pages}
    assert [sizes.get(f"Page {n}") for n in range(3)] == [len("full text"), size, len("full text")]
    assert rows.faults == [Fault("Page 1", *fault)]


def test_the_pool_passes_on_errors_and_outlives_a_worker(workers):
    first = workers.call(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        workers.call(int, "pear")
    assert workers.call(os.getpid) == first
    with pytest.raises(WorkerLostError):
        workers.call(os._exit, 1)
    assert workers.call(os.getpid) not in (first, os.getpid())
