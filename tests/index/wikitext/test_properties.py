"""What holds for any page: generated ones, hostile ones and real ones."""

import bz2
import random
import re
from xml.etree import ElementTree

import mwparserfromhell
import pytest

from tests.index.wikitext.extracting import extractor
from wikitrail.index.wikitext.calls import expand_calls

MARKUP = """
{{ }} {{{ }}} [[ ]] [ ] | || ! !! = == '' ''' * # : ; , . ( ) （ ） 、 < > & - {| |} |- |+
<ref> </ref> <ref/> <!-- --> <nowiki> </nowiki> <br> <sup> </sup> <div> <table> <td> <li>
<gallery> </gallery> <math> </math> &amp; &#10; &#1; &#x7c; rowspan=2| colspan=3| style=
{{Infobox|a= {{nowrap| {{convert| {{ill| {{ubl| {{dts| {{lang-de| {{langx| {{odd|x=1|y= {{age}}
{{!}} {{cn}} {{quote| {{coord| {{frac| {{val| {{sortname| {{flag| {{formatnum: {{as_of|
{{US$| {{episode_list|a= {{aligned_table| |km |ft| |to| |ftin |disp=table {{format_price| {{date|
[[File:a|thumb| [[Category: [[Ulse]] [[Ulse| [[a_(b)|c]] [http://a.b word 霧 1931 4 ²
\x01 \x03 \x06 \x0e \ufdd4
"""
PIECES = [*MARKUP.split(), " ", " ", "\n", "\n", "\n\n", "\r\n", "\u2028", "\n|", "\n!", "\n{|\n"]
MARK = re.compile("[\x00-\x1f\x85\u2028\u2029\ufdd0-\ufdef]")


def check(content):
    for block in content.blocks:
        assert block.text.strip() == block.text != ""
        assert not MARK.search(block.text)
        position = 0
        for link in block.links:
            assert position <= link.start < link.end <= len(block.text)
            assert link.target == link.target.strip().lstrip(":") != ""
            assert not MARK.search(link.target)
            assert not set("#_|[]") & set(link.target)
            position = link.end
        assert bool(block.cells) == (block.kind in ("row", "field"))
        if block.cells:
            cells = (f"{label}: {value}" if label else value for label, value in block.cells)
            assert " | ".join(cells) == block.text
        assert (2 <= block.level <= 6) if block.kind == "heading" else block.level >= 0
        assert (block.level > 0) == (block.kind in ("heading", "item"))


@pytest.mark.parametrize("seed", range(8))
def test_any_markup_gives_sound_blocks(seed):
    chance = random.Random(seed)
    reader = extractor(("en", "ja")[seed % 2])
    for _ in range(1500):
        wikitext = "".join(chance.choices(PIECES + ["}}", "]]"] * 6, k=chance.randint(1, 40)))
        for read in (reader.extract, reader.extract_plainly):
            try:
                check(read(wikitext, "Ulse"))
            except Exception as error:
                error.add_note(repr(wikitext))
                raise


