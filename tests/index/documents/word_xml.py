"""DOCX files from their XML, and what an independent reader finds in them."""

import io
import zipfile

from lxml import etree

PACKAGE = "http://schemas.openxmlformats.org/package/2006"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def content_types(parts):
    kinds = {"main": "document.main", **{name: name for name in parts}}
    each = '<Override PartName="/word/{}.xml" ContentType="{}.{}+xml"/>'
    listed = "".join(each.format(name, WORD_TYPE, kind) for name, kind in kinds.items())
    return f'<Types xmlns="{PACKAGE}/content-types">{listed}</Types>'


def word_xml_file(body, *, is_strict=False, **parts):
    """From the XML of its body and of parts such as `styles`. Word's tags need no prefix."""
    site = (
        "http://purl.oclc.org/ooxml/{}"
        if is_strict
        else "http://schemas.openxmlformats.org/{}/2006"
    )
    word, office = site.format("wordprocessingml"), site.format("officeDocument")
    spaces = f'xmlns="{word}/main" xmlns:w="{word}/main" xmlns:m="{office}/math" xmlns:x="urn:x"'

    def listing(targets):
        each = '<Relationship Id="{1}" Type="{0}/relationships/{1}" Target="{2}"/>'
        listed = "".join(each.format(office, *target) for target in targets)
        return f'<Relationships xmlns="{PACKAGE}/relationships">{listed}</Relationships>'

    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", content_types(parts))
        archive.writestr("_rels/.rels", listing([("officeDocument", "/word/main.xml")]))
        archive.writestr("word/_rels/main.xml.rels", listing((p, f"{p}.xml") for p in parts))
        archive.writestr("word/main.xml", f"<document {spaces}><body>{body}</body></document>")
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<{name} {spaces}>{content}</{name}>")
    return data.getvalue()


def r(text, settings=""):
    return f"<r><rPr>{settings}</rPr><t>{text}</t></r>"


def p(*runs, settings=""):
    return f"<p><pPr>{settings}</pPr>{''.join(x if '<' in x else r(x) for x in runs)}</p>"


def field(code, result=None):
    mark = '<r><fldChar w:fldCharType="{}"/></r>'.format
    code = code if "<" in code else f"<r><instrText>{code}</instrText></r>"
    return mark("begin") + code + (mark("separate") + r(result) if result else "") + mark("end")


def math(xml):
    xml = xml.replace("<", "<m:").replace("<m:/", "</m:")
    return f"<m:oMath>{xml.replace('[', '<m:r><m:t>').replace(']', '</m:t></m:r>')}</m:oMath>"


def row(*cells, settings=""):
    """A cell is its content, or that and its settings."""
    pairs = (cell if isinstance(cell, tuple) else (cell, "") for cell in cells)
    xml = "".join(f"<tc><tcPr>{s}</tcPr>{c if '<' in c else p(c)}</tc>" for c, s in pairs)
    return f"<tr><trPr>{settings}</trPr>{xml}</tr>"


def table(*rows):
    return f"<tbl>{''.join(each if isinstance(each, str) else row(*each) for each in rows)}</tbl>"


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def body_of(data):
    parts = parts_of(data)
    xml = parts.get("word/main.xml") or parts["word/document.xml"]
    return etree.fromstring(xml, etree.XMLParser(remove_comments=True))


def tag(element):
    return etree.QName(element).localname


def id_of(element):
    return element.get(f"{{{etree.QName(element).namespace}}}id")


def commented_words(data):
    """The text in each comment's range, by its id. A note's mark reads "*", and a box "□"."""
    signs = {"footnoteReference": "*", "endnoteReference": "*", "txbxContent": "□", "tc": "|"}
    words, opened, ended, referred = {}, set(), [], []
    for element in body_of(data).iter(etree.Element):
        name, around = tag(element), [*map(tag, element.iterancestors())]
        if "txbxContent" in around:
            assert not name.startswith("comment")
        elif name == "commentRangeStart":
            assert id_of(element) not in words and "r" not in around
            words[id_of(element)] = ""
            opened.add(id_of(element))
        elif name == "commentRangeEnd":
            opened.remove(id_of(element))
            ended.append(id_of(element))
        elif name == "commentReference":
            assert around.count("r") == 1 and "p" in around and around[1] != "sdt"
            referred.append(id_of(element))
        for key in opened if "txbxContent" not in around and "Fallback" not in around else ():
            words[key] += (element.text or "") if name == "t" else signs.get(name, "")
    assert not opened and ended == referred
    return words
