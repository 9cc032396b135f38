"""An editor goes through a check's claims by keyboard."""

import json
import threading

import docx
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tests.desktop.driving import (
    banner,
    button_of,
    click,
    click_on,
    drop,
    go_to,
    name_file,
    press,
    shown,
    until,
)
from tests.engine.models.conftest import write_gguf
from tests.engine.results.replies import DESIGN, LIT
from tests.engine.results.verdicts import verdict
from tests.index.documents.files import word_file
from wikitrail.engine.api.answerer import Answerer
from wikitrail.engine.claims.verdict import Correction
from wikitrail.engine.lists.item import Review

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
DRAFT = (
    "Marie Curie was born in Warsaw. She died in 1834. Is that so? Warsaw has 9 bridges.\n\n"
    "Carlo Rovelli keeps parrots. Poland has 16 provinces."
)
VERDICTS = {
    "1834": {"label": "REFUTES", "correction": Correction("1834", "1934")},
    "bridges": {"label": "NOT ENOUGH INFO", "citations": (LIT, DESIGN), "disputed": True},
    "parrots": {"label": "SUPPORTS", "confidence": 0.6},
    "<b>": {"label": "REFUTES", "correction": Correction("<b>", "<i>&amp;")},
}


class Judge:
    """In place of the engine. It holds up any claim with the words `held`, until `released`."""

    def __init__(self, model):
        self.claims, self.held, self.released = [], None, threading.Event()
        self._model = model

    def check(self, claim):
        self.claims.append(claim)
        if self.held and self.held in claim:
            self._model.block_until(self.released.is_set)
        fields = next((VERDICTS[words] for words in VERDICTS if words in claim), None)
        yield verdict(claim=claim, **fields or {"label": "SUPPORTS"})


@pytest.fixture
def small_model(tmp_path):
    """Only its checksum is read."""
    return write_gguf(tmp_path / "placeholder.gguf")


@pytest.fixture
def judge(monkeypatch, paced):
    monkeypatch.setattr(Answerer, "check", (judge := Judge(paced)).check)
    return judge


@pytest.fixture
def begin(qtbot, judge, window):
    def begin(text=DRAFT):
        page = go_to(window, "Check")
        page.intake.text.setPlainText(text)
        click(page.intake.check_button)
        until(qtbot, lambda: page.results and not page.results.text.is_drawing)
        return page

    return begin


@pytest.fixture
def page(qtbot, begin):
    page = begin()
    rested(qtbot, page)
    return page


@pytest.fixture
def reopen(qtbot, open_window, small_model):
    def reopen(window):
        window.close()
        window = open_window(model=small_model)
        history = go_to(window, "History")
        until(qtbot, lambda: history.listing.entries)
        assert len(history.listing.entries) == 1
        click(history.open_button)
        rested(qtbot, window.check)
        return window

    return reopen


def rested(qtbot, page):
    until(qtbot, lambda: page.results and not (page.checking.run or page.results.text.is_drawing))
    return page.results.text.toPlainText()


def keys(window, text):
    """Each goes to whatever has the focus by then. A line break is Enter."""
    for letter in text:
        QApplication.processEvents()
        press(window, Key.Key_Return if letter == "\n" else letter)
    QApplication.processEvents()


def claim(page):
    label = page.results.heading.claim
    if label.textFormat() == Qt.TextFormat.PlainText:
        return label.text()
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText()


def struck(page, words):
    return page.results.text.document().find(words).charFormat().fontStrikeOut()


def test_a_correction_and_a_dispute_are_shown(qtbot, window, page):
    assert "✗ She died in 1834 → 1934. – Is that so? ? Warsaw" in rested(qtbot, page)
    assert struck(page, "1834") and not struck(page, "1934")
    assert claim(page) == "Marie Curie died in 1834 → 1934."
    until(qtbot, lambda: "In place of “1834”, the library gives “1934”." in shown(page))
    click_on(page.results.text, "9 bridges")
    until(qtbot, lambda: {LIT.quote, DESIGN.quote} <= set(shown(page)))
    assert "disagrees with itself" in " ".join(shown(page))
    assert "closest" not in " ".join(shown(page))