def test_words_and_links_survive_any_wrapping():
    chance = random.Random(1)
    wrappers = [
        *("''%s''", "<small>%s</small>", "{{nowrap|%s}}", "{{lang|fr|%s}}", "{{odd|%s}}"),
        *("%s<ref>note [[Note]]</ref>", "%s{{sfn|note}}", "({{IPA-fr|note}}; %s)", "&amp; %s"),
    ]
    frames = ["A %s", "* %s", "{{Infobox x|k=%s}}", "{|\n!H!!I\n|-\n|%s||x\n|}", "==%s==\nx"]
    for _ in range(500):
        parts = [f"[[Page {n}|word{n}]]" for n in range(chance.randint(1, 5))]
        expected = [(f"word{n}", f"Page {n}") for n in range(len(parts))]
        for _ in range(chance.randint(0, 8)):
            at = chance.randrange(len(parts))
            parts[at] = chance.choice(wrappers) % parts[at]
        wikitext = chance.choice(frames) % " ".join(parts)
        block = extractor().extract(wikitext, "A").blocks[0]
        found = [(block.text[link.start : link.end], link.target) for link in block.links]
        assert found == expected, wikitext
        assert "note" not in block.text


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("{{nowrap|", "}}"),
        ("{{sortname|a|", "}}"),
        ("{{Infobox|label1=x|data1=", "}}"),
        ("[[File:a|thumb|", "]]"),
        ("{{a|[[b|", "}}"),
        ("<div>", "</div>"),
        ("<poem><gallery>", "</poem>"),
        ("\n{|\n|", "\n|}"),
        ("|{|\n", ""),
        ("{{episode list|a=", "}}"),
        ("(", ")"),
        ("<ref>", ""),
        ("<nowiki ", ""),
        ("{{{", ""),
        ("[http://a ", ""),
    ],
)
def test_absurd_nesting_leaves_the_rest_of_the_page(opening, closing):
    wikitext = f"Before.\n\n{opening * 20_000}x{closing * 20_000}\n\n== Later ==\nAfter."
    for read in (extractor().extract, extractor().extract_plainly):
        blocks = read(wikitext, "A").blocks
        assert (blocks[0].text, blocks[-1].text) == ("Before.", "After.")
        assert sum(len(block.text) for block in blocks) <= len(wikitext)


def test_spans_cannot_multiply_a_page():
    cell = "|rowspan=9999|" + "long " * 50 + "\n"
    wikitext = (
        "{|\n" + "!" + "head " * 30 + "!!b" * 99 + "\n|-\n" + cell * 99 + "|-\n|x\n" * 5000 + "|}"
    )
    blocks = extractor().extract(wikitext, "A").blocks
    assert len(blocks) == 5001
    assert sum(len(block.text) for block in blocks) < 50 * len(wikitext)


def articles(path):
    with bz2.open(path) as dump:
        for _, element in ElementTree.iterparse(dump):
            if element.tag.endswith("}text") and element.text:
                yield element.text


def calls_in_tokens(source):
    calls = []
    expand_calls(source, lambda call: calls.append((call.name, call.arguments)) or "T")
    return calls


def calls_in_tree(code):
    """Innermost first, with a T for each template inside an argument."""
    calls = []
    while inner := [t for t in code.filter_templates() if str(t).count("{{") == 1]:
        for template in inner:
            arguments = {str(p.name).strip(): str(p.value).strip() for p in template.params}
            calls.append((str(template.name).strip(), arguments))
            code.replace(template, "T")
    return calls


def same_calls(source):
    tree = mwparserfromhell.parse(source, skip_style_tags=True)
    return sorted(map(repr, calls_in_tokens(source))) == sorted(map(repr, calls_in_tree(tree)))


def test_the_tokens_read_as_the_node_tree_does():
    chance = random.Random(2)
    values = [
        "a",
        " b c ",
        "[[d|e=f]]",
        "[http://g.h/?i=j k]",
        "http://l.m/n",
        "\n* o\n",
        "''p",
        "",
    ]

    def call(depth):
        arguments = (
            chance.choice(["|", "|", "| key = ", "|2="])
            + "".join(
                call(depth - 1) if depth and chance.random() < 0.3 else chance.choice(values)
                for _ in range(2)
            )
            for _ in range(chance.randint(0, 4))
        )
        return "{{" + chance.choice(["q", "R s\n", "t:u"]) + "".join(arguments) + "}}"

    for _ in range(300):
        source = call(2)
        assert same_calls(source), source


@pytest.mark.parametrize("language", ["en", "ja"])
def test_real_pages(shared_data, language):
    compared = 0
    dump = shared_data / "dumps" / f"{language}wiki-2022-sample.xml.bz2"
    for number, wikitext in enumerate(articles(dump)):
        check(extractor(language).extract(wikitext, "A"))
        if number % 10 == 0:
            for template in mwparserfromhell.parse(wikitext[:8000]).filter_templates(
                recursive=False
            ):
                if not {"<", "&"} & set(source := str(template)):
                    assert same_calls(source), source
                    compared += 1
    assert compared > 50
