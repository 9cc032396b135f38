from contextlib import nullcontext
from dataclasses import replace

import docx
import pytest
from typer.testing import CliRunner

from tests.engine.api.test_api import Model, scripted
from tests.engine.results.replies import DESIGN, KEEPERS, LIT, SOURCE
from tests.index.documents.files import pdf_file, word_file
from tests.index.documents.word_xml import commented_words, packed, parts_of
from wikitrail.engine import api
from wikitrail.engine.agent.steps import Usage
from wikitrail.engine.api.answerer import Answerer
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.verdict import Correction, Verdict
from wikitrail.engine.results.reports.docx_copy import save_commented_copy
from wikitrail.engine.results.reports.report import Report
from wikitrail.engine.results.reports.writing import report_output, write_report
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish
from wikitrail.scripts.cli import app

TEXT = "Odile Varn designed Tarn Light. She lit it in 1817. Bo Lund kept bees. Is that so?"
DRAFT = word_file("Notes", TEXT)
DESIGNED, KINDLED, BEES, ASKED = range(1, 5)


def verdict(label, *citations, **more):
    is_grounded = label != "NOT ENOUGH INFO"
    return Verdict(
        label, is_grounded, citations, (), "react", "finished", Usage(), confidence=0.9, **more
    )


@pytest.fixture
def report(coast):
    checklist = finish(Checklist.of_document(parse_document(DRAFT, "draft.docx"), coast))
    verdicts = {
        DESIGNED: verdict("SUPPORTS", DESIGN),
        KINDLED: verdict("REFUTES", LIT, correction=Correction("1817", "1871")),
        BEES: verdict("NOT ENOUGH INFO", KEEPERS),
    }
    for place, result in verdicts.items():
        checklist.items[place] = checklist.items[place].settled(result)
    return Report(SOURCE._replace(model_sha256="ab12"), checklist)


def comments_in(path):
    """What each says, by the words that it is on."""
    words = commented_words(path.read_bytes())
    return {words[str(each.comment_id)]: each.text for each in docx.Document(path).comments}


@pytest.fixture
def comments_of(tmp_path):
    def comments_of(report):
        write_report(report, report_output(path := tmp_path / "out.docx", (), False, DRAFT))
        assert [each.text for each in docx.Document(path).paragraphs] == ["Notes", TEXT]
        return comments_in(path)

    return comments_of


def test_refuted_and_undecided_claims_get_their_evidence(report, comments_of, tmp_path):
    comments = comments_of(report)
    assert [*comments] == ["She lit it in 1817.", "Bo Lund kept bees."]
    refuted, undecided = comments.values()
    for said in (
        "✗ Refuted (90 % confident)",
        "Checked as: “Odile Varn lit it in 1817.”",
        "“1817”, the library gives “1871”",
        "“The lamp was kindled in 1871.” — Tarn Light",
        *("coast", "2024-05-01", "tiny", "ab12", "✓ 1 Supported"),
    ):
        assert said in refuted
    assert undecided.splitlines() == [
        "? Not enough information (90 % confident)",
        "Closest sentences: ",
        "“Ines Roe and Bo Lund kept it.” — Keepers",
        "Quoted from Coastwiki, by its contributors, under CC BY-SA 4.0.",
    ]
    xml = parts_of((tmp_path / "out.docx").read_bytes())["word/comments.xml"]
    assert b'HYPERLINK "https://c.example/T"' in xml


def test_a_dispute_is_told_and_a_japanese_library_speaks_japanese(report, comments_of):
    items = report.checklist.items
    items[BEES] = items[BEES].settled(verdict("NOT ENOUGH INFO", LIT, KEEPERS, disputed=True))
    assert report.words["disputed"] in comments_of(report)["Bo Lund kept bees."]
    japanese = replace(report, provenance=SOURCE._replace(language="ja", licence=None))
    refuted, undecided = comments_of(japanese).values()
    assert refuted.startswith("✗ 誤り（確信度 90 %）\n検証した主張: 「Odile Varn")
    assert "食い違" in undecided and "そのウィキの規約" in undecided


def test_the_editor_decides_which_claims_get_one(report, comments_of):
    items = report.checklist.items
    items[DESIGNED] = items[DESIGNED].reviewed("REFUTES", "")
    items[KINDLED] = items[KINDLED].reviewed("SUPPORTS", "")
    items[BEES] = items[BEES].reviewed("SUPPORTS", "I asked him.\nTwice.")
    items[ASKED] = items[ASKED].reviewed(None, "Cut this.")
    comments = comments_of(report)
    assert [*comments] == ["Odile Varn designed Tarn Light.", "Bo Lund kept bees.", "Is that so?"]
    overruled, noted, asked = comments.values()
    assert overruled.startswith("✗ Refuted (the editor's verdict")
    assert noted.startswith("✓ Supported (the editor's verdict")
    assert "Editor's note: I asked him.\nTwice." in noted
    assert asked.endswith("Editor's note: Cut this.")


def test_a_claim_that_was_mended_only_in_the_window_keeps_its_comment(report, comments_of):
    items = report.checklist.items
    items[KINDLED] = items[KINDLED].edited("It was lit in 1871.").settled(verdict("SUPPORTS", LIT))
    comment = comments_of(report)["She lit it in 1817."]
    assert comment.startswith("✗ Refuted")
    assert "Reworded by the editor: “It was lit in 1871.”\n✓ Supported" in comment


