import random
import re
import textwrap
from collections import Counter
from itertools import chain, zip_longest
from pathlib import Path

import pytest

from tests.index.documents.drawing import SCAN, column, drawn_pdf, table, text
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.documents.pdf import reader as pdf
from wikitrail.index.documents.pdf.glyphs import _in_vertical_lines, _is_vertical
from wikitrail.index.documents.pdf.passages import Grid, passages_of
from wikitrail.index.documents.pdf.spans import Glyph, spans_of
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish

REPORTED = Path(__file__).parents[2] / "reported"
FACTS = [
    "The Drossel Viaduct opened in 1908 after six years of work by the Northern Railway.",
    "The River Ulse is 87 km long from its spring at Perrow Head to the sea.",
    "Tarnwick received its market charter in 1254 from King Edmund.",
    "The Ulse Canal has 14 locks between Eskmouth and Lake Orla.",
]
PEOPLE = [
    ["Name", "Born", "Died", "Home"],
    ["Teodor Halm", "1942", "", "Perrow"],
    ["Odile Varn", "", "1910", "the old mill\nat Eskmouth"],
    ["Ina Roe", "1850", "1921", ""],
]
LIVES = [
    "Teodor Halm: born 1942, home Perrow.",
    "Odile Varn: died 1910, home the old mill at Eskmouth.",
    "Ina Roe: born 1850, died 1921.",
]


@pytest.fixture
def checklist_of(coast):
    return lambda data: finish(Checklist.of_document(parse_document(data, "a.pdf"), coast))


