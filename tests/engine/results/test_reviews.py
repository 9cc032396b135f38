"""Corrections, disputes and an editor's work, wherever they are shown or kept."""

import csv
import json
from contextlib import closing
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from tests.engine.results.replies import SOURCE
from tests.engine.results.test_reports import HOSTILE, Page
from tests.engine.results.verdicts import reviewed_check, verdict
from wikitrail.engine.claims.checklist import is_doubtful
from wikitrail.engine.claims.verdict import Correction, Verdict
from wikitrail.engine.lists.batch import Batch
from wikitrail.engine.lists.item import Item, Refused, Review
from wikitrail.engine.results.as_json import claim_from, stored_claim
from wikitrail.engine.results.corrections import with_correction
from wikitrail.engine.results.history.export import export_runs
from wikitrail.engine.results.history.store import History
from wikitrail.scripts.results import print_result


@pytest.fixture
def exported(tmp_path):
    def export(ending, check=None):
        export_runs([check or reviewed_check()], path := tmp_path / f"report.{ending}")
        text = path.read_text(encoding="utf-8-sig")
        return MarkdownIt().render(text) if ending == "md" else text

    return export


@pytest.mark.parametrize(
    ("text", "wrong", "marked"),
    [
        ("In 1901 it had 1 lamp.", "1", "In 1901 it had [1|x] lamp."),
        ("It is in New\xa0 York.", "New York", "It is in [New\xa0 York|x]."),
        ("彼は1900年に生まれた。", "1900年", "彼は[1900年|x]に生まれた。"),
        ("It is 5km (a.k.a. far).", "5", "It is [5|x]km (a.k.a. far)."),
        ("She won.", "Marie Curie", "She won."),
        ("She won.", " ", "She won."),
    ],
)
def test_the_wrong_words_are_found_in_their_place(text, wrong, marked):
    forms = {"plain": "{}", "wrong": "[{}|", "right": "{}]"}
    pieces = with_correction(text, Correction(wrong, "x"))
    assert "".join(forms[role].format(words) for words, role in pieces) == marked


@pytest.mark.parametrize("ending", ["html", "md"])
def test_a_report_tells_the_engines_findings_from_the_editors(exported, ending):
    html = exported(ending)
    text = Page(html).text.replace("\xa0", " ")
    for words in (
        "✗ 1 Refuted",
        "✓ 2 Supported",
        "counted in place of the engine's: 1.",
        "It was lit in 1817 → 1871.",
        "In place of “1817”, the library gives “1871”.",
        "The library disagrees with itself",
        "the editor's verdict; the engine's: Refuted (95 % confident)",
        "Editor's note: Ask Ines.",
        "Edited by the editor. Before (Refuted): Lund drew it.",
    ):
        assert words in text
    assert ">1817</del>" in html and ">Roe</del>" not in html
    assert "Closest" not in text


def test_the_pages_document_never_calls_replaced_words_supported(exported):
    html = exported("html")
    document = html[html.index("<main") : html.index("</main>")]
    assert Page(document).text.replace("\xa0", " ").strip() == (
        "✗ It was lit in 1817 → 1871. ? It is tall. passages disagree "
        "✓ Roe kept it. editor's verdict editor's note ✓ Lund drew it. Varn drew it. edited"
    )
    assert ">Lund drew it.</del>" in document


def test_a_japanese_report_has_every_word(exported):
    text = Page(exported("html", reviewed_check(source=SOURCE._replace(language="ja")))).text
    assert "「1817」ではなく「1871」" in text and "編集者のメモ: Ask Ines." in text


