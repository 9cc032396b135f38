"""Prose, lists, sections and links."""

import pytest

from tests.index.wikitext.extracting import blocks_of, extractor, text_of
from wikitrail.index.text.page import Block, Link


@pytest.mark.parametrize(
    ("wikitext", "shown"),
    [
        ("One line\nand the next.\n\nA new one.", "One line and the next.\nA new one."),
        ("One\n<!-- aside -->\nparagraph.", "One paragraph."),
        ("Kept.<!-- never closed\n\nHidden.", "Kept."),
        ("A<REF group=n>x<br/>y</REF > b<ref name='a/b' /> c.", "A b c."),
        ("A <ref>x</ref>, b <ref>y</ref>. C.", "A, b. C."),
        ("A.<ref>never closed\n\nB.", "A.never closed\nB."),
        ("Odile ({{IPA-fr|odil}}; born 1931) surveyed.", "Odile (born 1931) surveyed."),
        ("Odile ({{IPAc-en|o}} {{respell|OH}}), a surveyor.", "Odile, a surveyor."),
        ("Ob (Russian: Обь {{IPA-ru|o}}; a river)", "Ob (Russian: Обь; a river)"),
        ("Odile ([[French language|French]]: {{IPA-fr|o}}; born 1931)", "Odile (born 1931)"),
        ("Ob ({{IPA-ru|o}}; of [[Ob (river)|Ob]] (old), {{IPA-ru|o}})", "Ob (of Ob (old))"),
        ("It cost $5 (${{inflation|US|5|1900}} today) in all.", "It cost $5 in all."),
        ("It has {{UN population|Peru}} people.{{UN population|ref}}", "It has … people."),
        ("Call f() twice . . . or use .5 of it.", "Call f() twice . . . or use .5 of it."),
        ("10<sup>−6</sup>, e<sup>x + 1</sup>, 4<sup>th</sup>", "10^−6, e^(x + 1), 4th"),
        ("H<sub>2</sub>O and a < b > c and <T>", "H2O and a < b > c and <T>"),
        ("Ulse<br>Oshel,<br>Perrow<br>(1871)<br>", "Ulse, Oshel, Perrow (1871)"),
        ("Member of the<br>Ulse Board<br>from Norvale", "Member of the Ulse Board from Norvale"),
        ("Voss S.A.<br>Quill Ltd", "Voss S.A., Quill Ltd"),
        ("&#91;&#91;a&#93;&#93; &amp;lt; &#xD800; &nope; a&#10;b", "[[a]] &lt; \ufffd &nope; a b"),
        ("<math>\\displaystyle f''(x) = {{a}} | b</math>", "f''(x) = {{a}} | b"),
        ("<nowiki>* <ref>a</ref></nowiki>", "* <ref>a</ref>"),
        ("'''''Heron''''' and the ''''Gull'''", "Heron and the 'Gull"),
        ("A __NOEDITSECTION__ page on __init__", "A page on __init__"),
        ('<span style="display:none">0042</span>42', "42"),
        ("<poem>\nSalt wind\ngrey sea\n</poem>", "Salt wind, grey sea"),
        ("See [https://example.org] and [//example.org a [[list]]].", "See and a list."),
        ("* ''Tides'', 2007, {{ISBN|978-0}}", "Tides, 2007"),
    ],
)
def test_prose(wikitext, shown):
    assert text_of(wikitext) == shown


def test_japanese_lines_join_without_a_space():
    wikitext = "霧浜（{{IPA-ja|k}}、きりはま）は\n港町（{{IPA-ja|m}}）。"
    assert text_of(wikitext, "ja") == "霧浜（きりはま）は港町。"


def test_kinds_and_levels():
    wikitext = (
        "Lead.\n== A ==\n* one\n*# two\n[[File:x.png|thumb|left|A quay|alt=Stone]]\n=== B ===\nEnd."
    )
    assert [block[:3] for block in blocks_of(wikitext)] == [
        ("paragraph", "Lead.", 0),
        ("heading", "A", 2),
        ("item", "one", 1),
        ("item", "two", 2),
        ("caption", "A quay", 0),
        ("heading", "B", 3),
        ("paragraph", "End.", 0),
    ]


