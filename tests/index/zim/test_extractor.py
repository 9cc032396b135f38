import random
import re

import pytest

from wikitrail.index.sources.source import RawPage
from wikitrail.index.zim.extractor import Html
from wikitrail.index.zim.footer import page_origin

FORMULA = r"""<span class="mwe-math-element"><span class="mwe-math-mathml-inline"
style="display: none;"><math alttext="{\displaystyle |x|=a^{2}}"><semantics><mi>x</mi>
<annotation>{\displaystyle |x|=a^{2}}</annotation></semantics></math></span>
<img class="mwe-math-fallback-image-inline" alt="{\displaystyle |x|=a^{2}}"></span>"""
MODERN = f"""<!DOCTYPE html><html><head><title>Harwick Bridge</title></head><body>
<h1 class="firstHeading">Harwick Bridge</h1>
<div id="mw-content-text"><div class="mw-parser-output"><section data-mw-section-id="0">
<div class="shortdescription nomobile noexcerpt" style="display:none">Bridge in Harwick</div>
<style>.mw-parser-output .hatnote{{font-style:italic}}</style>
<div role="note" class="hatnote">For the song, see <a href="Song">Song</a>.</div>
<table class="infobox vcard"><tbody>
<tr><td colspan="2"><img src="b.webp"><div class="infobox-caption">Seen from the east</div></td>
<tr><th class="infobox-label">Opened</th><td>1932<span style="display:none">(1932-01)</span></td>
<tr><th>Carries</th><td><div class="plainlist"><ul><li>Trams</li><li>Bicycles</li></ul></div></td>
<tr><th colspan="2">Owner</th></tr><tr><td colspan="2">The town</td></tr>
</tbody></table>
<p>The <b>bridge</b> crosses the <a href="./Lune_(river)#Mouth" title="Lune (river)">Lune</a>.<sup
class="mw-ref reference"><a href="#cite_note-1">[1]</a></sup> Its arch is {FORMULA}.</p></section>
<details data-level="2" open><summary class="section-heading"><h2 id="Use">Use</h2></summary>
<ul><li>Trams<ul><li>Line 1</li></ul></li><li>Bicycles</li></ul>
<table class="wikitable"><caption>Traffic</caption>
<tr><th rowspan="2">Year</th><th colspan="2">Crossings</th></tr><tr><th>Day</th><th>Night</th></tr>
<tr><th>1950</th><td>900</td><td>40</td></tr></table></details>
<details data-level="2"><summary><h2>See also</h2></summary><ul><li>Bridges</li></ul></details>
<section><div class="mw-heading mw-heading2"><h2>Works</h2></div>
<ol class="mw-references references"><li>A note.</li></ol></section>
<div role="navigation" class="navbox">Bridges of the county</div></div>
<!--htdig_noindex--><div class="zim-footer">This article is issued from <a class="external text"
href="https://en.wikipedia.org/wiki/?title=Harwick_Bridge&amp;oldid=77">Wikipedia</a>.</div>
<!--/htdig_noindex--></div></body></html>"""


def extract(markup, title="Page"):
    return Html("en").extract(RawPage(title, markup))


def links(markup, title="Page"):
    blocks = extract(markup, title).blocks
    return [(b.text[start:end], target) for b in blocks for start, end, target in b.links]


