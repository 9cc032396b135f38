"""The lead, infoboxes and tables."""

from contextlib import closing

import pytest

from tests.index.zim.test_extractor import extract
from wikitrail.index.search.by_title import opening
from wikitrail.index.shelf.libraries import open_library
from wikitrail.index.text.page import Page

LEAD = "Harwick is a town."
BOLD_LEAD = "<p><b>Harwick</b> is a town.</p>"
PLACE = '<span class="geo-dms">54°03′N 2°48′W</span>'


def first_sentence(markup, title="Harwick"):
    return opening(Page(title, extract(markup, title).blocks), "en").sentences[0].text


def lines(markup):
    return [block.text for block in extract(markup).blocks]


@pytest.mark.parametrize(
    "before",
    [
        f'<p><span style="font-size:small"><span id="coordinates">Coordinates: {PLACE}</span></p>',
        f'<span class="geo-inline-hidden">Coordinates: {PLACE}</span>',
        '<p id="coordinates">54° 03′ nord, 2° 48′ ouest</p>',
        "<p>Coordinates: 54.05°N 2.80°W</p>",
        "<p>Координаты: 54°03′ с. ш. 2°48′ з. д.</p>",
        "<span>Координаты: 54°03′ с. ш. 2°48′ з. д.</span>",
        "<p>座標: 北緯54度03分 西経2度48分</p>",
        "<div>إحداثيات: 54°03′N 2°48′W</div>",
        '<p><i>For the ship, see <a href="Ship">Ship</a>.</i></p>',
        "<dl><dd><i>Per la nave, vedi altrove.</i></dd></dl>",
        '<div class="any-name">Dieser Artikel behandelt die Stadt.</div>',
        '<div style="border:1px solid"><p>Cet article est une ébauche.</p></div>',
        '<table role="presentation"><tr><td><p>Este artículo necesita fuentes.</p></table>',
        '<div class="infobox_v3"><p>Harwick, vue du pont.</p></div>',
        "<blockquote><p>A fine town.</p></blockquote>",
        "<p><b>Harwick</b></p>",
        "<p>Шаблон:Карточка города</p>",
        '<p><a href="A">England</a> &gt; <a href="B">Lancashire</a></p>',
    ],
)
@pytest.mark.parametrize("lead", [BOLD_LEAD, f"<p>{LEAD}</p>"])
def test_only_the_lead_opens_a_page(before, lead):
    assert first_sentence(f"<section>{before}{lead}</section><h2>Use</h2><p>More.</p>") == LEAD


@pytest.mark.parametrize(
    ("markup", "first"),
    [
        (f"<p>This page is being rewritten.</p>{BOLD_LEAD}", LEAD),
        (f'<p><span id="coordinates">Coordinates: {PLACE}</span><b>Harwick</b> is a town.', LEAD),
        (f"<p>Template:Town\n{LEAD}</p>", LEAD),
        (f"<p>{PLACE}</p><h2>Use</h2><p>{LEAD}</p>", LEAD),
        ("<div>A note.</div><b>Harwick</b> is a town.<p>It is old.</p>", LEAD),
        (f"<p>{LEAD}</p><p>The name <b>Harwick</b> is old.</p>", LEAD),
        ('<p><b>Harwick</b> – <a href="Town">town</a></p><p>It is old.</p>', "Harwick – town"),
        ("<p>Harwick lies at 54°N 2°W.</p><p>It is old.</p>", "Harwick lies at 54°N 2°W."),
        ("<ul><li>One</li></ul><p>Those are all.</p>", "One"),
        ("<p>A town</p>", "A town"),
    ],
)
def test_the_lead_is_never_passed_over(markup, first):
    assert first_sentence(markup) == first


def test_what_stands_before_the_lead_is_kept():
    assert lines(f"<div>Motto: Onward</div>{BOLD_LEAD}") == ["Motto: Onward", LEAD]


@pytest.mark.parametrize(
    ("rows", "fields"),
    [
        (
            "<tr class=mergedtoprow><th colspan=2>Area<tr class=mergedrow><th>&nbsp;•&nbsp;Total"
            "<td>9 km<sup>2</sup><tr class=mergedtoprow><th>Elevation<td>35 m",
            ["Area Total: 9 km^2", "Elevation: 35 m"],
        ),
        (
            "<tr><th colspan=2>Population (2020)<tr><th>• Total<td>900<tr><th>• Density<td>100"
            "<tr><th>Time zone<td>UTC",
            ["Population (2020) Total: 900", "Population (2020) Density: 100", "Time zone: UTC"],
        ),
        (
            "<tr><th>GDP<td>2020 estimate<tr><th> - Total<td>$4 billion",
            ["GDP: 2020 estimate", "GDP Total: $4 billion"],
        ),
        ("<tr><th>Fläche:<td><tr><td>– Land<td>9 km²", ["Fläche Land: 9 km²"]),
        ("<tr><th colspan=2>Area<tr><th>Total<td>9 ha", ["Area Total: 9 ha"]),
        ("<tr><td colspan=3><b>Area</b><tr><td>-<td>Total<td>9 ha", ["Area Total: 9 ha"]),
        (
            "<tr><th rowspan=2>面積<th>総計<td>9 ha<tr><th>水面<td>1 ha",
            ["面積 総計: 9 ha", "面積 水面: 1 ha"],
        ),
        (
            "<tr><th>面積<td><table><tr><th>総計<td>9 ha<tr><th>水面<td>1 ha</table>",
            ["面積 総計: 9 ha", "面積 水面: 1 ha"],
        ),
        (
            "<tr><td>Area<br>- Total<br>- Water<td><br>9 ha<br>1 ha",
            ["Area Total: 9 ha", "Area Water: 1 ha"],
        ),
        (
            "<tr><th colspan=2>Mayor<tr><th>Deputy<td>Ann"
            "<tr><th colspan=2>Judge<tr><th>Deputy<td>Bo",
            ["Mayor Deputy: Ann", "Judge Deputy: Bo"],
        ),
        (
            "<tr><th colspan=2>Details<tr><th>Born<td>3 May 1901<tr><th>Active<td>1920–1950",
            ["Details", "Born: 3 May 1901", "Active: 1920–1950"],
        ),
        (
            "<tr><th colspan=2 class=description>Single by Ann<tr><th>Length<td>3:35",
            ["Single by Ann", "Length: 3:35"],
        ),
        (
            "<tr><th>Music<td rowspan=2>Ann<tr><th>Words<tr><th>Key<td>C",
            ["Music: Ann", "Words: Ann", "Key: C"],
        ),
        (
            "<tr><th>Years<td><b>Team</b><td><b>Apps</b><td><b>Goals</b>"
            "<tr><th>1990<td>Harwick<td><td>3<tr><th>Height<td>2 m",
            ["Years: 1990 | Team: Harwick | Goals: 3", "Height: 2 m"],
        ),
    ],
)
def test_an_infobox_keeps_its_groups(rows, fields):
    assert lines(f"<table class=infobox><tr><th colspan=4>Name{rows}</table>") == ["Name", *fields]


