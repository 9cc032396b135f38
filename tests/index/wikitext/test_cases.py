import json
from pathlib import Path

import pytest

from tests.index.wikitext.extracting import text_of

FILES = [
    Path(__file__).with_name("extraction-cases.jsonl"),
    Path(__file__).parents[2] / "reported" / "extraction.jsonl",
]
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    text = text_of(case["wikitext"], case["lang"])
    assert [wanted for wanted in case["contains"] if wanted not in text] == [], text
    assert [unwanted for unwanted in case["lacks"] if unwanted in text] == [], text
