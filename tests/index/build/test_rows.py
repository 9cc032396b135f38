"""What the rows of JSON Lines make."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.index.dumps import build, lines, opened, saved
from wikitrail.index.build import joining
from wikitrail.index.build import storing as reading
from wikitrail.index.build.pipeline import build_library
from wikitrail.index.system.jobs import Progress

REPORTED = Path(__file__).parents[2] / "reported"


def row(title, text, **more):
    return {"title": title, "text": text, **more}


def texts_in(target, *titles):
    with opened(target) as library:
        return [(page := library.page(title)) and page.text for title in titles]


def test_rows_of_one_title_make_one_page(tmp_path):
    assert build(tmp_path / "wiki", REPORTED / "pages-one-title.jsonl").info.articles == 2
    with opened(tmp_path / "wiki") as library:
        curie = library.page("Marie Curie")
        assert [block.text[-5:] for block in curie.blocks] == ["1867.", "1903.", "1934."]
        assert curie.page_id == 1
        assert [hit.title for hit in library.rank("born Nobel died", 5)] == ["Marie Curie"]


def test_repeats_blanks_and_redirects_take_nothing_from_a_page(tmp_path):
    rows = lines(
        row("Pear", ""),
        row("Pear", "A [[fruit]]."),
        row("Plum", "A [[drupe]]."),
        row("Pear", "A [[fruit]]."),
        row("Pear", "It grows on a [[tree]]."),
        {"title": "Pear", "redirect": "Plum"},
    )
    build(tmp_path / "wiki", saved(tmp_path / "rows", rows))
    with opened(tmp_path / "wiki") as library:
        pear = library.page("Pear")
    assert pear.text == "A fruit.\nIt grows on a tree."
    assert [link.target for block in pear.blocks for link in block.links] == ["fruit", "tree"]


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (("part-1.jsonl", "part-2.jsonl"), "One.\nTwo."),
        (("old.jsonl", "new.jsonl"), "Two."),
        (("notes-2024-01.jsonl", "notes-2024-02.jsonl"), "Two."),
        (("notes-v1.jsonl", "notes-v2.jsonl"), "Two."),
    ],
)
def test_rows_join_across_parts_but_a_later_edition_wins(tmp_path, names, text):
    files = [
        saved(tmp_path / name, lines(row("Pear", text)))
        for name, text in zip(names, ("One.", "Two."), strict=True)
    ]
    build(tmp_path / "wiki", *files)
    assert texts_in(tmp_path / "wiki", "Pear") == [text]


def test_scattered_rows_join_in_order_however_often_the_build_stops(tmp_path, monkeypatch):
    monkeypatch.setattr("wikitrail.index.sources.stream.BATCH_BYTES", 400)
    monkeypatch.setattr("wikitrail.index.sources.cutting.BATCH_BYTES", 400)
    monkeypatch.setattr(reading, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(joining, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(joining, "_SECONDS_BETWEEN_NEWS", 0)
    source = saved(tmp_path / "rows", lines(*(row("ABC"[n % 3], f"Row {n}.") for n in range(30))))
    target, stops = tmp_path / "wiki", []
    while not target.exists():
        with closing(build_library([source], target, jobs=1, backend="tantivy")) as job:
            steps = (n for n in job if isinstance(n, Progress) and n.stage[:4] in ("Read", "Join"))
            places = ((step.stage, step.done, step.total) for step in steps if step.done)
            stops.append(next((place for place in places if place not in stops), None))
    stages = [stop[0] for stop in stops if stop]
    assert stages.count("Reading pages") > 1 and stages.count("Joining rows") == 3
    assert texts_in(target, *"ABC") == [
        "\n".join(f"Row {n}." for n in range(first, 30, 3)) for first in range(3)
    ]


def test_rows_past_the_largest_page_are_named_as_skipped(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "LARGEST_PAGE_BYTES", 15)
    source = saved(tmp_path / "rows", lines(*(row("Pear", f"Row {n}.") for n in range(9))))
    report = build(tmp_path / "wiki", source)
    assert [fault.title for fault in report.faults] == ["the last rows of Pear"]
    assert (report.info.skipped, texts_in(tmp_path / "wiki", "Pear")) == (1, ["Row 0.\nRow 1."])


def test_comments_fences_and_a_last_comma_cost_nothing(tmp_path):
    content = b'```jsonl\n// Fruit\n{"title": "Pear", "text": "A fruit.", }\n{"title": "Fig", '
    info = build(tmp_path / "wiki", saved(tmp_path / "rows", content + b'"text": "b"}\n```')).info
    assert (info.articles, info.skipped, info.complete) == (2, 0, True)


def test_false_and_no_are_not_titles(tmp_path):
    info = build(tmp_path / "wiki", REPORTED / "pages-redirect-flag.jsonl").info
    assert (info.articles, info.redirects) == (3, 0)


def test_a_flag_leaves_the_target_to_the_text(tmp_path):
    unset = [False, 0, 0.0, None, "FALSE", " No ", "0", "n", "None", "null", "nan", "N/A", "\\N"]
    flagged = [
        (True, "#REDIRECT [[Pear]]"),
        ("True", "#redirect[[Pear#Uses]]"),
        (1, "REDIRECT Pear"),
        ("yes", "Pear"),
        ("Pear", ""),
    ]
    rows = lines(
        row("Pear", "A fruit.", redirect="Pear"),
        row("No", "A word.", redirect=True),
        {"title": "Nope", "redirect": "No"},
        row("Lost", "", redirect=True),
        *(row(f"Own {n}", "Text.", redirect=flag) for n, flag in enumerate(unset)),
        *(row(f"Other {n}", text, redirect=flag) for n, (flag, text) in enumerate(flagged)),
    )
    report = build(target := tmp_path / "wiki", saved(tmp_path / "rows", rows))
    assert set(texts_in(target, *(f"Own {n}" for n in range(len(unset))))) == {"Text."}
    assert set(texts_in(target, *(f"Other {n}" for n in range(len(flagged))))) == {"A fruit."}
    assert texts_in(target, "Nope") == ["A word."]
    assert [fault.title for fault in report.faults] == ["Lost"]


def test_colour_codes_are_no_part_of_a_page(tmp_path):
    rows = lines({"title": "Pear", "text": "\x1b[32mA fruit.\x1b[0m\0"})
    build(tmp_path / "wiki", saved(tmp_path / "rows", rows))
    with opened(tmp_path / "wiki") as library:
        assert library.page("Pear").text == "A fruit."