def test_a_long_cell_is_not_repeated_without_end():
    markup = f"<table class=infobox><tr><th rowspan=0>{'a ' * 900}<td>b{'<tr><td>c' * 900}"
    assert len("".join(lines(markup))) < len(markup)


def test_a_box_needs_no_name_and_may_be_no_table():
    rows = "<tr><td>Mayor<td>Ann<tr><td>Area<td><tr><td>• Total<td>9 ha"
    fields = ["Mayor: Ann", "Area Total: 9 ha", LEAD]
    assert lines(f"<table align=right>{rows}</table>{BOLD_LEAD}") == fields
    assert lines(f"<div class=infobox><table>{rows}</table></div>{BOLD_LEAD}") == fields


STARS = "".join(f'<img src="../I/Star_{kind}.svg.png">' for kind in ("full", "half", "empty"))


@pytest.mark.parametrize(
    ("rows", "read"),
    [
        ("<tr><td>a<td><td>c", ["A: a | C: c"]),
        ("<tr><td>&nbsp;<td>b<td>c", ["B: b | C: c"]),
        ("<tr><td>a<td class=noprint>x<td>c", ["A: a | C: c"]),
        ('<tr><td>a<td style="display:none">x<td>b<td>c', ["A: a | B: b | C: c"]),
        ("<tr><td rowspan=2>a<td colspan=2>b<tr><td><td>c", ["A: a | B / C: b", "A: a | C: c"]),
        ('<tr><td rowspan="2;">a<td>b<tr><td>e', ["A: a | B: b", "A: a | B: e"]),
        ("<tr><td rowspan=0>a<td>b<tr><td>e", ["A: a | B: b", "A: a | B: e"]),
        ("<tr><td rowspan=2>a<td>b<tr><tr><td>d<td>e", ["A: a | B: b", "A: d | B: e"]),
        ("<tr><td rowspan=2>a<td>b<tr class=noprint><td>x<tr><td>d", ["A: a | B: b", "A: d"]),
        ("<tr><td rowspan=5>a<td>b<tbody><tr><td>d<td>e", ["A: a | B: b", "A: d | B: e"]),
        ("<tr><th colspan=2>Total length:<td>9:30", ["Total length: 9:30"]),
        (f'<tr><td>{STARS}<td><img alt="Yes" width=13>', ["A: 1.5/3 ★ | B: Yes"]),
    ],
)
def test_cells_stay_under_their_headers(rows, read):
    assert lines(f"<table><tr><th>A<th>B<th>C{rows}</table>") == read


def test_a_blank_keeps_its_place_where_there_are_no_headers():
    rows = "<tr><td><td>1901<td>1942<td>a<tr><td><td><td>1950<td>"
    assert lines(f"<table>{rows}</table>") == ["1901 | 1942 | a", "– | 1950"]


def test_bold_cells_are_headers_and_a_list_in_a_cell_undoes_no_table():
    head = "<tr><td rowspan=2><b>Disc</b><td colspan=2><b>Date</b><tr><td>US<td>UK"
    row = "<tr><td><ul><li>One<li>Two</ul><td><td>2005"
    assert lines(f"<table class=wikitable>{head}{row}</table>") == [
        "Disc: One, Two | Date UK: 2005"
    ]


def test_what_a_wiki_prints_for_something_missing_is_no_text():
    missing = "<p>Template:Infobox town</p><p>[[File:A.svg|350px]]</p><p>UTC {{{zone}}}</p>"
    assert lines(missing + "<p>Use <code>Template:Town</code>.</p>") == [
        "UTC",
        "Use Template:Town.",
    ]


def test_the_real_pages(shared_data):
    with closing(open_library(str(shared_data / "dumps/wikipedia_ady_2026-02.zim"))) as library:
        for title in ("Кфар Кама", "Инал", "Бозююк"):
            first = opening(library.page(title), "ady").sentences[0].text
            assert first.startswith(title) and len(first) > 20
        assert "(2018) ЗэкӀэ: 81,423\n" in library.page("Афщин").text
