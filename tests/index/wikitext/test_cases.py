import json
from pathlib import Path

import pytest

from tests.index.wikitext.reading import text_of

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("extraction-cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    text = text_of(case["wikitext"], case["lang"])
    assert [wanted for wanted in case["contains"] if wanted not in text] == [], text
    assert [unwanted for unwanted in case["lacks"] if unwanted in text] == [], text
