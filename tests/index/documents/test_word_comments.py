import io
import random
import re
from html import escape
from pathlib import Path

import docx
import pytest
from lxml import etree

from tests.index.documents.files import word_file
from tests.index.documents.word_xml import (
    body_of,
    commented_words,
    field,
    id_of,
    math,
    p,
    packed,
    parts_of,
    r,
    row,
    table,
    tag,
    word_xml_file,
)
from wikitrail.index.documents.files import UnreadableError
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.documents.word import comments
from wikitrail.index.documents.word.comments import (
    Comment,
    Phrase,
    is_untouched_copy,
    with_comments,
    word_ending,
)

REPORTED = sorted((Path(__file__).parents[2] / "reported").glob("*.docx"))
NOTE = '<r><footnoteReference w:id="2"/></r>'
BOX = f"<txbxContent>{p('Holm is a rock.')}</txbxContent>"
MARKS = re.compile(rb'<w:commentRange\w+ w:id="\d+"/>|<w:r><w:commentReference w:id="\d+"/></w:r>')


def control(content, settings=""):
    return f"<sdt><sdtPr>{settings}</sdtPr><sdtContent>{content}</sdtContent></sdt>"


def source_of(data):
    return parse_document(data, "draft.docx").source


def commented(data, *spans):
    """A span is some words of the text, or their start and end."""
    source = source_of(data)
    places = ((at := source.index(s), at + len(s)) if isinstance(s, str) else s for s in spans)
    notes = [Comment(*place, [[Phrase("No.")]], [Phrase("Quoted.")]) for place in places]
    copy = with_comments(data, source, notes)
    assert source_of(copy) == source
    assert content_of(copy) == content_of(data)
    return copy


def content_of(data):
    """Each character and each other thing, with its run's format and all that it lies in."""
    content = []
    for element in body_of(data).iter(etree.Element):
        name, around = tag(element), [*element.iterancestors()]
        path = [(tag(each), dict(each.attrib)) for each in around]
        if name.startswith("comment") or {"r", "rPr"} & {name} or "rPr" in map(tag, around):
            continue
        looks = around[0].iterfind("{*}rPr//*") if around else ()
        look = [(tag(e), [v for k, v in e.items() if not k.endswith("}id")]) for e in looks]
        things = (element.text or "") if name == "t" else [(name, dict(element.attrib))]
        content += [(thing, look, path) for thing in things]
    return content


def said(data):
    return [comment.text for comment in docx.Document(io.BytesIO(data)).comments]


@pytest.mark.parametrize(
    ("body", "words", "anchored"),
    [
        (p("One. Holm is a rock. Two."), "Holm is a rock.", None),
        (p("One. Ho", r("lm is", "<b/>"), r(" a rock. Two.", "<i/>")), "Holm is a rock.", None),
        (p("A &amp; B. C &lt; &#68;. E."), "C < D.", None),
        (p(r("<![CDATA[A & B. C < D.]]> E<!-- F -->. G.")), "C < D. E.", None),
        (p("𠮷田は医者だ。白瀬山は高い。以上。"), "白瀬山は高い。", None),
        (p("It is Jose\u0301 and Bo."), "It is José", "It is Jose\u0301"),
        (p(f"<hyperlink>{r('One. Holm is')}</hyperlink>", " a rock."), "Holm is a rock.", None),
        (p(f"<ins>{r('One. Holm is a rock. Two.')}</ins>"), "Holm is a rock.", None),
        (p(control(r("One. Holm is a rock. Two."))), "Holm is a rock.", None),
        (control(p("One. Holm is a rock.")), "Holm is a rock.", None),
        (p(field("REF a", "One. Holm is a rock. Two.")), "Holm is a rock.", None),
        (p(r("Secret. ", "<vanish/>"), "Holm is a rock."), "Holm is a rock.", None),
        (p("Holm is a ", settings="<rPr><del/></rPr>") + p("Rock."), "Holm is a Rock.", None),
        (p("<r><t>One.</t><tab/><t>Holm is.</t><br/><t>Two.</t></r>"), "Holm is.", None),
        (p("• Holm is a rock."), "Holm is a rock.", None),
        (p("One. It is ", math("<f><num>[1]</num><den>[2]</den></f>")), "It is 1/2", "It is 12"),
        (
            p(f"<r><ruby><rt>{r('なな')}</rt><rubyBase>{r('七')}</rubyBase></ruby></r>", "つだ。"),
            "七つだ。",
            "なな七つだ。",
        ),
        (table(("Name", "Born"), ("Bo", "1942"), ("Al", "1")), "Bo | 1942", "Bo|1942"),
    ],
    ids=lambda value: value[-20:] if value else "",
)
def test_a_comment_is_on_its_words(body, words, anchored):
    copy = commented(word_xml_file(body), words)
    assert [*commented_words(copy).values()] == [anchored or words]
    assert said(copy) == ["No."]


