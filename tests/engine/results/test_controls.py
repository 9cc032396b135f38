import json
import unicodedata

import pytest

from wikitrail.engine.claims.marking import Marked, Run
from wikitrail.engine.results.history.export import as_plain_text, export_run
from wikitrail.engine.results.history.saved import SavedRun
from wikitrail.engine.results.reports.report import Provenance
from wikitrail.scripts.terminal import print_json, say

RAW = "\x01=Ulm\x1b[2J\x1b]0;title\x07 is\x9b31m\x00\x7f \u202eold\u2066\x85so\u2028it\x0bis."
SOURCE = Provenance(RAW, RAW, "en", None, RAW, True, RAW, "", "react", "1", "2024-05-01")
CITATION = {"title": RAW, "section": RAW, "quote": RAW, "url": f"https://a.example/{RAW}"}
STEP = {"kind": "thought", "by": "model", "text": RAW}
RESULT = {"confidence": 1, "grounded": True, "from_memory": False}
RESULT["citations"] = [CITATION | {"revision": 1, "start": 0}]
CLAIM = {"id": RAW, "claim": RAW, "verdict": "SUPPORTS", "original": f"A{RAW}", "steps": [STEP]}
DRAFT = Marked(RAW, [("prose", [Run(RAW, None), Run(RAW, 0)])])
CHECK = SavedRun("a", "check", RAW, SOURCE, [CLAIM | RESULT, {"error": RAW}], {"document": DRAFT})
ANSWER = RESULT | {"text": RAW, "strategy": "react", "ending": "finish", "usage": {}}
QUESTION = SavedRun("b", "question", RAW, SOURCE, [STEP], {"answer": ANSWER})


def controls(text):
    kinds = ("Cc", "Cf", "Zl", "Zp")
    return {each for each in text if unicodedata.category(each) in kinds} - {"\n"}


@pytest.mark.parametrize(
    ("run", "ending"),
    [(CHECK, "csv"), *((run, e) for run in (CHECK, QUESTION) for e in ("html", "md", "json"))],
)
def test_no_report_or_export_holds_a_control(run, ending, tmp_path):
    export_run(run, path := tmp_path / f"out.{ending}")
    text = path.read_text(encoding="utf-8-sig")
    assert not controls(text)
    if ending == "json":
        assert json.loads(text)["library"] == RAW
    else:
        assert ("'=Ulm is old\nso" if ending == "csv" else "=Ulm is old") in text


def test_nor_does_a_copied_answer():
    assert not controls(as_plain_text(QUESTION))


def test_nor_does_the_terminal(capsys):
    say(RAW)
    assert capsys.readouterr().out == "=Ulm is old\nso\nit\nis.\n"
    print_json({"claim": RAW})
    (line,) = capsys.readouterr().out.splitlines()
    assert (controls(line), json.loads(line)) == (set(), {"claim": RAW})
