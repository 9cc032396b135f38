import json
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.driving import (
    CLAIM_REPLIES,
    ROVELLI,
    ROVELLI_REPLIES,
    agree,
    build,
    click,
    go_to,
    name_file,
    outcome,
    press,
    run_of,
    send,
    shown,
    until,
)
from tests.engine.scripted import finishing
from wikitrail.engine.results.history.store import History
from wikitrail.engine.user.settings import load_settings

SECRET = "Did Zanzibar Quill visit Warsaw?"


def on_disk(home, words):
    return [p.name for p in home.rglob("*") if p.is_file() and words.encode() in p.read_bytes()]


def titles(qtbot, page, count):
    until(qtbot, lambda: len(page.listing.entries) == count)
    return [entry.title for entry in page.listing.entries]


@pytest.fixture
def asked(qtbot, window, paced):
    paced.replies += [*ROVELLI_REPLIES, "No.", "Finish[no]"]
    for question in (ROVELLI, SECRET):
        send(window, question)
        outcome(qtbot, window)
    page = go_to(window, "History")
    assert titles(qtbot, page, 2) == [SECRET, ROVELLI]
    return page


def test_a_run_is_found_by_its_answer_exported_and_reopened(qtbot, window, asked, tmp_path):
    asked.field.setText("2000")
    assert titles(qtbot, asked, 1) == [ROVELLI]
    for ending in ("md", "html", "json"):
        click(asked.export_button)
        until(qtbot, QApplication.activeModalWidget)
        name_file(window, path := tmp_path / f"answer.{ending}")
        until(qtbot, path.exists)
        assert "Seven Brief Lessons on Physics" in path.read_text(encoding="utf-8")
    assert json.loads(path.read_text(encoding="utf-8"))["answer"] == "2000"
    click(asked.open_button)
    until(qtbot, window.ask_view.isVisible)
    assert {"Supported by the library", "2000"} <= set(shown(outcome(qtbot, window)))
    assert run_of(window).trail.cards[1].step.evidence


def test_deleting_and_erasing_leave_no_text_on_disk(qtbot, window, asked, home):
    assert on_disk(home, "Zanzibar") == ["history.sqlite"]
    click(asked.delete_button)
    agree(qtbot, window, "Delete")
    assert titles(qtbot, asked, 1) == [ROVELLI]
    assert on_disk(home, "Zanzibar") == on_disk(home, "zanzibar") == []
    click(asked.erase_button)
    agree(qtbot, window, "Erase")
    titles(qtbot, asked, 0)
    assert on_disk(home, ROVELLI) == []
    assert window.ask_view.question is None


def test_private_mode_stores_nothing(qtbot, window, paced, home):
    paced.replies += ["No.", "Finish[no]", *CLAIM_REPLIES]
    press(
        window,
        Qt.Key.Key_P,
        Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier,
    )
    assert "Private: nothing is stored" in shown(window.status)
    send(window, SECRET)
    outcome(qtbot, window)
    window.check.take("Zanzibar Quill visited Warsaw.")
    until(qtbot, lambda: window.check.checking and not window.check.checking.counts["pending"])
    window.close()
    assert on_disk(home, "Zanzibar") == []
    assert load_settings().private


def test_steps_are_on_disk_before_the_run_ends(qtbot, window, paced):
    paced.replies += ROVELLI_REPLIES
    paced.may_write.clear()
    send(window, ROVELLI)
    history = History()
    until(
        qtbot, lambda: (found := history.search("")) and len(history.load(found[0].id).steps) == 2
    )
    history.close()


def test_a_saved_run_shows_its_quotes_after_its_library_is_gone(
    qtbot, open_window, paced, small_model, tmp_path
):
    paced.replies += ["A drink.", *finishing("a drink")]
    window = open_window(build(tmp_path / "food", {"Tea": "Tea is a drink."}), small_model)
    send(window, "What is tea?")
    outcome(qtbot, window)
    window.close()
    shutil.rmtree(tmp_path / "food")
    window = open_window(model=small_model)
    titles(qtbot, go_to(window, "History"), 1)
    press(window, Qt.Key.Key_Return)
    until(qtbot, window.ask_view.isVisible)
    assert "Tea is a drink." in shown(outcome(qtbot, window))