@pytest.mark.parametrize(
    ("body", "anchored"),
    [
        (p("One.", NOTE, " Two."), "*"),
        (p('<r><t>One.</t><footnoteReference w:id="2"/><t> Two.</t></r>'), "*"),
        (p('<r><footnoteReference w:customMarkFollows="1" w:id="2"/><t>†</t></r>', "A."), "*†"),
        (p("One.", f"<r><pict>{BOX}</pict></r>"), "□"),
        (p("One.", f"<r><pict>{BOX.replace('txbx', 'x:txbx')}</pict></r>"), "□"),
        (p("One. ", control(r("Holm is a rock. Two."), "<text/>")), "Holm is a rock. Two."),
        (control(p("Holm is a rock. Two."), "<dataBinding/>") + p("A."), "Holm is a rock. Two."),
        (p("One.") + control(p("Holm is a rock."), "<text/>") + "<p/>", ""),
        (control(p("Holm is a rock."), "<text/>"), ""),
    ],
)
def test_where_word_allows_none_it_is_nearby_and_quotes_its_words(body, anchored):
    footnotes = f'<footnote w:id="2">{p("Holm is a rock.")}</footnote>'
    data = word_xml_file(body, footnotes=footnotes)
    copy = commented(data, "Holm is a rock.")
    assert [*commented_words(copy).values()] == [anchored]
    assert said(copy) == ["No.\nQuoted."]
    assert parts_of(copy)["word/footnotes.xml"] == parts_of(data)["word/footnotes.xml"]
    if not body.endswith("</sdt>"):
        assert body_of(copy).find(".//{*}sdt//{*}commentReference") is None


def test_a_row_is_not_commented_in_the_cell_that_it_shares_with_the_row_above():
    top, down = ("Ulm", '<vMerge w:val="restart"/>'), ("", "<vMerge/>")
    data = word_xml_file(table(("Town", "Name", "Born"), (top, "Bo", "1"), row(down, "Al", "2")))
    copy = commented(data, "Ulm | Bo | 1", "Ulm | Al | 2")
    assert [*commented_words(copy).values()] == ["Ulm|Bo|1", "Al|2"]
    assert said(copy) == ["No.", "No.\nQuoted."]


@pytest.mark.parametrize(
    "whole",
    [
        f'<ins w:id="0" w:author="Al"><hyperlink>{r("Holm")}</hyperlink></ins>',
        f'<fldSimple w:instr="REF a">{r("Holm")}</fldSimple>',
        field(field("REF a", "b"), "Holm"),
        field(r"EQ \* jc2 \o\ad(\s\up 9(ほるむ),Holm)"),
        control(r("Holm")).replace("</sdt>", '<bookmarkEnd w:id="1"/></sdt>'),
    ],
)
def test_a_field_or_a_change_that_is_commented_whole_is_not_entered(whole):
    data = word_xml_file(p("A ", whole, " b"))
    xml = parts_of(commented(data, "Holm"))["word/main.xml"]
    assert MARKS.split(xml)[1] == whole.encode()
    assert MARKS.sub(b"", xml) == parts_of(data)["word/main.xml"]


