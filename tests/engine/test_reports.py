import csv
import hashlib
import json
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from wikitrail.engine.documents.formats import parse_document
from wikitrail.engine.documents.marking import mark
from wikitrail.engine.models.shelf import ModelFile, checksum_of
from wikitrail.engine.reports.report import Provenance, Report
from wikitrail.engine.reports.writing import require_report_path, write_report
from wikitrail.index.errors import WikitrailError
from wikitrail.index.library import LibraryInfo

HOSTILE = '=1+1;@SUM(A1) <img src=x onerror="a()"> [b](c) *d* www.e.org'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def written(tmp_path):
    (tmp_path / "model").write_bytes(b"weights")
    library = LibraryInfo(
        "coast",
        tmp_path,
        "Coastwiki",
        "en",
        1,
        0,
        "",
        dump_date="2024-05-01",
        licence="CC BY-SA 4.0",
    )
    source = Provenance.of(
        library, "tiny", checksum_of(ModelFile("tiny", tmp_path / "model")), "react"
    )
    pages = [("Tarn Light", "https://coast.example/Tarn_Light"), (HOSTILE, "javascript:a()")]
    citations = [
        {"title": t, "url": u, "quote": HOSTILE, "section": None, "revision": 7} for t, u in pages
    ]
    run = {"confidence": 0.9, "grounded": True, "from_memory": False, "citations": citations}
    run["steps"] = [{"kind": "thought", "by": "model", "text": HOSTILE}]
    records = [
        {"id": 1, "claim": "A is <b>.", "verdict": "SUPPORTS", "start": 0, "end": 9} | run,
        {"id": 2, "claim": HOSTILE, "verdict": "REFUTES", "start": 10, "end": 17} | run,
        {"id": 3, "claim": "Why?", "skipped": "question", "start": 18, "end": 22},
    ]
    draft = parse_document(b"A is <b>. B is C. Why?", "draft")
    report = Report(
        HOSTILE, source, records, mark(draft, [(r["start"], r["end"]) for r in records])
    )

    def written(ending):
        write_report(report, tmp_path / f"report{ending}")
        return (tmp_path / f"report{ending}").read_text(encoding="utf-8-sig")

    return written


@pytest.mark.parametrize("ending", [".html", ".csv", ".MD", ".json"])
def test_every_report_names_its_sources(written, ending):
    text = written(ending)
    checksum = hashlib.sha256(b"weights").hexdigest()
    for fact in (
        "coast",
        "2024-05-01",
        "tiny",
        checksum,
        "CC BY-SA 4.0",
        "coast.example/Tarn_Light",
    ):
        assert fact in text


def test_the_page_marks_each_claim_and_runs_nothing(written):
    page = Page(written(".html"))
    marks = [a for tag, a in page.tags if a.get("class", "").startswith("mark")]
    cards = [a["id"] for tag, a in page.tags if tag == "article"]
    assert [mark["class"] for mark in marks] == ["mark supports", "mark refutes", "mark skipped"]
    assert cards == ["claim-2", "claim-1", "claim-3"]
    assert {mark["href"] for mark in marks} == {f"#{card}" for card in cards}
    assert "✓\xa0A is <b>. ✗\xa0B is C. Why?" in page.text
    assert not {tag for tag, _ in page.tags} & {"img", "script", "link"}
    assert all(a.get("href", "#").startswith(("#", "https://coast")) for _, a in page.tags)


def test_markdown_shows_text_as_it_is(written):
    page = Page(MarkdownIt().render(written(".md")))
    assert page.text.count(HOSTILE) >= 5
    assert not {tag for tag, _ in page.tags} & {"img", "em", "b"}
    assert {a["href"] for tag, a in page.tags if tag == "a"} == {"https://coast.example/Tarn_Light"}


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_is_a_formula(written, separator):
    rows = list(csv.reader(written(".csv").splitlines(keepends=True), delimiter=separator))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@", "+", "-"))]


def test_json_holds_the_records_and_the_text(written):
    report = json.loads(written(".json"))
    assert (report["format"], report["claims"][1]["claim"]) == (1, HOSTILE)
    assert report["text"][report["claims"][2]["start"] :] == "Why?"


def test_a_bad_place_is_told_before_the_run(tmp_path):
    source = tmp_path / "claims.csv"
    source.touch()
    for path, cause in [("a.pdf", "ending"), (source, "overwrite"), (source / "a.md", "written")]:
        with pytest.raises(WikitrailError, match=cause):
            require_report_path(tmp_path / path, source)