def test_a_mark_is_dropped_and_an_exponent_is_kept():
    readings = {
        "The fare rose to $45^2^ in 1998.": "The fare rose to $45 in 1998.",
        "The fare rose to $10^3^ in 1998.": "The fare rose to $10 in 1998.",
        "It opened in 1908.^12^ It shut in 1950^3,4^.": "It opened in 1908. It shut in 1950.",
        "It has 14^a^ locks^*^ and 3.5^7^ miles.": "It has 14 locks and 3.5 miles.",
        "It opened on May 5^4^ at noon.": "It opened on May 5 at noon.",
        "It cost $45² in all.": "It cost $45 in all.",
        "It holds 10^1^ boats.": "It holds 10 boats.",
        "It covers 12 km^2^ and holds 40m^3^.": "It covers 12 km² and holds 40m³.",
        "It is 12 km^14^ long.": "It is 12 km long.",
        "It has 10^6^ cells, or 3 × 10^1^ at 5 s^-1^.": "It has 10⁶ cells, or 3 × 10¹ at 5 s⁻¹.",
        "There are 2^64^ keys, and E = mc^2^.": "There are 2⁶⁴ keys, and E = mc².",
        "On the 21^st^ it was dated by ^14^C.": "On the 21st it was dated by ¹⁴C.",
        "^1^ In 1997 the fare was set.": "In 1997 the fare was set.",
    }
    page = [text(50, 50 + 30 * place, line) for place, line in enumerate(readings)]
    assert parse_document(drawn_pdf(page), "a").source.splitlines() == list(readings.values())


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("is_drawn_across", [False, True])
def test_columns_are_read_in_turn_below_their_title(claims_of, count, is_drawn_across):
    width = 78 // count
    justified_to = None if is_drawn_across else width
    lines = textwrap.wrap(" ".join(FACTS * 2), width)
    each = -(-len(lines) // count)
    columns = [
        column(40 + (6 * width + 12) * n, 90, lines[each * n :][:each], 10, justified_to)
        for n in range(count)
    ]
    if is_drawn_across:
        columns = zip_longest(*columns, fillvalue="")
    first, last = "Perrow was the chief port of the whole valley until 1900.", FACTS[1]
    page = [text(100, 40, "A History of the Ulse Valley", 20), text(40, 70, first)]
    page += [*chain(*columns), text(40, 110 + 12 * each, last)]
    assert claims_of(drawn_pdf(page)) == [first, *FACTS * 2, last]


def test_a_sentence_goes_on_past_notes_running_heads_and_page_numbers(checklist_of):
    bodies = [
        [FACTS[2], "The Ulse Canal has 14^1^ locks between Eskmouth and the port of Perrow"],
        ["Head. Lake Orla had 2 ferries in 1950."],
        ["Lake Orla had 3 ferries in 1950."],
    ]
    pages = [
        [
            text(50, 30, f"Chapter {name}"),
            text(500, 30, str(number + 6)),
            *column(50, 80, body),
            *column(50, 790, ["The Society printed this in 2021.", f"Page {number} of 3"]),
        ]
        for number, (name, body) in enumerate(zip("ABC", bodies, strict=True), 1)
    ]
    pages[0] += [text(50, 750, "1", 8), text(65, 750, "The last lock was built in 1820.", 8)]
    pages[1].append(text(150, 600, "DRAFT", 60, matrix="0.7 0.7 -0.7 0.7"))
    pages[1].append(text(700, 300, "This lies off the page."))
    assert [(item.text, item.place.page) for item in checklist_of(drawn_pdf(*pages)).items] == [
        ("The last lock was built in 1820.", 1),
        (FACTS[2], 1),
        ("The Ulse Canal has 14 locks between Eskmouth and the port of Perrow Head.", 1),
        ("Lake Orla had 2 ferries in 1950.", 2),
        ("Lake Orla had 3 ferries in 1950.", 3),
    ]


def test_a_space_that_is_only_a_gap_follows_an_exponent(claims_of):
    page = [text(50, 50, "Lake Orla covers 12 km^2^"), text(188.6, 50, "in all.")]
    assert claims_of(drawn_pdf(page)) == ["Lake Orla covers 12 km² in all."]


def test_a_sentence_of_the_text_is_no_running_head_however_often_it_comes(claims_of):
    pages = [[text(50, 90, FACTS[2]), text(50, 200, fact)] for fact in (FACTS[1], FACTS[3])]
    assert claims_of(drawn_pdf(*pages)) == [FACTS[2], FACTS[1], FACTS[2], FACTS[3]]


def test_footnotes_that_count_with_the_pages_are_no_running_foot(claims_of):
    pages = [
        [text(50, 90, f"{FACTS[n + 1]}^{n}^"), text(50, 790, str(n), 8), text(65, 790, note, 8)]
        for n, note in enumerate(FACTS[:2], 1)
    ]
    assert claims_of(drawn_pdf(*pages)) == [FACTS[2], FACTS[0], FACTS[3], FACTS[1]]


def test_a_manuscript_s_line_numbers_are_no_part_of_it(claims_of):
    lines = textwrap.wrap(" ".join(FACTS), 60)
    page = column(20, 80, [str(n) for n in range(8, 8 + len(lines))]) + column(60, 80, lines)
    assert claims_of(drawn_pdf(page)) == FACTS


def test_a_page_on_its_side_is_read(claims_of):
    lines = enumerate(textwrap.wrap(" ".join(FACTS), 60))
    page = [text(80 + 12 * place, 800, line, matrix="0 1 -1 0") for place, line in lines]
    assert claims_of(drawn_pdf(page)) == FACTS


@pytest.mark.parametrize("on_first_page", [1, 2, 3, 4])
def test_a_blank_cell_shifts_nothing_wherever_the_page_ends(claims_of, on_first_page):
    first = [text(50, 680, FACTS[2]), *table(700, PEOPLE[:on_first_page])]
    second = [*table(60, PEOPLE[on_first_page:]), text(50, 150, FACTS[3])]
    assert claims_of(drawn_pdf(first, second)) == [FACTS[2], *LIVES, FACTS[3]]


def test_a_centred_name_belongs_to_cells_at_the_left_of_its_column(claims_of):
    names = [text(130 + 180 * n, 60, name) for n, name in enumerate(["Name", "Born", "Died"])]
    page = [*names, *table(78, [["Ina Roe", "", "1921"]], width=180)]
    assert claims_of(drawn_pdf(page)) == ["Ina Roe: died 1921."]


def test_short_columns_are_no_table_and_a_title_may_end_in_their_gutter(claims_of):
    rows = [["Marie Curie was", "The River Ulse"], ["born in Warsaw", "is 87 km"]]
    page = [text(127, 36, "Ulster", 13.8), *table(60, [*rows, ["in 1867.", "long."]])]
    due = ["Marie Curie was born in Warsaw in 1867.", "The River Ulse is 87 km long."]
    assert claims_of(drawn_pdf(page)) == due


def test_each_table_has_its_own_header_or_none(claims_of):
    swapped = [["Name", "Died", "Born"], ["Ina Roe", "1921", "1850"], ["", "", "1851"]]
    page = [*table(60, PEOPLE), text(50, 146, "Others"), *table(164, swapped)]
    page += [text(50, 300, FACTS[2]), *table(330, [["Capital", "Perrow"], ["Currency", "Mark"]])]
    others = ["Ina Roe: died 1921, born 1850.", "Ina Roe: born 1851.", FACTS[2]]
    assert claims_of(drawn_pdf(page)) == [*LIVES, *others, "Capital: Perrow.", "Currency: Mark."]


@pytest.mark.parametrize("cipher", ["rc4-40", "rc4-128", "aes-128", "aes-256"])
def test_a_lock_against_editing_does_not_stop_reading(claims_of, cipher):
    assert claims_of((REPORTED / f"pdf-locked-{cipher}.pdf").read_bytes()) == [FACTS[2]]


def test_a_file_that_needs_a_password_says_so(claims_of):
    with pytest.raises(WikitrailError, match="needs a password"):
        claims_of((REPORTED / "pdf-password.pdf").read_bytes())


def test_scanned_pages_are_named(checklist_of):
    claim, *unread = checklist_of((REPORTED / "pdf-partly-scanned.pdf").read_bytes()).items
    assert claim.text == "Marie Curie was born in Warsaw."
    assert [(i.skipped, i.place.page) for i in unread] == [("unread page", n) for n in (2, 3, 4)]


def test_a_stamp_does_not_hide_a_scan_and_neither_a_blank_nor_ocr_is_one(checklist_of):
    stamped = [SCAN, text(400, 820, "Scanned with ScanBox")]
    recognized = [SCAN, "3 Tr", *column(50, 80, textwrap.wrap(" ".join(FACTS), 60))]
    checklist = checklist_of(drawn_pdf(stamped, [], recognized, *[[SCAN]] * 6))
    assert checklist.unread_pages() == "1, 4–9"
    assert [item.text for item in checklist.items if not item.skipped] == FACTS


def test_the_reader_s_crash_is_survived(monkeypatch):
    class Crashing(pdf.Child):
        def stream(self, *_):
            return super().stream("os:_exit", 1)

    monkeypatch.setattr(pdf, "Child", Crashing)
    with pytest.raises(WikitrailError, match="damaged"):
        parse_document(drawn_pdf([text(50, 50, FACTS[2])]), "a.pdf")


def test_glyphs_are_spelt_as_they_look():
    drawn = {"\uf0a7 \ufb01rst at \uf02d27\uf0b0": "• first at −27°", "Pr´evert": "Prévert"}
    spelt = [spans_of([Glyph(shown, 0, 50, 0, 10, 0)])[0].text for shown in drawn]
    assert spelt == list(drawn.values())


def test_vertical_japanese_keeps_its_figures_whichever_way_they_lie():
    def upright(letters, x, y):
        return [(0, Glyph(c, x, x + 10, y + 10 * n, 10, 0)) for n, c in enumerate(letters)]

    sideways = [(3, Glyph(c, 54 + 5 * n, 59 + 5 * n, -102, 10, 0)) for n, c in enumerate("3776")]
    abreast = [(0, Glyph(c, 80 + 5 * n, 85 + 5 * n, 30, 10, 0)) for n, c in enumerate("12")]
    glyphs = [*upright("富士山は高", 100, 10), *sideways, *upright("メートル。", 100, 84)]
    glyphs += [*upright("山は", 80, 10), *abreast, *upright("ある。", 80, 40)]
    assert _is_vertical(glyphs)
    spans = spans_of(glyph for _, glyph in _in_vertical_lines(glyphs))
    assert [span.text for span in spans] == ["富士山は高3776メートル。", "山は12ある。"]


def test_no_layout_loses_or_doubles_a_word():
    chance = random.Random(3)
    for _ in range(300):
        pages, words = [], []
        for _ in range(chance.randint(1, 3)):
            places = [(x, y) for y in range(0, 150, 12) for x in range(0, 400, 80)]
            places = sorted(chance.sample(places, chance.randint(1, 30)), key=lambda p: p[::-1])
            places = chance.choice([places, sorted(places), chance.sample(places, len(places))])
            glyphs = []
            for x, y in places:
                words.append(f"{chance.choice('Ww')}{len(words)}")
                shown = words[-1] + chance.choice(["", " is", " is so. It is", " was."])
                right = x + chance.choice([20, 40, 72, 75])
                glyphs.append(Glyph(shown, x, right, y, chance.choice([10, 10, 10, 8]), 0, True))
            pages.append([spans_of(glyphs)])
        lines = [
            line.text
            for each in passages_of(pages)
            for line in (chain(*chain(*each.rows)) if isinstance(each, Grid) else each.lines)
        ]
        assert Counter(re.findall(r"[Ww]\d+", " ".join(lines))) == Counter(words)


def test_an_exponent_that_is_drawn_last_keeps_its_place(claims_of):
    line = (
        text(50, 100, "Holm covers 45 km"),
        text(156, 100, ". Tarn holds 9 m"),
        text(256, 100, "."),
    )
    page = [*line, text(50, 112, "Orla is old."), text(152, 96.5, "2", 6), text(252, 96.5, "3", 6)]
    assert claims_of(drawn_pdf(page)) == ["Holm covers 45 km².", "Tarn holds 9 m³.", "Orla is old."]


def test_white_text_is_read_only_on_something_darker(claims_of):
    page = [text(50, 100, "Holm is old."), "0.3 g 40 630 300 30 re f 1 g"]
    page += [text(50, 112, "Tarn is secret."), text(50, 200, "Orla is wide.")]
    assert claims_of(drawn_pdf(page)) == ["Holm is old.", "Orla is wide."]


def test_a_first_row_of_names_is_no_header(claims_of):
    rows = [["Peru", "Lima", "Andes"], ["Chad", "Fada", "Sahel"], ["Mali", "Gao", "Sahel"]]
    assert claims_of(drawn_pdf(table(100, rows)))[:2] == [
        "Peru: Lima, Andes.",
        "Chad: Fada, Sahel.",
    ]