def test_keys_step_round_the_doubtful_claims_whatever_the_filter(window, page):
    click(page.results.filters["refutes"])
    seen = []
    for key in "jjjk":
        keys(window, key)
        seen.append((claim(page).split()[0], page.results.stepper.position.text()[-6:]))
    assert seen == [
        ("Warsaw", "2 of 3"),
        ("Carlo", "3 of 3"),
        ("Marie", "1 of 3"),
        ("Carlo", "3 of 3"),
    ]
    assert page.results.filters[None].isChecked()
    go_to(window, "History").list.setFocus()
    keys(window, "js")
    assert "Carlo" in claim(page) and not any(i.review for i in page.checking.checklist.items)


def test_a_verdict_is_overruled_and_taken_back(qtbot, window, page):
    keys(window, "s")
    assert "✓ She died in 1834. [your verdict] –" in rested(qtbot, page)
    assert {"Supported", "your verdict", "The engine's verdict", "Refuted"} <= set(shown(page))
    assert page.results.filters["supports"].text().endswith(" 4")
    keys(window, "jku")
    assert page.checking.counts["unknown"] == 2
    keys(window, "t")
    assert "✗ She died in 1834 → 1934. –" in rested(qtbot, page)
    assert "your verdict" not in shown(page) and page.checking.checklist.items[1].review is None


def test_notes_outlast_moving_on_and_closing_and_reach_the_report(
    qtbot, window, page, reopen, tmp_path
):
    keys(window, "nJust 1 <b>source")
    press(window, Key.Key_F8)
    assert page.results.review.note.toPlainText() == ""
    keys(window, "rnSee")
    press(window, Key.Key_Return, SHIFT)
    keys(window, "map")
    window = reopen(window)
    assert window.check.results.review.note.toPlainText() == "Just 1 <b>source"
    keys(window, "n!\ns")
    window = reopen(window)
    click(window.check.results.export_button)
    name_file(window, path := tmp_path / "report.json")
    until(qtbot, path.exists)
    claims = json.loads(path.read_bytes())["claims"]
    assert [each["review"] for each in claims if "review" in each] == [
        {"verdict": "SUPPORTS", "note": "Just 1 <b>source!"},
        {"verdict": "REFUTES", "note": "See\nmap"},
    ]
    history = go_to(window, "History")
    until(qtbot, lambda: history.listing.entries[0].summary["supports"] == 4)


def test_a_note_grows_to_show_its_lines(qtbot, page):
    note, height = page.results.review.note, page.results.review.note.height()
    note.insertPlainText("長いメモです。" * 20)
    until(qtbot, lambda: note.height() > height and not note.verticalScrollBar().isVisible())


def test_enter_belongs_to_an_input_method_that_is_composing(window, page):
    keys(window, "n")
    QApplication.sendEvent(note := page.results.review.note, QInputMethodEvent("めも", []))
    press(window, Key.Key_Return)
    assert note.hasFocus()


def test_the_correction_is_one_key_and_can_be_undone(qtbot, window, page, judge, reopen):
    keys(window, "c\n")
    text = rested(qtbot, page)
    assert "✓ She died in 1834. Marie Curie died in 1934. [edited by you] – Is" in text
    assert struck(page, "She died") and judge.claims[5:] == ["Marie Curie died in 1934."]
    window = reopen(window)
    page = window.check
    assert rested(qtbot, page) == text
    keys(window, "k")
    assert {"edited by you", "Before: ✗ Refuted", "Marie Curie died in 1834."} <= set(shown(page))
    press(window, Key.Key_O, SHIFT)
    assert "✗ She died in 1834 → 1934. – Is" in rested(qtbot, page)
    keys(window, "j")
    [outline] = page.results.text.extraSelections()
    assert outline.cursor.selectedText().split("\xa0")[:2] == [
        "?",
        "Warsaw has 9 bridges. [passages",
    ]


def test_a_skipped_claim_is_edited_and_its_text_stays_text(qtbot, window, page):
    click_on(page.results.text, "that so")
    keys(window, "e")
    page.results.review.editor.selectAll()
    keys(window, " \n")
    assert "The claim is empty. Type what you want to check." in shown(page)
    keys(window, "Tea is <b> & hot.\n")
    assert "✗ Is that so? Tea is <b> → <i>&amp; & hot." in rested(qtbot, page)
    assert claim(page) == "Tea is <b> → <i>&amp; & hot."


