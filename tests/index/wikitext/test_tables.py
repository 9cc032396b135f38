import pytest

from tests.index.wikitext.extracting import blocks_of, text_of
from wikitrail.index.text.page import Block, Link


def test_a_row_keeps_its_cells_and_links():
    caption, row = blocks_of(
        "{|\n|+ Lights\n! Name !! Lit\n|-\n| [[Gull Point|Gull]] || a: 1871\n|}"
    )
    assert caption == Block("caption", "Lights")
    assert row == Block(
        "row",
        "Name: Gull | Lit: a: 1871",
        links=(Link(6, 10, "Gull Point"),),
        cells=(("Name", "Gull"), ("Lit", "a: 1871")),
    )


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        (
            "! rowspan=2 | Stop !! colspan=2 | Riders\n|-\n! Weekday !! Sunday\n"
            "|-\n| Quay || 8 || 5",
            ["Stop: Quay | Riders Weekday: 8 | Riders Sunday: 5"],
        ),
        (
            "!A!!B!!C\n|-\n|rowspan=2|1||2||ROWSPAN='3'|3\n|-\n|4\n|-\n|5||6\n|-\n|7||8||9",
            [
                "A: 1 | B: 2 | C: 3",
                "A: 1 | B: 4 | C: 3",
                "A: 5 | B: 6 | C: 3",
                "A: 7 | B: 8 | C: 9",
            ],
        ),
        ("!A!!B!!C\n|-\n|1||colspan=2|shut\n|-\n|2|| ||3", ["A: 1 | B / C: shut", "A: 2 | C: 3"]),
        ("!A!!B\n|-\n!colspan=2|North\n|-\n!x\n|1", ["North", "A: x | B: 1"]),
        (
            "!A!!B\n|-\n|x||1\n|-\n!Sum!!1,200\n|-\n|y||2",
            ["A: x | B: 1", "A: Sum | B: 1,200", "A: y | B: 2"],
        ),
        ("!A!!B\n|-\n|x||1\n|-\n!A!!1990\n|-\n|y||2", ["A: x | B: 1", "A: y | 1990: 2"]),
        (
            "|Year||Mills\n|-\n|1901||4\n|-\n|1911||6",
            ["Year: 1901 | Mills: 4", "Year: 1911 | Mills: 6"],
        ),
        (
            "|Mayor||Imra\n|-\n|Party||None\n|-\n|Mills||6",
            ["Mayor | Imra", "Party | None", "Mills | 6"],
        ),
        ("!A!!B\n|-\n|align=left|x | y||z", ["A: x | y | B: z"]),
        ("|+ align=top | Mills | old\n|-\n!A!!B\n|-\n|x||y", ["Mills | old", "A: x | B: y"]),
        ("!A!!B!!C\n|-\n|align=left| colspan=2 |x||y", ["A / B: x | C: y"]),
        ("!A!!B\n|-\n|{{party shading/Green}}|x||y", ["A: x | B: y"]),
        ("|-\n|'''Gas'''\n|'''[[Formula|Form]]''' (2)\n|-\n|x\n|y", ["Gas: x | Form (2): y"]),
        (
            "!colspan=2|Mills\n|-\n|'''Town'''||'''1901'''\n|-\n|x||4",
            ["Mills", "Town: x | 1901: 4"],
        ),
        ("|'''Imra'''||'''1,204'''\n|-\n|Voss||980", ["Imra | 1,204", "Voss | 980"]),
        ("|'''a'''||'''b'''\n|-\n|'''c'''||'''d'''", ["a | b", "c | d"]),
        (
            "|Gas||Boils at 1 bar\n|-\n|x||−162\n|-\n|y||36",
            ["Gas: x | Boils at 1 bar: −162", "Gas: y | Boils at 1 bar: 36"],
        ),
        (
            "|Name||Heron\n|-\n|Length||61 m\n|-\n|Crew||9",
            ["Name | Heron", "Length | 61 m", "Crew | 9"],
        ),
        (
            "!rowspan=2|Stop!!colspan=2|Riders\n|-\n|Weekday||Sunday\n|-\n|Quay||8||5",
            ["Stop: Quay | Riders Weekday: 8 | Riders Sunday: 5"],
        ),
        (
            "!A!!colspan=2|B!!colspan=2|C\n|-\n|x\n|{{bartable|63|%|2}}\n|{{bartable|66|%|2}}",
            ["A: x | B: 63% | C: 66%"],
        ),
        ("!A!!B\n|-\n!x!!y", ["A: x | B: y"]),
        ("!Height\n|29 m\n|-\n!Lit:\n|1871", ["Height: 29 m", "Lit: 1871"]),
        ("!A!!B\n|-\n|x\n|\n* one\n* two", ["A: x | B: one, two"]),
        ('!A!!B\n|-\n|bgcolor=white colspan="1" {{n/a}}||{{yes}}', ["A: N/A | B: Yes"]),
        ("!A!!B\n|-\n|x||{{#expr: 4/2}} km", ["A: x"]),
        ("![[Wham!!]]!!B\n|-\n|[[a|b|c]]||2", ["Wham!!: b|c | B: 2"]),
        ("|\n* one\n* two\n|\n* three", ["one", "two", "three"]),
        ("!A!!B\n|-\n|x||\n{|\n!C!!D\n|-\n|1||2\n|}", ["C: 1 | D: 2", "A: x"]),
    ],
)
def test_rows(body, rows):
    assert text_of("{| class=wikitable\n" + body + "\n|}").split("\n") == rows


def test_html_tables_read_the_same():
    html = '<table><tr><th>A<th>B</tr><tr><td rowspan="2">x</td><td>1</td></tr><tr><td>2</table>'
    assert text_of(html) == "A: x | B: 1\nA: x | B: 2"


@pytest.mark.parametrize(
    "table",
    ["{|\n| x || y", "{{table top}}\n| x || y", "{{table top}}\n| x || y\n|\n{|\n|}"],
)
def test_a_table_left_open_does_not_take_the_page(table):
    blocks = blocks_of(table + "\nThe lead.\n== Fate ==\nSunk.")
    assert [block[:2] for block in blocks] == [
        ("row", "x | y"),
        ("paragraph", "The lead."),
        ("heading", "Fate"),
        ("paragraph", "Sunk."),
    ]


def test_a_long_cell_is_in_every_row_that_it_spans():
    note = "It was rebuilt. " * 30
    rows = "".join(f"|-\n| Light {n}\n" for n in range(1, 20))
    blocks = blocks_of(f"{{|\n! Name !! Note\n|-\n| Light 0 || rowspan=20 | {note}\n{rows}|}}")
    assert [block.cells[1:] for block in blocks] == [(("Note", note.strip()),)] * 20
