import csv
import json
from dataclasses import replace

import pytest

from tests.engine.results.replies import DECLINED, GROUNDED, LISTED, LIT, SOURCE, STEPS, saved
from tests.engine.results.test_reports import Page
from wikitrail.engine.agent.steps import Usage
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.history.export import export_runs
from wikitrail.engine.results.history.saved import SavedCheck
from wikitrail.index.system.errors import WikitrailError


def check_of(claim):
    verdict = Verdict("SUPPORTS", True, (LIT,), STEPS, "react", "finished", Usage(), question=claim)
    return SavedCheck(claim, SOURCE, Checklist("draft.md", [Item(1, claim, result=verdict)]))


CHECKS = [check_of("It has a lamp."), check_of("It is old.")]
RUNS = [saved(GROUNDED), CHECKS[0], saved(LISTED), CHECKS[1], saved(DECLINED)]


@pytest.fixture
def exported(tmp_path):
    def exported(runs, name):
        export_runs(runs, tmp_path / name)
        return (tmp_path / name).read_text(encoding="utf-8-sig")

    return exported


@pytest.mark.parametrize("name", ["all.md", "all.HTML"])
def test_several_runs_stand_in_their_order(exported, name):
    text = exported(RUNS, name)
    said = ["Odile Varn designed it.", "It has a lamp.", "Bo Lund", "It is old.", "does not say"]
    assert sorted(said, key=text.index) == said
    assert "Zanzibar" not in text and "Tarn Light: …" in text


def test_each_check_on_a_page_has_its_own_anchors(exported):
    page = Page(exported(RUNS, "all.html"))
    ids = [a["id"] for _, a in page.tags if "id" in a]
    targets = {a["href"][1:] for _, a in page.tags if a.get("href", "").startswith("#")}
    assert len(ids) == len(set(ids)) == 4 and targets - {"closed"} <= set(ids)
    assert [tag for tag, _ in page.tags].count("html") == 1


def test_json_lists_what_each_run_would_give_alone(exported):
    alone = [json.loads(exported([run], "one.json")) for run in RUNS]
    assert json.loads(exported(RUNS, "all.json")) == {"format": 1, "runs": alone}
    assert (alone[0]["reply"], alone[0]["library"]) == (GROUNDED.reply, "coast")
    assert alone[1]["claims"][0]["verdict"] == "SUPPORTS"


def test_checks_share_one_table(exported):
    rows = csv.DictReader(exported(CHECKS, "all.csv").splitlines())
    assert [row["claim"] for row in rows] == ["It has a lamp.", "It is old."]


def test_a_stopped_run_has_its_steps(exported):
    text = exported([replace(saved(LISTED), answer=None)], "one.md")
    assert text.startswith("# Who kept it?\n\nUnderstood as: Who kept Tarn Light?\n\n*No answer*")
    assert "Tarn Light: …" in text


@pytest.mark.parametrize(
    ("runs", "name", "told"),
    [
        (RUNS, "all.csv", r"\.md, \.html or \.json"),
        (CHECKS, "all.pdf", r"\.csv"),
        (RUNS, "draft.md", "the file that was checked"),
        ([], "none.md", "nothing to export"),
    ],
)
def test_a_bad_export_is_told_and_writes_nothing(tmp_path, runs, name, told):
    (path := tmp_path / name).write_text("Mine.")
    with pytest.raises(WikitrailError, match=told):
        export_runs(runs, path)
    assert path.read_text() == "Mine."
