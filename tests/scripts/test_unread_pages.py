import json

import pytest

from tests.index.documents.drawing import SCAN, drawn_pdf, text


@pytest.mark.parametrize("as_json", [False, True])
def test_scanned_pages_are_named_in_the_terminal(wikitrail, small_model, tmp_path, as_json):
    (draft := tmp_path / "draft.pdf").write_bytes(
        drawn_pdf([text(50, 90, "Notes")], [SCAN], [SCAN])
    )
    done = wikitrail("check", "--document", draft, "--model", small_model, *["--json"][:as_json])
    assert done.returncode == 0
    assert "Pages left unchecked, since they are scans or pictures: 2, 3." in done.stderr
    if as_json:
        records = [json.loads(line) for line in done.stdout.splitlines()]
        assert [r["page"] for r in records if r["skipped"] == "unread page"] == [2, 3]
    else:
        assert "Unchecked    Page 3 is a scan or picture." in done.stdout
