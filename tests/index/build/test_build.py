import bz2
import hashlib
import json
import shutil
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.index.dumps import (
    build,
    dump,
    everything_in,
    invented_pages,
    lines,
    opened,
    page,
    redirect,
    saved,
)
from wikitrail.index.build import storing as reading
from wikitrail.index.build.pipeline import build_library
from wikitrail.index.fulltext import tantivy_index, whoosh_index
from wikitrail.index.fulltext.choosing import choose_backend
from wikitrail.index.library.manifest import MANIFEST_NAME, read_manifest
from wikitrail.index.library.target import check_target
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.jobs import Notice, Progress, finish
from wikitrail.index.system.workspace import draft_of
from wikitrail.index.titles import sorting

PEAR = dump(page("Pear", "A fruit."))
PLUM = dump(page("Plum", "Another fruit."))


@pytest.fixture
def target(tmp_path):
    return tmp_path / "shelf" / "図書館 #1?"


@pytest.fixture
def pear(tmp_path):
    return saved(tmp_path / "pear.xml", PEAR)


def beside(target):
    return sorted(path.name for path in target.parent.glob("*"))


def started(target, *sources, **options):
    """A build that has begun to read, and waits there."""
    job = build_library(sources, target, backend="tantivy", **options)
    next(news for news in job if isinstance(news, Progress) and news.stage == "Reading pages")
    return closing(job)


def test_the_manifest_says_where_the_pages_came_from(tmp_path, target):
    source = saved(tmp_path / "orchard-20240801.xml", PEAR)
    info = build(target, source, backend="auto").info
    assert (info.name, info.wiki, info.language) == (target.name, "Orchard", "en")
    assert (info.dump_date, info.backend, info.complete) == ("2024-08-01", "whoosh", True)
    (record,) = read_manifest(target).sources
    assert (record.name, record.sha256) == (source.name, hashlib.sha256(PEAR).hexdigest())
    assert beside(target) == [target.name]


def test_auto_takes_tantivy_for_much_text():
    assert [choose_backend("auto", size) for size in (49e6, 51e6)] == ["whoosh", "tantivy"]


def test_parts_in_a_folder_make_one_library_where_the_newest_page_wins(tmp_path, target):
    parts = tmp_path / "parts"
    parts.mkdir()
    first = (
        page("Pear", "Fresh.", year=2022),
        page("Plum", "Stale.", year=2001),
        page("Fig", "Stale."),
    )
    second = page("Pear", "Stale."), page("Plum", "Fresh."), redirect("Fig", "Plum", year=2021)
    saved(parts / "part1", dump(*first))
    saved(parts / "part2", bz2.compress(dump(*second)))
    saved(parts / "part2-index", bz2.compress(b"600:10:Pear\n"))
    news = []
    info = finish(build_library([parts, parts / "part1"], target, jobs=1), news.append).info
    assert (info.articles, info.redirects, info.dump_date) == (2, 1, "2022-01-02")
    assert Notice("Leaving out part2-index, which holds no pages.") in news
    assert len(read_manifest(target).sources) == 2
    with opened(target) as library:
        assert {library.page(title).text for title in ("Pear", "Plum", "Fig")} == {"Fresh."}
        assert library.rank("stale", 5) == []


def test_pages_of_mixed_sources_keep_their_own_address_and_claim_no_licence(tmp_path, target):
    wiki = saved(tmp_path / "a", dump(page("Pear", "x"), base="https://en.wikipedia.org/wiki/M"))
    notes = saved(tmp_path / "b", lines({"title": "Notes", "text": "y"}))
    assert build(target, wiki, notes).info.licence is None
    with opened(target) as library:
        assert library.page("Pear").url == "https://en.wikipedia.org/wiki/Pear"
        assert library.page("Notes").url is None


def test_sources_in_two_languages_need_a_choice(tmp_path, target, pear):
    other = saved(tmp_path / "ja", dump(page("梨", "果物。"), language="ja"))
    with pytest.raises(WikitrailError, match=r"several languages \(en, ja\)"):
        build(target, pear, other)
    assert build(target, pear, other, language="JA").info.language == "ja"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Dear diary", "is not a dump"),
        (dump(redirect("A", "B")), "only redirects"),
        (PEAR[:-40], "ends before its closing tag"),
        (dump(page("Bad", inside="<a>" * 99)), "Bad was skipped because its XML is nested"),
    ],
    ids=["no dump", "no article", "no whole page", "no good page"],
)
def test_a_build_from_bad_input_leaves_nothing(tmp_path, target, content, cause):
    with pytest.raises(WikitrailError, match=cause):
        build(target, saved(tmp_path / "file", content))
    assert beside(target) == []