def test_a_page_cannot_put_markup_or_a_script_in_a_comment(report, comments_of, tmp_path):
    odd = replace(LIT, quote="</w:t> & \x1b[31m\0\ud800\uffff", url="javascript:a()")
    linked = replace(LIT, url='https://c.example/" \\o "<x>')
    items = report.checklist.items
    items[BEES] = items[BEES].settled(verdict("REFUTES", odd, linked))
    assert "“</w:t> & ?”" in comments_of(report)["Bo Lund kept bees."]
    xml = parts_of((tmp_path / "out.docx").read_bytes())["word/comments.xml"]
    assert b"javascript" not in xml and b'"https://c.example/%22%20%5Co%20%22%3Cx%3E"' in xml


def test_a_copy_is_replaced_until_the_user_has_worked_on_it(report, comments_of, tmp_path):
    assert comments_of(report) == comments_of(report)
    waiting = report_output(path := tmp_path / "out.docx", (), False, DRAFT)
    file = docx.Document(path)
    file.add_paragraph("My own words.")
    file.save(path)
    edited = path.read_bytes()
    for attempt in (lambda: comments_of(report), lambda: write_report(report, waiting)):
        with pytest.raises(WikitrailError, match=r"edited since.*--force"):
            attempt()
    assert path.read_bytes() == edited
    write_report(report, report_output(path, (), True, DRAFT))
    assert len(docx.Document(path).paragraphs) == 2


def test_a_copy_with_macros_needs_the_ending_that_word_opens(report, tmp_path):
    parts = parts_of(DRAFT)
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
        b"openxmlformats-officedocument.wordprocessingml.document.main",
        b"ms-word.document.macroEnabled.main",
    )
    with pytest.raises(WikitrailError, match=r"Name the report out\.docm"):
        report_output(tmp_path / "out.docx", (), False, packed(parts))
    write_report(report, report_output(tmp_path / "OUT.DOCM", (), False, packed(parts)))
    assert len(commented_words((tmp_path / "OUT.DOCM").read_bytes())) == 2


def test_the_window_saves_from_bytes_or_a_path_but_never_over_the_draft(report, tmp_path):
    draft, renamed, out = (tmp_path / f"{name}.docx" for name in ("draft", "renamed", "out"))
    draft.write_bytes(DRAFT)
    for given in (DRAFT, draft):
        out.write_text("The dialog has asked about this.")
        save_commented_copy(report, given, out)
        assert len(comments_in(out)) == 2
    renamed.write_bytes(DRAFT)
    draft.write_bytes(word_file("Notes", f"New words. {TEXT}"))
    for given, path, cause in [
        (DRAFT, draft, "overwrite"),
        (DRAFT, renamed, "overwrite"),
        (draft, draft, "overwrite"),
        (draft, out, "has changed since it was checked"),
        (tmp_path / "gone.docx", out, "Cannot read"),
        (TEXT.encode(), out, "is not one"),
    ]:
        before = path.read_bytes()
        with pytest.raises(WikitrailError, match=cause):
            save_commented_copy(report, given, path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("later", [word_file("Other", "Quite other words."), None], ids=bool)
def test_the_copy_is_of_the_draft_as_it_was_checked(coast, tmp_path, monkeypatch, later):
    def check(self, claim):
        yield verdict("REFUTES", LIT, question=claim)

    monkeypatch.setattr(Answerer, "check", check)
    draft, out = tmp_path / "draft.docx", tmp_path / "out.docx"
    draft.write_bytes(DRAFT)
    library, model = api.Library("coast", coast), scripted()
    with pytest.raises(WikitrailError, match="overwrite"):
        api.check_document(draft, library, model, report=draft, force=True)
    items = api.check_document(draft, library, model, report=out)
    next(items)
    draft.write_bytes(later) if later else draft.unlink()
    assert [item.place.original for item in items if item.result] == [*comments_in(out)]
    assert docx.Document(out).paragraphs[1].text == TEXT
    assert draft.read_bytes() == later if later else not draft.exists()


@pytest.mark.parametrize("later", [DRAFT, word_file("Other")], ids=["same", "changed"])
def test_the_command_says_if_the_draft_has_moved_on(coast, tmp_path, monkeypatch, later):
    def check(self, claim):
        draft.write_bytes(later)
        yield verdict("REFUTES", LIT, question=claim)

    monkeypatch.setattr(Answerer, "check", check)
    opened = nullcontext(Answerer(coast, Model()))
    monkeypatch.setattr("wikitrail.scripts.opening.open_answerer", lambda *_: opened)
    draft, out = tmp_path / "draft.docx", tmp_path / "out.docx"
    draft.write_bytes(DRAFT)
    done = CliRunner().invoke(app, ["check", "--document", str(draft), "--report", str(out)])
    assert (done.exit_code, len(comments_in(out))) == (0, 3)
    assert ("changed during the check" in " ".join(done.output.split())) == (later != DRAFT)


@pytest.mark.parametrize(
    ("flag", "content"),
    [("--document", b"So."), ("--document", pdf_file(["So."])), ("--file", b"So."), (None, b"")],
    ids=["text", "pdf", "list", "claim"],
)
def test_what_is_no_word_file_is_told_before_a_model_is_sought(wikitrail, tmp_path, flag, content):
    (given := tmp_path / "draft.docx").write_bytes(content)
    what = (flag, given) if flag else ("Holm is a rock.",)
    done = wikitrail("check", *what, "--report", tmp_path / "out.docx", "--model", "none")
    assert done.returncode == 1 and ".html, .csv, .md or .json" in " ".join(done.stderr.split())
    assert not (tmp_path / "out.docx").exists()


def test_damage_that_would_spoil_the_copy_is_told_first(tmp_path):
    damaged = packed(parts_of(DRAFT) | {"word/media/a.png": b"picture"}).replace(
        b"picture", b"?" * 7
    )
    assert parse_document(damaged, "draft.docx").source.endswith(TEXT)
    with pytest.raises(WikitrailError, match="damaged"):
        report_output(tmp_path / "out.docx", (), False, damaged)