def test_empty_sections_and_apparatus_go():
    wikitext = (
        "Lead.\n==Empty==\n===Also empty===\n{{main|X}}\n==Sources==\nTwo springs.\n"
        "==See also==\n* [[X]]\n===Lists===\n* [[Y]]\n==Sources==\n* A book\n==Legacy==\nA weir."
    )
    assert text_of(wikitext) == "Lead.\nSources\nTwo springs.\nLegacy\nA weir."


def test_links_have_exact_places_and_clean_targets():
    wikitext = (
        "''[[windmill]]s'' &amp; [[:River_Ulse#Course| the  river ]]by [[Voss &amp; Co|Voss]], "
        "[[Caf%C3%A9]], [[Lights: The Return]]"
    )
    assert blocks_of(wikitext) == (
        Block(
            "paragraph",
            "windmills & the river by Voss, Caf%C3%A9, Lights: The Return",
            links=(
                Link(0, 9, "windmill"),
                Link(12, 24, "River Ulse"),
                Link(25, 29, "Voss & Co"),
                Link(31, 40, "Café"),
                Link(42, 60, "Lights: The Return"),
            ),
        ),
    )


def test_only_articles_are_targets():
    (block,) = blocks_of(
        "[[#Top|a]] [[wikt:tide|b]] [[:de:Ebbe|c]] [[:Категорія:Порти|d]] [[Вікіпедія:Правила|e]]"
        " [[Файл:x.png|20px]][[категорія:Порти]][[fr:Marée]] [[Порт|f]]",
        "uk",
    )
    assert (block.text, block.links) == ("a b c d e f", (Link(10, 11, "Порт"),))


@pytest.mark.parametrize(
    ("language", "wikitext", "expected"),
    [
        ("en", "A may be:\n==See also==\n{{Disambiguation|geo}}", True),
        ("en", "{{ human_name disambiguation }}", True),
        ("en", "__DISAMBIG__", True),
        ("ja", "{{人名の曖昧さ回避}}", True),
        ("it", "{{Disambigua}}", True),
        ("en", "A{{disambiguation needed|date=May 2020}}", False),
        ("en", "A<!-- {{disambig}} --> <nowiki>{{dab}}</nowiki>", False),
        ("it", "{{Nota disambigua|altro}}", False),
    ],
)
def test_disambiguation(language, wikitext, expected):
    reader = extractor(language)
    assert reader.extract(wikitext, "A").is_disambiguation is expected
    assert reader.extract_plainly(wikitext, "A").is_disambiguation is expected


@pytest.mark.parametrize(
    ("wikitext", "target"),
    [
        ("#REDIRECT [[River_Ulse#Upper_course]]\n{{R to section}}", ("River Ulse", "Upper course")),
        (" #redirect:[[:Voss &amp; Co|x]]", ("Voss & Co", None)),
        ("#転送[[霧浜町]]", ("霧浜町", None)),
        ("#ПЕРЕНАПРАВЛЕННЯ [[Порт]]", ("Порт", None)),
        ("# [[First]] in a list", None),
        ("#Visit [[Norvale]]", None),
        ("#REDIRECT [[#Top]]", None),
    ],
)
def test_redirects(wikitext, target):
    assert extractor().redirect_target(wikitext) == target


def test_the_plain_reading_keeps_all_but_templates():
    wikitext = (
        "{{Infobox|a={{b}}}}\nThe [[Ulse]] floods.{{cn}}\n{|\n! Year\n! Depth\n|-\n|1901||4\n|}"
    )
    blocks = extractor().extract_plainly(wikitext, "Ulse").blocks
    assert [block.text for block in blocks] == ["The Ulse floods.", "Year: 1901 | Depth: 4"]
    assert blocks[0].links == (Link(4, 8, "Ulse"),)
