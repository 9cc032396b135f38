import io
import random
import tracemalloc
import zipfile

import pytest

from tests.index.documents.files import word_file
from tests.index.documents.word_xml import (
    field,
    math,
    p,
    packed,
    parts_of,
    r,
    row,
    table,
    word_xml_file,
)
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.system.errors import WikitrailError

STYLES = """
<style w:styleId="Secret"><name w:val="Secret"/><rPr><vanish/></rPr></style>
<style w:styleId="Aside"><basedOn w:val="Secret"/></style>
<style w:styleId="Cut"><rPr><strike/></rPr></style>
<style w:styleId="Up"><rPr><vertAlign w:val="superscript"/></rPr></style>
<style w:styleId="Loop"><basedOn w:val="Loop"/></style>
"""
UP, SYMBOL = '<vertAlign w:val="superscript"/>', '<rFonts w:ascii="Symbol"/>'
DOWN, TOP, ACROSS = "<vMerge/>", '<vMerge w:val="restart"/>', '<gridSpan w:val="2"/>'


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        (r("9", "<dstrike/>") + r("8", "<vanish/>") + r("7", '<strike w:val="0"/>'), "7"),
        (r("9", '<rStyle w:val="Aside"/>') + r("8", '<rStyle w:val="Cut"/>') + r("7"), "7"),
        (r("7", '<rStyle w:val="Secret"/><vanish w:val="false"/>'), "7"),
        (r("7", '<rStyle w:val="Loop"/>'), "7"),
        (f"<del>{r('9')}</del><ins>{r('7')}</ins><moveFrom>{r('8')}</moveFrom>", "7"),
        (r("-", SYMBOL) + r("7 ") + r("\uf06d", SYMBOL) + r("m"), "−7 μm"),
        ('<r><sym w:font="Symbol" w:char="F0B3"/><t>7</t></r>', "≥7"),
        (r("10") + r("-3", UP), "10⁻³"),
        (r("10") + r("6", '<rStyle w:val="Up"/>'), "10⁶"),
        (r("10") + r("2", '<position w:val="8"/><sz w:val="19"/>'), "10²"),
        (r("19") + r("th", UP), "19th"),
        (r("$45") + r("2,3", UP), "$45"),
        (r("1955") + r("12", UP), "1955"),
        (field("DOCPROPERTY Height", "7"), "7"),
        (field(field("REF a", "9"), "7"), "7"),
        (field('XE "Towers"') + field('SYMBOL 45 \\f "Symbol"') + r("7"), "−7"),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(なな),七)"), "七"),
        (f"<r><ruby><rt>{r('なな')}</rt><rubyBase>{r('七')}</rubyBase></ruby></r>", "七"),
        (f"<sdt><sdtPr/><sdtContent>{r('7')}</sdtContent></sdt>", "7"),
        (f"<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>{r('Click')}</sdtContent></sdt>", ""),
        (math("[E=m]<sSup><e>[c]</e><sup>[2]</sup></sSup>"), "E=mc²"),
        (math("[1]<f><num>[1]</num><den>[2]</den></f>"), "1 1/2"),
        (math("<f><num>[1+]<rad><deg/><e>[5]</e></rad></num><den>[2]</den></f>"), "(1+√5)/2"),
        ("<r><br/></r>" + r("seven"), "seven"),
    ],
    ids=lambda value: value[-12:],
)
def test_text_is_read_as_word_shows_it(claims_of, xml, shown):
    file = word_xml_file(p("The sum was ", xml, " in all."), styles=STYLES)
    assert claims_of(file) == [" ".join(f"The sum was {shown} in all.".split())]


def test_a_paragraph_is_hidden_by_its_style_and_joined_by_a_deleted_mark(claims_of):
    body = p("Holm is a tree.", settings='<pStyle w:val="Aside"/>')
    body += p("Holm is a ", settings="<rPr><del/></rPr>") + p("Rock.")
    assert claims_of(word_xml_file(body, styles=STYLES)) == ["Holm is a Rock."]


def test_indented_xml_is_read_the_same(claims_of):
    body = p("Holm is ", r("not ", "<b/><vanish/>"), "a rock.") + table(("", "Born"), ("Bo", "1"))
    parts = parts_of(word_xml_file(body, styles=STYLES))
    indented = {name: xml.replace(b"><", b">\n  <") for name, xml in parts.items()}
    assert claims_of(packed(indented)) == ["Holm is a rock.", "Bo: born 1."]


def test_a_year_that_word_took_for_a_list_number_is_kept(claims_of):
    numbering = """<abstractNum w:abstractNumId="0"><lvl w:ilvl="0"><start w:val="1950"/></lvl>
    </abstractNum><num w:numId="4"><abstractNumId w:val="0"/></num>"""
    item = p("Bo Lund left.", settings='<numPr><numId w:val="4"/></numPr>')
    file = word_xml_file(item * 2, numbering=numbering)
    assert claims_of(file) == ["1950. Bo Lund left.", "1951. Bo Lund left."]