def test_json_and_csv_keep_the_engines_verdict_apart(exported):
    corrected, disputed, overruled, edited = json.loads(exported("json"))["claims"]
    assert corrected["correction"] == {"wrong": "1817", "right": "1871"}
    assert (disputed["correction"], disputed["disputed"]) == (None, True)
    assert "review" not in corrected and corrected["disputed"] is False
    assert overruled["verdict"] == "REFUTES"
    assert overruled["review"] == {"verdict": "SUPPORTS", "note": "Ask Ines."}
    assert (edited["claim"], edited["unedited"]["verdict"]) == ("Varn drew it.", "REFUTES")
    columns = "verdict wrong right disputed editor_verdict editor_note edited_from"
    rows = csv.DictReader(exported("csv").splitlines(keepends=True))
    assert [[row[name] for name in columns.split()] for row in rows] == [
        ["REFUTES", "1817", "1871", "False", "", "", ""],
        ["NOT ENOUGH INFO", "", "", "True", "", "", ""],
        ["REFUTES", "Roe", "Lund", "False", "SUPPORTS", "Ask Ines.", ""],
        ["SUPPORTS", "", "", "False", "", "", "Lund drew it."],
    ]


def test_what_an_editor_types_stays_text(exported):
    check = reviewed_check(HOSTILE, HOSTILE, HOSTILE)
    for ending in ("html", "md"):
        page = Page(exported(ending, check))
        assert page.text.count(HOSTILE) >= 4
        assert not {tag for tag, _ in page.tags} & {"img", "em"}
    rows = csv.reader(exported("csv", check).splitlines(keepends=True))
    assert not [cell for row in rows for cell in row if cell.startswith("=")]


def test_the_history_keeps_it_all_and_finds_notes():
    check = reviewed_check()
    items = check.checklist.items
    items[0] = replace(items[0], unfinished_edit="It was lit in 18")
    with closing(History()) as history:
        history.begin(check)
        assert history.load("a") == check
        assert [entry.id for entry in history.search("ines lund")] == ["a"]


def test_an_interrupted_run_keeps_corrections_and_disputes():
    kept = verdict("REFUTES", "A.", correction=Correction("A", "B"), disputed=True)
    next(Batch([Item(1, "A.")], lambda _: [kept], Verdict).results())
    assert next(Batch([Item(1, "A.")], pytest.fail, Verdict).results()).result == kept


def test_an_edit_keeps_the_note_and_can_be_undone():
    first = Item(1, "A.", result=verdict("REFUTES", "A.")).reviewed("SUPPORTS", "Hm")
    edited = first.edited("B.").settled(verdict("SUPPORTS", "B.")).edited("C.")
    assert (edited.is_open, edited.review, edited.unedited.text) == (True, Review(None, "Hm"), "A.")
    assert edited.restored() == first
    assert edited.edited("A.") == first.settled(None)
    refused = edited.settled(Refused("Too long."))
    assert claim_from(stored_claim(refused)).text == "C."
    assert refused.edited("D.").is_open


def test_doubtful_claims():
    sure = Item(1, "A.", result=verdict("SUPPORTS"))
    doubtful = [
        sure.settled(verdict("REFUTES")).reviewed("SUPPORTS", ""),
        sure.settled(verdict("NOT ENOUGH INFO")),
        sure.settled(verdict("SUPPORTS", disputed=True)),
        sure.settled(verdict("SUPPORTS", confidence=0.7)),
        sure.reviewed("REFUTES", ""),
    ]
    assert all(map(is_doubtful, doubtful))
    assert not any(map(is_doubtful, [sure, Item(2, "B."), Item(3, "C?", skipped="question")]))


def test_the_terminal_shows_a_correction_and_a_dispute(capsys):
    corrected, disputed, *_ = (item.result for item in reviewed_check().checklist.items)
    for result in (corrected, disputed, replace(corrected, question="それは古い。")):
        print_result(result, as_json=False)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Correction It was lit in [1817 → 1871]." in lines
    assert "Correction [1817 → 1871]" in lines
    at = next(number for number, line in enumerate(lines) if line.startswith("Disputed"))
    assert lines[at + 1].startswith("Sources [1]") and lines[at + 2].startswith("[2]")