def test_spaces_show_at_a_cut_but_not_where_they_did_not():
    xml = parts_of(commented(word_xml_file(p(" A. B. C. ")), "B."))["word/main.xml"].decode()
    texts = re.findall(r'<t( xml:space="preserve")?>([^<]*)', xml)
    assert [text for is_kept, text in texts if is_kept] == ["A. ", "B.", " C."]


def test_earlier_comments_and_every_other_part_stay():
    file = docx.Document(io.BytesIO(word_file("Notes", "One. Holm is a rock.", "Two.")))
    file.add_comment(file.paragraphs[1].runs, "Sure?", author="Al")
    file.save(saved := io.BytesIO())
    before = parts_of(saved.getvalue()) | {"word/vbaProject.bin": bytes(range(256))}
    after = parts_of(copy := commented(packed(before), "Holm is a rock."))
    assert [*commented_words(copy).values()] == ["One. Holm is a rock.", "Holm is a rock."]
    assert said(copy) == ["Sure?", "No."] and [*after] == [*before]
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"word/document.xml", "word/comments.xml"}
    assert after["word/comments.xml"].startswith(before["word/comments.xml"].rpartition(b"</")[0])
    head, _, tail = before["word/document.xml"].partition(b"<w:t>One. Holm is a rock.</w:t></w:r>")
    assert b"mc:Ignorable" in head and after["word/document.xml"].startswith(head)
    assert after["word/document.xml"].endswith(tail)


def test_a_strict_file_gets_strict_comments():
    parts = parts_of(copy := commented(word_xml_file(p("A. B."), is_strict=True), "B."))
    assert [*commented_words(copy).values()] == ["B."]
    space = etree.QName(etree.fromstring(parts["word/comments.xml"])[0]).namespace
    assert space == "http://purl.oclc.org/ooxml/wordprocessingml/main"
    relation = b'"http://purl.oclc.org/ooxml/officeDocument/relationships/comments"'
    assert relation in parts["word/_rels/main.xml.rels"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda xml: xml.encode("utf-16"),
        lambda xml: b"\xfe\xff" + xml.encode("utf-16-be"),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: f'<?xml version="1.0" encoding="ISO-8859-1"?>{xml}'.encode("latin-1"),
        lambda xml: xml.replace("xmlns:w=", "xmlns:v=").replace(" w:", " v:").encode(),
        lambda xml: xml.replace("><", ">\r\n  <").encode(),
    ],
)
def test_any_way_to_save_the_xml_will_do(saved):
    parts = parts_of(word_xml_file(p("Café. Zoë left. End."), comments=""))
    data = packed({name: saved(xml.decode()) for name, xml in parts.items()})
    copy = commented(data, "Zoë left.")
    assert ([*commented_words(copy).values()], said(copy)) == (["Zoë left."], ["No."])
    assert is_untouched_copy(copy)


@pytest.mark.parametrize("gone", ["word/comments.xml", "word/_rels/main.xml.rels"])
def test_a_stray_part_or_relationship_is_not_doubled_or_overwritten(gone):
    parts = parts_of(word_xml_file(p("A. B."), comments='<comment w:id="0"/>'))
    del parts[gone]
    after = parts_of(copy := commented(packed(parts), "B."))
    assert said(copy) == ["No."] and after["word/_rels/main.xml.rels"].count(b'/comments"') == 1
    assert after["[Content_Types].xml"].count(b"/word/comments.xml") == 1
    assert parts.get("word/comments.xml") in (None, after["word/comments.xml"])


@pytest.mark.parametrize("path", REPORTED, ids=lambda path: path.stem)
def test_every_paragraph_of_a_reported_file_takes_a_comment(path):
    paragraphs = parse_document(data := path.read_bytes(), path.name).paragraphs
    copy = commented(data, *((each.places[0], each.places[-1] + 1) for each in paragraphs))
    assert len(said(copy)) == len(paragraphs) and all(commented_words(copy).values())


