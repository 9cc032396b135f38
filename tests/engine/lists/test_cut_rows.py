"""Lists as people type them, and workbooks as they format them."""

import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.worksheet._reader import WorkSheetParser

from wikitrail.engine.lists.item import Hints, Item
from wikitrail.engine.lists.items import parse_items, read_items
from wikitrail.index.documents import files

REPORTED = Path(__file__).parents[2] / "reported"


def read(content, **hints):
    data = content.encode() if isinstance(content, str) else content
    return parse_items(data, "list", ["claim"], Hints(**hints))


def test_a_comma_in_a_number_never_cuts_a_claim_short():
    cut, whole = read_items(REPORTED / "list-comma-in-number.csv", "claim")
    assert (cut.id, cut.text) == ("1", "")
    assert "line 2" in cut.error
    assert whole == Item("2", "Warsaw is in Poland.")


@pytest.mark.parametrize(
    "row",
    [
        "1,The population is 3,776",
        "1,The fare is $1,250.",
        "1,It has 1,234,567 people.",
        "1,The lake is 3,5 km long.",
        "1,富士山は3,776メートルである。",
        "1,Paris is in France, not in Spain.",
        "1,He was born on May 5, 1950.",
        "1,It is in Washington, D.C.",
        "1,It lies in the U.S., near Boston.",
        '1,Paris is in France, not in Spain.,"a, b"',
    ],
)
def test_a_cut_that_fills_an_empty_column_is_told(row):
    cut, whole = read(f"id,claim,note,source\n\n{row}\n2,Warsaw is in Poland.,ok,atlas\n")
    assert (cut.text, "line 3" in cut.error, whole.error) == ("", True, None)


def test_a_cut_is_told_with_semicolons_and_with_no_header():
    assert read("id;claim;note\n1;Ulm is old; it is big.\n")[0].error
    assert read("1,Fuji is 3,776 m high.\n2,Ulm is old.,ok\n3,So it is.,ok\n", column="2")[0].error


@pytest.mark.parametrize(
    ("content", "claim"),
    [
        ("id,claim\n1,Fuji is 3,776 metres high.", "Fuji is 3,776 metres high."),
        ("id,claim,note\n1,It has 1,234,567 people.,ok", "It has 1,234,567 people."),
        ("id,claim,note\n1,It has 1,234 people.,", "It has 1,234 people."),
        ('id,claim,note\n1,"He flew on Apollo 11",200 words', "He flew on Apollo 11"),
        ("id,claim,page\n1,He flew on Apollo 11,204\n2,So it is,7", "He flew on Apollo 11"),
        ("id,claim,date\n1,He flew on Apollo 11,12/05/2020", "He flew on Apollo 11"),
        ("id,claim,note\n1,It opened in 1908,200 words", "It opened in 1908"),
        ("id,claim,note\n1,100 people died,ok", "100 people died"),
        ("id, claim, note\n1, Ulm is old, see the atlas", "Ulm is old"),
        ("id,claim,note\n1,Ulm is old., ok", "Ulm is old."),
        ("id,claim\n1,\x1b[32mUlm is old.\x1b[0m", "Ulm is old."),
        ('{"id": "1", "claim": "Ulm is old.", }', "Ulm is old."),
    ],
)
def test_what_can_be_read_in_one_way_only_is_read(content, claim):
    assert read(content)[0] == Item("1", claim)


def test_a_long_quoted_cell_stays_one_cell():
    first, second = read_items(REPORTED / "list-long-cell.csv", "claim")
    assert [first.text, second.text] == ["Marie Curie was born in Warsaw.", "Warsaw is in Poland."]
    assert len(first.fields["note"].splitlines()) == 25


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "note", ['a, b; ""c""\n\n' * 3000, "long " * 40_000], ids=["lines", "line"]
)
def test_a_quoted_cell_has_no_limit_of_its_own(separator, note):
    rows = ["id,note,claim", '1,"{}",Ulm is old.', "2,,So it is."]
    items = read("\n".join(rows).replace(",", separator).format(note))
    assert items == [Item("1", "Ulm is old."), Item("2", "So it is.")]


def test_stray_quotation_marks_swallow_no_rows():
    rows = ['"Heroes is a song.', *["Ulm is old."] * 30, 'The disc is 12"']
    content = "id,claim\n" + "".join(f"{n},{row}\n" for n, row in enumerate(rows, 1))
    assert [item.text for item in read(content)] == rows
    assert len(read("claim,note\n" + 'x","y\n' * 20_000)) == 20_000


@pytest.mark.parametrize(
    "empty",
    [
        '<row r="{0}" s="0" customFormat="1"/>',
        '<row r="{0}"><c r="A{0}" s="0"/><c s="0" r="XFD{0}" t="n"></c></row>',
        '<row r="{0}"><c r="A{0}" t="str"><f>IF(B{0},"a","")</f><v></v></c></row>',
    ],
)
def test_a_workbook_s_empty_cells_are_never_parsed(empty, monkeypatch):
    book = openpyxl.Workbook()
    for row in (["id", None, "claim"], [1, None, "Ulm is old."]):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    rows = "".join(map(empty.format, range(3, 30_000)))
    rows += '<row r="30000"><c r="C30000" t="inlineStr"><is><t>So it is.</t></is></c></row>'
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(padded := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(b"(?=</sheetData>)", rows.encode(), source.read(name)))
    parsed, parse = [], WorkSheetParser.parse_row
    monkeypatch.setattr(WorkSheetParser, "parse_row", lambda *a: parsed.append(1) or parse(*a))
    assert read(padded.getvalue()) == [Item("1", "Ulm is old."), Item(None, "So it is.")]
    assert len(parsed) < 10
    monkeypatch.setattr(files, "LARGEST_UNPACKED_BYTES", len(rows) // 2)
    assert len(read(padded.getvalue())) == 2
