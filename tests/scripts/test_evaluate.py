import json
from xml.etree import ElementTree

import pytest

CASES = [
    {
        "id": 1,
        "question": "Where was Marie Curie born?",
        "answer": "Warsaw",
        "gold_titles": ["Marie Curie"],
    },
    {"id": 2, "question": "Who?"},
    {"id": 3, "question": "Past the limit?", "answer": "yes"},
]


def test_strategies_are_scored_side_by_side(wikitrail, small_model, tmp_path, home):
    file, out, chart = (tmp_path / name for name in ("cases", "out", "chart.svg"))
    file.write_text("\n".join(map(json.dumps, CASES)))
    flags = ["--strategy", "rag,standard", "--limit", 2, "--out", out, "--chart", chart]
    done = wikitrail("eval", file, *flags, "--model", small_model, "--json")
    rag, standard = map(json.loads, done.stdout.splitlines())
    results = [json.loads(line) for line in out.read_text().splitlines()]
    assert (done.returncode, rag["n"], rag["errors"]) == (3, 1, 1)
    assert (rag["needed_pages_seen"], standard["needed_pages_seen"]) == (1.0, 0.0)
    assert [result["id"] for result in results] == [1, 2, 1, 2]
    assert (rag["em"], rag["f1"]) == (results[0]["em"], round(results[0]["f1"], 4))
    assert rag["seconds_per_item"] > 0
    assert {"rag", "standard"} <= set(ElementTree.parse(chart).getroot().itertext())
    assert not any((home / "unfinished").iterdir())


@pytest.mark.parametrize(
    ("content", "flags", "status", "told"),
    [
        ("Why?", [], 1, "no known answers"),
        ("question,answer\nWhy?,So", ["--strategy", "guess"], 2, "react-paper"),
        ("question,answer\nWhy?,So", ["--out", "{}"], 1, "overwrite"),
    ],
)
def test_bad_input_is_told(wikitrail, tmp_path, content, flags, status, told):
    file = tmp_path / "cases"
    file.write_text(content)
    done = wikitrail("eval", file, *(flag.format(file) for flag in flags))
    assert (done.returncode, file.read_text()) == (status, content)
    assert told in done.stderr