def test_a_library_is_replaced_only_by_force_and_only_when_the_new_one_is_whole(
    tmp_path, target, pear
):
    plum = saved(tmp_path / "plum.xml", PLUM)
    target.mkdir(parents=True)
    build(target, pear)
    with pytest.raises(WikitrailError, match="Add --force"):
        build(target, plum)
    with started(target, plum, force=True), opened(target) as library:
        assert library.page("Pear")
    build(target, plum, force=True)
    with opened(target) as library:
        assert library.page("Plum") and not library.page("Pear")
    assert beside(target) == [target.name]


def test_force_never_deletes_what_is_not_ours(tmp_path, target, pear):
    with pytest.raises(WikitrailError, match="is not a library"):
        build(tmp_path, pear, force=True)
    build(target, pear)
    inside = saved(target / "plum.xml", PLUM)
    with pytest.raises(WikitrailError, match="would be lost"):
        build(target, inside, force=True)
    inside.unlink()
    newer = saved(target / MANIFEST_NAME, json.dumps({"format": 99}).encode())
    with pytest.raises(WikitrailError, match="has format 99"):
        build(target, pear, force=True)
    assert json.loads(newer.read_bytes()) == {"format": 99}


def test_a_crash_between_the_two_renames_loses_no_library(target, pear):
    build(target, pear)
    target.rename(target.with_name(f".{target.name}.replaced"))
    with pytest.raises(WikitrailError, match="Add --force"):
        build(target, pear)
    assert read_manifest(target).articles == 1


def test_two_builds_of_one_library_cannot_collide(target, pear):
    with started(target, pear), pytest.raises(BusyError, match="Another wikitrail"):
        build(target, pear)
    assert build(target, pear).info.articles == 1


def test_too_little_disk_is_told_before_any_work(target, pear, monkeypatch):
    usage = shutil.disk_usage(pear)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10))
    with pytest.raises(WikitrailError, match="The library needs about"):
        build(target, pear)
    assert beside(target) == []


def test_unfinished_work_on_other_sources_is_not_taken_over(tmp_path, target, pear, monkeypatch):
    monkeypatch.setattr(reading, "_CHECKPOINT_SECONDS", 0)
    with closing(build_library([pear], target)) as job:
        next(news for news in job if news.stage == "Sorting titles")
    build(target, saved(pear, PLUM))
    with opened(target) as library:
        assert library.page("Plum") and not library.page("Pear")


def test_damaged_unfinished_work_is_dropped(target, pear):
    with started(target, pear):
        pass
    saved(draft_of(target) / "store.sqlite", b"Not a database. " * 100)
    with pytest.raises(WikitrailError, match="unfinished work was dropped"):
        build(target, pear)
    assert build(target, pear).info.articles == 1


@pytest.mark.parametrize("backend", ["whoosh", "tantivy"])
def test_a_build_stopped_at_every_step_goes_on_to_the_same_library(
    tmp_path, target, monkeypatch, backend
):
    count = 60
    monkeypatch.setattr("wikitrail.index.sources.stream.BATCH_BYTES", 10_000)
    monkeypatch.setattr("wikitrail.index.sources.cutting.BATCH_BYTES", 10_000)
    monkeypatch.setattr(reading, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(sorting, "_RUN_LENGTH", 25)
    monkeypatch.setattr(sorting, "_SAMPLES_PER_RUN", 5)
    monkeypatch.setattr(whoosh_index, "_PART_BYTES", 9000)
    monkeypatch.setattr(tantivy_index, "_GROUP_BYTES", 9000)
    monkeypatch.setattr(tantivy_index, "_CHECKPOINT_SECONDS", 0)
    pages = invented_pages(count, words_each=40)
    sources = [saved(tmp_path / "a", dump(*pages[:40])), saved(tmp_path / "b", dump(*pages[35:]))]
    build(tmp_path / "unbroken", *sources, backend=backend)

    children = set(psutil.Process().children())
    seen, stops = set(), []
    while not target.exists():
        with closing(build_library(sources, target, jobs=1, backend=backend)) as job:
            steps = ((news.stage, news.done) for news in job if isinstance(news, Progress))
            first = next(step for step in steps if step[0] != "Opening the sources")
            if stops and backend == "tantivy":
                assert first[0] != "Reading pages" or first >= stops[-1], "work was redone"
            stop = next((step for step in steps if step not in seen), None)
            seen.add(stop)
            stops.append(stop)
        assert set(psutil.Process().children()) <= children
    stages = [stop[0] for stop in stops if stop]
    assert all(stages.count(s) > 1 for s in ("Reading pages", "Sorting titles", "Indexing pages"))
    assert everything_in(target, count) == everything_in(tmp_path / "unbroken", count)


def test_a_whole_disk_is_refused_as_the_target_before_any_work(tmp_path):
    with pytest.raises(WikitrailError, match="Give a folder on it"):
        check_target(Path(tmp_path.anchor), force=True)