def test_a_modern_page():
    content = extract(MODERN)
    assert [(block.kind, block.level, block.text) for block in content.blocks] == [
        ("caption", 0, "Seen from the east"),
        ("field", 0, "Opened: 1932"),
        ("field", 0, "Carries: Trams, Bicycles"),
        ("field", 0, "Owner: The town"),
        ("paragraph", 0, "The bridge crosses the Lune. Its arch is |x|=a^{2}."),
        ("heading", 2, "Use"),
        ("item", 1, "Trams"),
        ("item", 2, "Line 1"),
        ("item", 1, "Bicycles"),
        ("caption", 0, "Traffic"),
        ("row", 0, "Year: 1950 | Crossings Day: 900 | Crossings Night: 40"),
    ]
    assert content.blocks[1].cells == (("Opened", "1932"),)
    assert not content.is_disambiguation
    assert links(MODERN) == [("Lune", "Lune (river)")]
    assert page_origin(MODERN) == ("https://en.wikipedia.org/wiki/?title=Harwick_Bridge", 77)


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("10<sup>6</sup> m<sup>−2</sup>, 4<sup>th</sup>", ["10^6 m^−2, 4th"]),
        ("H<sub>2</sub>O &amp; CO<sub>2</sub>", ["H2O & CO2"]),
        ('<span class="frac">1<sup>1</sup>⁄<sub>2</sub></span> in', ["1 1/2 in"]),
        (
            '<span class="frac">2<span class="sr-only">+</span><span class="num">3</span>⁄'
            '<span class="den">4</span></span>',
            ["2 3/4"],
        ),
        ("<p>Ghent<br>Belgium</p>", ["Ghent, Belgium"]),
        ("<p>* 1931</p><p>== a ==</p><p>{| b</p><p>; c</p>", ["* 1931", "== a ==", "{| b", "; c"]),
        ("<p>[[a]] {{b}} ''c'' &lt;ref&gt;</p>", ["[[a]] {{b}} ''c'' <ref>"]),
        ("<pre>f(a , b)\nreturn 1</pre>", ["f(a , b)", "return 1"]),
        ("<ruby>橋<rp>(</rp><rt>はし</rt><rp>)</rp></ruby>", ["橋(はし)"]),
        ('<p>So <img class="tex" alt="e^x">.<img alt="A photo"></p>', ["So e^x."]),
        ("<table><tr><th>A</th><th>B</th><tr><td>-1<td>a|b!!c</table>", ["A: -1 | B: a|b!!c"]),
        ("<table><tr><td><ul><li>a<li>b</ul><td><h2>Then</h2>c</table>", ["a", "b", "Then", "c"]),
        ('<div class="NavContent" style="display:none">Folded</div>', ["Folded"]),
        ('<div class="navbox"><div class="navbox"><p class="error">a</div></div>b', ["b"]),
        (
            '<div><a href="//creativecommons.org/licenses/by">CC BY</a> is one.</div>',
            ["CC BY is one."],
        ),
        ("<div>" * 3000 + "Deep", ["Deep"]),
        ("", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_text(markup, lines):
    assert [block.text for block in extract(markup).blocks] == lines


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ('href="../Caf%C3%A9_noir"', "Café noir"),
        ('href="Live"', "AC/Live"),
        ('href="../A/Ray_Charles.html"', "Ray Charles"),
        ('href="Book_Part.html" title="Book/Part"', "Book/Part"),
        ('href="../Lune" title="A river"', "Lune"),
        ('href="../Dune:_Part_Two"', "Dune: Part Two"),
        ('href="#Use"', None),
        ('href="https://example.org/Lune"', None),
        ('href="../I/Lune.png"', None),
    ],
)
def test_link_targets(link, target):
    found = links(f"<p>Go to<a {link}> <i>that</i> page </a>now.</p>", "AC/DC")
    assert found == ([("that page", target)] if target else [])


@pytest.mark.parametrize(
    ("title", "markup"),
    [
        ("Lune", '<p>Lune:</p><div id="disambigbox" class="metadata dmbox">Choose.</div>'),
        ("Lune", '<meta property="mw:PageProp/disambiguation"><p>Lune:</p>'),
        ("Lune", "<p><b>Lune</b> may refer to:</p>"),
        ("Lune (disambiguation)", "<p>Lune:</p>"),
    ],
)
def test_disambiguation(title, markup):
    assert extract(markup, title).is_disambiguation


def test_the_plain_reading_has_no_code_and_no_footer():
    text = "\n".join(b.text for b in Html("en").extract_plainly(RawPage("", MODERN)).blocks)
    assert "1950 900 40" in text
    assert "font-style" not in text
    assert "issued from" not in text


def test_any_markup_gives_well_formed_blocks():
    pieces = re.findall(r"<[^<>]*>|[^<>]+", MODERN)[8:]
    pieces += [
        '<a href="Lune">',
        "</a>",
        "<br>",
        "<sup>",
        "(",
        ")",
        ", ",
        "\x01",
        "\u2028",
        ":",
    ] * 9
    chance = random.Random(3)
    for _ in range(1500):
        markup = "".join(chance.choices(pieces, k=chance.randrange(60)))
        for block in extract(markup).blocks:
            assert block.text.strip() and len(block.text.splitlines()) == 1, markup
            assert not re.search("[\0-\x1f\ufdd0-\ufdef]", block.text), markup
            for start, end, target in block.links:
                assert 0 <= start < end <= len(block.text), markup
                assert target in ("Lune", "Lune (river)", "Song"), markup
