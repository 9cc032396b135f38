import json
import re

import pytest

from tests.file_server import Answer, Drop, closed_port_url
from tests.index.download.mirror import publish_export, publish_legacy


@pytest.mark.parametrize(
    ("publish", "date"), [(publish_legacy, "20250201"), (publish_export, "2025-02-01")]
)
def test_downloads_and_builds_through_drops_and_429s(wikitrail, server, publish, date):
    first, second = publish(server, date)
    busy = Answer(429, (("Retry-After", "0"),))
    server.faults[first] = [busy, Drop(50), Drop(50)]
    server.faults[second] = [busy, busy]
    done = wikitrail("download", "testwiki", "--mirror", server.url, "--jobs", 1, "--json")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["library"], report["articles"], report["complete"]) == ("testwiki", 2, True)
    assert re.search(r"2025-02-01 dump of testwiki: \d+ bytes in 2 parts", done.stderr)
    assert "bytes=50-" in [seen.range for seen in server.gets(first)]
    assert all(re.fullmatch(r"wikitrail/[\d.]+ \(.+\)", seen.user_agent) for seen in server.seen)
    page = json.loads(wikitrail("page", "Alder", "--library", "testwiki", "--json").stdout)
    assert f"A tree, as of {date}." in page["text"]


def test_no_network_is_a_message(wikitrail, server):
    done = wikitrail("download", "testwiki", "--mirror", closed_port_url(), "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot be reached" in done.stderr
