import json
import shutil
from types import SimpleNamespace

import pytest

from tests.file_server import closed_port_url
from tests.index.download.mirror import part, publish_legacy
from wikitrail.index.download.wiki import download_wiki
from wikitrail.index.library.manifest import read_manifest
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.jobs import finish


@pytest.fixture
def start(server, tmp_path):
    def job(wiki="testwiki", mirror=server.url, **options):
        return download_wiki(wiki, tmp_path / "library", mirror=mirror, jobs=1, **options)

    return job


@pytest.fixture
def folder(home):
    return home / "downloads" / "testwiki"


@pytest.fixture
def interrupted(server, start, folder):
    """The first of two parts has arrived. Gives their paths on the server."""
    parts = publish_legacy(server, "20250101")
    job = start()
    next(news for news in job if list(folder.glob("*.bz2")))
    job.close()
    return parts


def test_it_goes_on_with_the_same_dump_though_a_newer_has_come(server, start, interrupted, folder):
    publish_legacy(server, "20250201")
    info = finish(start()).info
    assert (info.articles, info.dump_date) == (2, "2025-01-01")
    assert [len(server.gets(path)) for path in interrupted] == [1, 1]
    assert not folder.exists()


def test_it_can_go_on_from_another_mirror(server, start, interrupted):
    first, second = publish_legacy(server, "20250101", root="/pub")
    assert finish(start(mirror=f"{server.url}/pub/")).info.articles == 2
    assert (len(server.gets(first)), len(server.gets(second))) == (0, 1)


def test_a_withdrawn_dump_is_kept_until_fresh_is_asked_for(server, start, interrupted, folder):
    server.files.clear()
    publish_legacy(server, "20250201")
    with pytest.raises(WikitrailError, match=r"lacks part of the 2025-01-01 dump.*--fresh"):
        finish(start())
    assert len(list(folder.glob("*.bz2"))) == 1
    assert finish(start(fresh=True)).info.dump_date == "2025-02-01"


def test_parts_outlast_a_failed_build_which_then_needs_no_network(server, start, folder, tmp_path):
    publish_legacy(server, "20250101")
    job = start()
    next(news for news in job if list(folder.glob("*.bz2")))
    (tmp_path / "library").write_text("in the way")
    with pytest.raises(WikitrailError, match="download is kept"):
        finish(job)
    (tmp_path / "library").unlink()
    assert finish(start(mirror=closed_port_url())).info.articles == 2


def test_bad_input_is_told_before_any_request(server, start, tmp_path):
    for wiki in ("../x", "en.wikipedia.org", ""):
        with pytest.raises(WikitrailError, match="not a wiki's database name"):
            finish(start(wiki))
    for mirror in ("", "nonsense", "ftp://127.0.0.1", "http://["):
        with pytest.raises(WikitrailError, match="not a usable address"):
            finish(start(mirror=mirror))
    (tmp_path / "library").write_text("in the way")
    with pytest.raises(WikitrailError, match="not a library"):
        finish(start())
    assert server.seen == []


def test_two_downloads_of_one_wiki_cannot_collide(start):
    first = start()
    next(first)
    with pytest.raises(BusyError):
        finish(start())
    first.close()


@pytest.mark.parametrize(("change", "message"), [({"format": 2}, "newer"), ({"parts": 1}, "fresh")])
def test_a_newer_or_damaged_note_is_left_alone(start, interrupted, folder, change, message):
    note = folder / "dump.json"
    changed = json.dumps(json.loads(note.read_text()) | change)
    note.write_text(changed)
    with pytest.raises(WikitrailError, match=message):
        finish(start())
    assert note.read_text() == changed


def test_a_disk_with_room_for_the_dump_alone_is_told_before_the_download(server, home, monkeypatch):
    parts = publish_legacy(server, "20250101")
    free = sum(len(server.files[path]) for path in parts)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(WikitrailError, match="Free some space"):
        finish(download_wiki("testwiki", home / "libraries" / "testwiki", mirror=server.url))
    assert server.gets(parts[0]) == []


def test_a_cut_dump_does_not_replace_the_library(server, start, folder, monkeypatch):
    publish_legacy(server, "20250101")
    library = finish(start()).info.path
    cut = part(1, "Alder", "A tree."), part(2, "Birch", "Another.")[:-4]
    monkeypatch.setattr("tests.index.download.mirror.two_parts", lambda _: cut)
    publish_legacy(server, "20250201")
    with pytest.raises(WikitrailError, match=r"(?s)was left as it is.*--fresh"):
        finish(start(force=True))
    assert read_manifest(library).dump_date == "2025-01-01"
    assert len(list(folder.glob("*.bz2"))) == 2
