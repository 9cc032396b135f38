import json

import pytest

from wikitrail.engine.claims.verdict import VERDICTS

DRAFT = "Marie Curie was born in Warsaw. She died in 1834.\n\nWas she happy?"


def test_the_small_model_checks_a_document_and_is_scored(
    wikitrail, small_model, readers, tmp_path, home
):
    draft, report, cases = tmp_path / "draft", tmp_path / "out.html", tmp_path / "cases"
    draft.write_text(DRAFT)
    done = wikitrail(
        "check", "--document", draft, "--report", report, "--model", small_model, "--json"
    )
    born, died, asked = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, born["verdict"], born["grounded"]) == (0, "SUPPORTS", True)
    assert "Warsaw" in born["citations"][0]["quote"]
    assert (died["claim"], died["verdict"]) == ("Marie Curie died in 1834.", "REFUTES")
    assert (born["correction"], died["correction"]) == (None, {"wrong": "1834", "right": "1934"})
    assert DRAFT[died["start"] : died["end"]] == died["original"] == "She died in 1834."
    assert (asked["skipped"], "verdict" in asked) == ("question", False)
    assert "mark refutes" in report.read_text(encoding="utf-8")
    assert not any((home / "unfinished").iterdir())

    case = {"claim": born["claim"], "label": "Supports", "gold_titles": ["Marie Curie"]}
    cases.write_text(f'{json.dumps(case)}\n{{"claim": "So."}}')
    done = wikitrail("eval", cases, "--model", small_model, "--json")
    summary = json.loads(done.stdout)
    assert (done.returncode, summary["accuracy"], summary["needed_page_cited"]) == (3, 1.0, 1.0)
    assert summary["confusion"]["SUPPORTS"] == dict(zip(VERDICTS, (1, 0, 0), strict=True))


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [([" "], 1, "claim is empty"), (["So.", "--file", "x"], 2, "--document")],
)
def test_bad_input_is_told(wikitrail, arguments, status, told):
    done = wikitrail("check", *arguments, "--json")
    assert (done.returncode, done.stdout) == (status, "")
    assert told in done.stderr
