import csv
import json
from pathlib import Path

from tests.desktop.driving import CLAIM_REPLIES, click, drop, go_to, shown, until
from wikitrail.desktop import language
from wikitrail.engine.results.history.export import export_runs

SCANNED = Path(__file__).parents[1] / "reported" / "pdf-partly-scanned.pdf"


def told(page, words):
    return any(words in text and "2, 3, 4" in text for text in shown(page))


def test_scanned_pages_are_named_in_the_window_its_history_and_every_export(
    qtbot, open_window, window, paced, themed_app, monkeypatch, tmp_path
):
    paced.replies += CLAIM_REPLIES
    page = go_to(window, "Check")
    drop(window, SCANNED)
    until(qtbot, lambda: page.checking and not page.checking.counts["pending"])
    assert told(page, "unchecked")
    click(page.results.filters["skipped"])
    until(qtbot, lambda: "Page 4" in page.results.text.toPlainText())
    page.results.text.chosen.emit(3)
    until(qtbot, lambda: "Unchecked: page 4 is a scan or picture." in shown(page))
    window.close()

    window = open_window()
    history = go_to(window, "History")
    until(qtbot, lambda: history.listing.entries)
    monkeypatch.setattr(language, "has_japanese_font", lambda: True)
    language.speak(themed_app, "ja")
    try:
        click(history.open_button)
        until(qtbot, lambda: told(window.check, "未検証"))
    finally:
        language.speak(themed_app, "en")

    def exported(ending):
        export_runs(window.check.shown_runs(), path := tmp_path / f"report.{ending}")
        return path.read_text(encoding="utf-8-sig")

    for ending in ("html", "md"):
        assert "unchecked, since they are scans or pictures: 2, 3, 4." in exported(ending)
    for rows in json.loads(exported("json"))["claims"], csv.DictReader(exported("csv").split("\n")):
        assert [int(row["page"]) for row in rows if row.get("skipped") == "unread page"] == [
            2,
            3,
            4,
        ]