def random_runs(chance, ids, depth=0):
    def text():
        letters = chance.choices("ab c&<é山𠮷.", k=chance.randint(1, 6))
        return f'<t xml:space="preserve">{escape("".join(letters))}</t>'

    def run():
        change = f'<b/><rPrChange w:id="{next(ids)}" w:author="Al"><rPr/></rPrChange>'
        look = chance.choice(["", "<rPr><i/></rPr>", f"<rPr>{change}</rPr>"])
        between = chance.choice(["", "<lastRenderedPageBreak/>", "<softHyphen/>"])
        return (
            f'<r w:rsidR="1">{look}{between.join(text() for _ in range(chance.randint(1, 3)))}</r>'
        )

    def wrapped():
        inner = random_runs(chance, ids, depth + 1)
        name = chance.choice(["hyperlink", "ins", "smartTag", "fldSimple"])
        as_field = field("REF a", "@").replace(r("@"), inner)
        return chance.choice([f"<{name}>{inner}</{name}>", control(inner), as_field])

    def unread():
        deleted = f'<del w:id="{next(ids)}"><r><delText>x</delText></r></del>'
        return chance.choice([deleted, f'<bookmarkStart w:id="{next(ids)}"/>', "<proofErr/>"])

    makers = [run, run, unread, *([wrapped] if depth < 2 else [])]
    return run() * (not depth) + "".join(chance.choice(makers)() for _ in range(3))


@pytest.mark.parametrize("seed", range(60))
def test_any_words_of_any_runs_are_anchored_exactly(seed):
    chance, ids = random.Random(seed), iter(range(10_000))
    data = word_xml_file("".join(p("So ", random_runs(chance, ids)) for _ in range(2)))
    source, spans = source_of(data), []
    for line in re.finditer(".+", source):
        letters = [at for at in range(*line.span()) if source[at] != " "]
        pairs = (sorted(chance.choices(letters, k=2)) for _ in range(4))
        spans += [(first, last + 1) for first, last in pairs]
    spans += [(end, end + 1) for _, end in spans if source[end : end + 1].strip()]
    copy = commented(data, *spans)
    words = commented_words(copy)
    numbers = [str(comment.comment_id) for comment in docx.Document(io.BytesIO(copy)).comments]
    assert [words[number] for number in numbers] == [source[start:end] for start, end in spans]
    kinds = ("{*}commentRangeStart", "{*}rPrChange", "{*}del", "{*}bookmarkStart")
    used = [*map(id_of, body_of(copy).iter(*kinds))]
    assert len(used) == len(set(used))


def test_a_copy_is_known_until_any_part_of_it_changes():
    data = word_file("Notes", "Holm is a rock.")
    parts = parts_of(copy := commented(data, "Holm"))
    assert all(map(is_untouched_copy, [copy, commented(data), commented(copy, "rock")]))
    edited = [packed(parts | {name: parts[name] + b" "}) for name in parts]
    assert not any(map(is_untouched_copy, [data, b"text", copy[:-30], *edited]))


def test_more_comments_than_word_opens_are_refused(monkeypatch):
    monkeypatch.setattr(comments, "MOST_COMMENTS", 2)
    copy = commented(word_xml_file(p("A. B.")), "A.", "B.")
    with pytest.raises(UnreadableError, match="over 2 comments"):
        commented(copy, "A.")


def test_a_damaged_file_is_commented_or_refused():
    chance, whole = random.Random(5), word_xml_file(p("Holm is a rock."), comments="")
    refused = 0
    for _ in range(200):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            if word_ending(bytes(data)):
                note = Comment(0, 4, [[Phrase("No.")]])
                copy = with_comments(bytes(data), "Holm is a rock.", [note])
                assert [*commented_words(copy).values()] == ["Holm"]
        except UnreadableError:
            refused += 1
    assert refused
