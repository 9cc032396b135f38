import json
from pathlib import Path

import pytest

REPORTED = Path(__file__).parents[2] / "reported"
CASES = map(json.loads, (REPORTED / "documents.jsonl").read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("case", list(CASES), ids=lambda c: c["id"])
def test_a_reported_document_is_read_as_its_author_sees_it(claims_of, case):
    claims = claims_of((REPORTED / case["file"]).read_bytes(), case["file"])
    assert claims
    assert set(case["has"]) <= set(claims)
    assert not [claim for claim in claims if any(text in claim for text in case["lacks"])]
