import subprocess
import sys

import pytest

from wikitrail.engine.results.history.store import History
from wikitrail.engine.user.log import log_path

FAILING = """
import sys
from wikitrail.scripts import cli
cli.app = lambda prog_name: {}[sys.argv[1]]
cli.main()
"""
CHATTY = """
import logging
from wikitrail.engine.user.log import start_log
start_log()
for _ in range(2000):
    logging.getLogger("wikitrail.test").info("x" * 1000)
"""


@pytest.mark.parametrize("is_asked", [False, True])
def test_the_log_holds_questions_only_if_asked_to(wikitrail, small_model, monkeypatch, is_asked):
    monkeypatch.setenv("WIKITRAIL_LOG_QUESTIONS", str(int(is_asked)))
    wikitrail("ask", "Who is Zebedee?", "--strategy", "standard", "--model", small_model)
    assert wikitrail("page", "Zachariah").returncode == 1
    crash = [sys.executable, "-c", FAILING, "Zenobia"]
    done = subprocess.run(crash, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert str(log_path()) in done.stderr
    log = log_path().read_text(encoding="utf-8")
    assert all(event in log for event in ("Loaded smollm2-135m", "standard: finished", "KeyError"))
    assert [name in log for name in ("Zebedee", "Zachariah", "Zenobia")] == [is_asked] * 3


def test_the_log_rotates_and_is_erased_with_the_history(home):
    home.mkdir()
    subprocess.run([sys.executable, "-c", CHATTY], check=True)
    sizes = [path.stat().st_size for path in log_path().parent.iterdir()]
    assert len(sizes) == 3 and max(sizes) <= 500_000
    History().erase()
    assert not any(log_path().parent.iterdir())