@pytest.mark.parametrize("is_strict", [False, True])
def test_notes_and_text_boxes_follow_their_paragraph(claims_of, is_strict):
    name = "x:txbxContent" if is_strict else "txbxContent"
    box = f"<{name}>{p('Holm is a rock.')}</{name}>"
    box = f"<r><x:AlternateContent><x:Choice>{box}</x:Choice><x:Fallback>{box}</x:Fallback>"
    body = p("Tarn Light is ", f"{box}</x:AlternateContent></r>", "a tower.")
    body += p("Odile Varn left in 1890.", '<r><footnoteReference w:id="2"/></r>')
    body += p("She died in 1910.", '<r><endnoteReference w:id="2"/></r>')
    body += p('<del><r><footnoteReference w:id="3"/></r></del>')
    footnotes = f'<footnote w:id="2">{p("Ann Roe was a singer.")}</footnote>'
    footnotes += f'<footnote w:id="3">{p("Holm is a tree.")}</footnote>'
    endnotes = f'<endnote w:id="2">{p("She was born in 1850.")}</endnote>'
    file = word_xml_file(body, is_strict=is_strict, footnotes=footnotes, endnotes=endnotes)
    assert claims_of(file) == [
        "Tarn Light is a tower.",
        "Holm is a rock.",
        "Odile Varn left in 1890.",
        "Ann Roe was a singer.",
        "Odile Varn died in 1910.",
        "Odile Varn was born in 1850.",
    ]


@pytest.mark.parametrize(
    ("rows", "due"),
    [
        (
            [("Name", "Died", "Born"), ("Bo", "—", "1942"), ("Al", "", ""), ("", "1", "2")],
            ["Bo: born 1942."],
        ),
        ([("", "Born"), ("Bo", "1942")], ["Bo: born 1942."]),
        ([("No.", "Name", "GDP"), ("1.", "Holm", "7")], ["Holm: GDP 7."]),
        ([("Town", "2010", "2020"), ("Holm", "70", "90")], ["Holm: 2010 70, 2020 90."]),
        ([("Bo", "1942"), ("Al", "1950")], ["Bo: 1942.", "Al: 1950."]),
        ([("Name", "Born"), ("Bo Inc.", p("1942") + p("Ulm"))], ["Bo Inc.: born 1942, Ulm."]),
        (
            [[("People", ACROSS)], ("Name", "Born"), [("Men", ACROSS)], ("Bo", "1942")],
            ["Bo: born 1942."],
        ),
        (
            [("Name", "Born", "Died", "Age"), ("Bo", ("Ulm", ACROSS), "9")],
            ["Bo: born Ulm, died Ulm, age 9."],
        ),
        (
            [("Name", "Born", "Town"), ("Bo", ("1942", TOP), "Ulm"), ("Al", ("9", DOWN), "Rye")],
            ["Bo: born 1942, town Ulm.", "Al: born 1942, town Rye."],
        ),
        (
            [(("Town", TOP), ("People", ACROSS)), (("", DOWN), "1990", "2020"), ("Holm", "7", "9")],
            ["Holm: people 1990 7, people 2020 9."],
        ),
        ([(("Name", ACROSS), "Born"), ("Bo", "Lund", "1942")], ["Bo Lund: born 1942."]),
        (
            [("Isle", "Light", "Lit"), row("Mole", "1902", settings='<gridBefore w:val="1"/>')],
            ["Mole: lit 1902."],
        ),
        (
            [
                row("Name", "Top 10", settings="<tblHeader/>"),
                row("Al", "1", settings="<del/>"),
                f"<sdt><sdtContent>{row('Bo', '2')}</sdtContent></sdt>",
            ],
            ["Bo: top 10 2."],
        ),
        (
            [("Isle", "Note"), ("Holm", p("wet") + table(("Light", "Lit"), ("Mole", "1902")))],
            ["Holm: note wet.", "Mole: lit 1902."],
        ),
        ([("Peru", "Lima"), ("Chad", "Fada")], ["Peru: Lima.", "Chad: Fada."]),
        ([("Country", "Seat"), ("Chad", "Fada")], ["Chad: seat Fada."]),
        ([("Name", "Ada Holm"), ("Born", "1901")], ["Name: Ada Holm.", "Born: 1901."]),
        ([("Al", "", "Oslo"), ("Bo", "1901", "Ulm")], ["Al: Oslo.", "Bo: 1901, Ulm."]),
        ([("Holm is a rock.", "Ulm is a city.")], ["Holm is a rock.", "Ulm is a city."]),
        ([("山", "標高", "県"), ("白瀬山", "", "青野県")], ["白瀬山: 県 青野県。"]),
    ],
    ids=lambda value: value[-1][:20] if isinstance(value[-1], str) else "",
)
def test_a_value_keeps_its_row_and_its_column(claims_of, rows, due):
    assert claims_of(word_xml_file(table(*rows))) == due


@pytest.mark.parametrize("kind", [b"ms-word.document.macroEnabled", b"ms-word.template"])
def test_macros_and_templates_are_no_damage(claims_of, kind):
    plain = zipfile.ZipFile(io.BytesIO(word_file("Notes", "Holm is a rock.")))
    usual = b"openxmlformats-officedocument.wordprocessingml.document.main"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in plain.namelist():
            archive.writestr(name, plain.read(name).replace(usual, kind + b".main"))
    assert claims_of(data.getvalue()) == ["Holm is a rock."]


@pytest.mark.parametrize("is_one_run", [False, True])
@pytest.mark.parametrize("tag", ["t>", "w:t>"])
def test_too_much_text_is_refused_before_the_rest_is_read(is_one_run, tag):
    text = "Holm is a rock. " * 60
    body = p(text * 20_000) if is_one_run else p(text) * 20_000
    file = word_xml_file(body.replace("t>", tag) + "<never-closed>")
    tracemalloc.start()
    try:
        with pytest.raises(WikitrailError, match="over 1,000,000 characters"):
            parse_document(file, "long.docx")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_damaged_file_is_read_or_refused():
    chance = random.Random(5)
    whole = word_xml_file(p("Holm is a rock.") + table(("A", "B"), ("C", "1")), styles=STYLES)
    for _ in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert parse_document(bytes(data), "a.docx").source.startswith("Holm is a rock.")
        except WikitrailError as error:
            assert "a.docx" in str(error)