def test_an_unfinished_edit_is_kept_until_it_is_discarded(qtbot, window, page, judge, reopen):
    keys(window, "e Or")
    press(window, Key.Key_Escape)
    keys(window, "jke not")
    window = reopen(window)
    page = window.check
    until(qtbot, lambda: "Marie Curie died in 1834. Or not" in shown(page))
    keys(window, "e")
    click(button_of(qtbot, page, "Discard"))
    assert page.checking.checklist.items[1].unfinished_edit == "" and len(judge.claims) == 5


def test_work_on_a_claim_that_is_being_checked_is_kept(qtbot, window, begin, judge):
    judge.held = "1834"
    page = begin()
    until(qtbot, lambda: page.checking.going == 1)
    keys(window, "snMine")
    judge.released.set()
    rested(qtbot, page)
    keys(window, " too")
    item = page.checking.checklist.items[1]
    assert (item.review, item.result.text) == (Review("SUPPORTS", "Mine too"), "REFUTES")


def test_editing_the_claim_being_checked_drops_that_run(qtbot, window, begin, judge):
    judge.held = "1834"
    page = begin()
    until(qtbot, lambda: len(judge.claims) == 2)
    keys(window, "e")
    page.results.review.editor.selectAll()
    keys(window, "Tea is hot.\n")
    assert "✓ She died in 1834. Tea is hot." in rested(qtbot, page)
    assert judge.claims[2] == "Tea is hot." and not page.checking.waiting


def test_an_edit_in_a_stopped_check_checks_only_that_claim(qtbot, window, begin, judge):
    judge.held = "bridges"
    page = begin()
    until(qtbot, lambda: len(judge.claims) == 3)
    press(window, Key.Key_Escape)
    keys(window, "c\n")
    rested(qtbot, page)
    assert judge.claims[3:] == ["Marie Curie died in 1934."]
    assert page.results.go_on_button.isVisible()


def test_a_note_made_before_any_model_ran_is_kept(qtbot, window, begin, reopen):
    page = begin("Warsaw is a beautiful city.")
    keys(window, "nSays who?")
    window = reopen(window)
    click(button_of(qtbot, window.check, "Check it anyway"))
    rested(qtbot, window.check)
    [saved] = reopen(window).check.shown_runs()
    [item] = saved.checklist.items
    assert (item.editors_note, item.result.text) == ("Says who?", "SUPPORTS")
    assert saved.provenance.model_sha256 and page.checking.id == saved.id


def test_a_step_scrolls_a_long_draft_to_its_claim(qtbot, window, begin):
    page = begin("Is that so?\n\n" * 80 + "Warsaw was built in 1834.")
    rested(qtbot, page)
    (bar := page.results.text.verticalScrollBar()).setValue(0)
    QTest.qWait(20)
    keys(window, "j")
    assert bar.value() > bar.maximum() // 2


def test_a_word_file_is_exported_with_comments(qtbot, judge, window, reopen, tmp_path):
    def export(window, *names):
        click(window.check.results.export_button)
        [dialog] = [each for each in window.findChildren(QFileDialog) if each.isVisible()]
        assert "Word copy with comments (*.docx)" in dialog.nameFilters()
        for name in names:
            name_file(window, tmp_path / name)

    def comments(name):
        until(qtbot, (tmp_path / name).exists)
        return [comment.text for comment in docx.Document(tmp_path / name).comments]

    (tmp_path / "draft.docx").write_bytes(word_file("Curie", "Marie Curie died in 1834."))
    (tmp_path / "other.docx").write_bytes(word_file("Curie", "Marie Curie died in 1934."))
    drop(window, tmp_path / "draft.docx")
    rested(qtbot, window.check)
    keys(window, "nAsk Ines")
    export(window, "copy.docx")
    [comment] = comments("copy.docx")
    assert "“1934”" in comment and "Editor's note: Ask Ines" in comment

    window = reopen(window)
    export(window, "later.docx", "other.docx")
    banner(qtbot, window, "has changed since it was checked")
    export(window, "later.docx", "draft.docx")
    assert comments("later.docx") == [comment]
