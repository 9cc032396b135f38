from importlib.resources import files

import pytest

from tests.index.wikitext.reading import blocks_of, extractor, text_of
from wikitrail.index.page import Block, Link
from wikitrail.index.wikitext.language import load_language

LANGUAGES = sorted(f.name[:-5] for f in (files("wikitrail.index.wikitext") / "rules").iterdir())


@pytest.mark.parametrize(
    ("language", "template", "shown"),
    [
        ("en", "{{Birth_date and age|df=y|1931|04|27}}", "27 April 1931"),
        ("en", "{{start date|1931|4}}", "April 1931"),
        ("en", "{{dts|1931-04-27}}", "27 April 1931"),
        ("en", "{{start-date|April 27, 1931}}", "April 27, 1931"),
        ("en", "{{death date and age|1988|11|23|1902|6|5}}", "23 November 1988"),
        ("ja", "{{死亡年月日と没年齢|1902|6|5|1988|11|23}}", "1988年11月23日"),
        ("ja", "{{没年齢|1902|6|5|1902|11|3}}", "1902年11月3日"),
        ("uk", "{{Дата народження|27|4|1931}}", "27 квітня 1931"),
        ("sw", "{{birth date|1931|4|27}}", "1931-04-27"),
        ("en", "{{OldStyleDateNY|March 3|February 19}}", "March 3 (Old Style: February 19)"),
        ("en", "{{as of|2019|June|lc=y}}", "as of June 2019"),
        ("en", "{{convert|12500|km2|sqmi|0}}", "12,500 km²"),
        ("en", "{{convert|5|ft|11|in|m}}", "5 ft 11 in"),
        ("en", "{{cvt|3|-|4|C|1}}", "3–4 °C"),
        ("en", "{{convert|2|x|3|e6acre}}", "2 × 3 million acres"),
        ("en", "{{height|ft=5|in=11|precision=0}}", "5 ft 11 in"),
        ("en", "{{val|1.6|0.2|e=-19|u=C}}", "1.6 ± 0.2×10^-19 C"),
        ("en", "{{frac|2}} {{frac|3|8}} {{frac|5|3|8}}", "1/2 3/8 5 3/8"),
        ("en", "{{formatnum: 58317.5}}", "58,317.5"),
        ("de", "{{FORMATNUM:58317}}", "58317"),
        ("en", "{{coord|42|30|N|1|31|E|type:city}}", "42°30′N 1°31′E"),
        ("en", "{{coord|-8.5|120}}", "8.5°S 120°E"),
        ("en", "{{lang-de|Ebbe}} {{langx|fr|marée|label=none}}", "German: Ebbe marée"),
        ("en", "{{nihongo||霧雨岳|Kirisame}}", "霧雨岳 (Kirisame)"),
        ("ja", "{{読み仮名|潮|しお|{{lang-en-short|tide}}}}", "潮（しお、英語: tide）"),
        ("ja", "{{NLD1581}}と{{flag|FRA}}", "オランダとフランス"),
        ("en", "{{marriage|Ann|1842|1860|end=div}}", "Ann (m. 1842) (until 1860)"),
        ("en", "{{chem2|C_{n}H_{2n+2} }}", "CnH2n+2"),
        ("en", "{{Template:Nowrap|1=a = b}} {{#if:|x|y}} {{PAGENAME}}", "a = b y Tarnwick"),
        ("en", "''Heron''{{'s}} {{{1|mast}}}", "Heron's mast"),
        (
            "en",
            "{{US Census population|1800=1250|1810=9046}}",
            "Population: 1800: 1250, 1810: 9046",
        ),
        ("en", "{{Weather box|Jan high C=4|Feb high C=6|width=auto}}", "high C: Jan 4, Feb 6"),
        ("ja", "人口は{{自治体人口/汐見県|霧浜町}}人", "人口は…人"),
        ("en", "* {{see|name=Mill|lat=4.1|hours=9–5|content=Old.}}", "Mill, hours: 9–5, Old."),
    ],
)
def test_what_a_template_shows(language, template, shown):
    assert text_of(template, language) == shown


def test_templates_can_link():
    (block,) = blocks_of(
        "{{ill|Benno Tresk (painter)|de|B|lt=Tresk}}, {{sortname|Ann|Voss}}, {{NOR}}"
    )
    assert block.links == (
        Link(0, 5, "Benno Tresk (painter)"),
        Link(7, 15, "Ann Voss"),
        Link(17, 23, "Norway"),
    )


def test_a_field_keeps_its_parts():
    assert blocks_of("{{Infobox person|birth_place=[[Norvale]]}}") == (
        Block(
            "field",
            "birth place: Norvale",
            links=(Link(13, 20, "Norvale"),),
            cells=(("birth place", "Norvale"),),
        ),
    )


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("birth_date={{birth date|1931|4|27}}", "birth date: 27 April 1931"),
        (
            "vicepresident2=A|USOpenresult=W|nickname=B",
            "vice president 2: A\nUS open result: W\nnickname: B",
        ),
        ("GDP_PPP=4|area_km2=7|ISO 3166-1=NO", "GDP PPP: 4\narea km2: 7\nISO 3166-1: NO"),
        (
            "a=\n* x\n** y\n|b={{ubl|1|2}}|c=x<br />y|d={{flatlist|\n* x\n* y}}",
            "a: x, y\nb: 1, 2\nc: x, y\nd: x, y",
        ),
        ("leader_title1=[[Mayor]]|leader_name1=Imra|label2=Mills|data2=4", "Mayor: Imra\nMills: 4"),
        ("holder_label=Latest winner|holder=Imra", "Latest winner: Imra"),
        ("image=a|logosize=40|pushpin_map=Peru|x=a.JPG|y=20px|size=250|style=color:red", ""),
        (
            "size=3,000 men|style=Baroque|drives_on=left",
            "size: 3,000 men\nstyle: Baroque\ndrives on: left",
        ),
        ("a=<ref>x</ref>|b={{flagicon|Peru}}|c=[[File:x.png]]|d={{#expr:1+1}} km", ""),
        ("a=1|module={{Infobox writer|embed=yes|genre=Verse}}|b=2", "a: 1\ngenre: Verse\nb: 2"),
        ("a={{collapsible list|title=All|x|y}} and more", "a: x, y and more"),
    ],
)
def test_infobox_fields(arguments, shown):
    assert text_of("{{Infobox thing\n|" + arguments + "\n}}") == shown


@pytest.mark.parametrize(
    ("language", "wikitext", "shown"),
    [
        (
            "it",
            "{{Sportivo\n|Nome = Ada\n|LuogoNascita = [[Lodi]]\n|Immagine = Ada\n}}\nFu pittrice.",
            "nome: Ada\nluogo nascita: Lodi\nFu pittrice.",
        ),
        (
            "uk",
            "{{Особа|ім'я=Оля|зображення=Оля.jpg|місце_народження=Львів}}",
            "ім'я: Оля\nмісце народження: Львів",
        ),
        ("ltg", "Auguoji ({{vol-la|Plantae}}) aug.", "Auguoji (Plantae) aug."),
        ("pl", "Rzeka {{obcy|de|Ulse}} płynie.", "Rzeka Ulse płynie."),
        ("pl", "{{Kolumny|\n* a\n* b\n}}", "a\nb"),
        ("pl", "Wynik: {{bilans|wygrane=8|przegrane=2}}", "Wynik: wygrane: 8, przegrane: 2"),
        ("pl", "{{Inne znaczenia|rzeka|Ulse}}\n{{Dopracować|data=2020-01}}\nTekst.", "Tekst."),
        ("pl", "Tekst.{{odn|Nowak|1990|s=4}} Dalej{{fakt|data=2020-01}}.", "Tekst. Dalej."),
        ("it", "* {{Libro raro|titolo=Maree|autore=Ada|anno=1990}}", ""),
        ("pl", "{{Szablon nawigacyjny\n|group1=Rzeki\n|list1=[[Ulse]]\n}}\n{{Rzeki Europy}}", ""),
    ],
)
def test_unknown_templates(language, wikitext, shown):
    assert text_of(wikitext, language) == shown


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_rule_runs_and_leaves_no_notation(code):
    language = load_language(code)
    assert len(language.months) in (0, 12)
    for name in {rule: name for name, rule in language.templates.items()}.values():
        for arguments in ("", "|1931|4|27|name=x"):
            wikitext = "A {{" + name.replace("*", "x") + arguments + "}} b"
            (block, *_) = extractor(code).extract(wikitext, "A").blocks
            assert not {"@", "<", "}"} & set(block.text.replace("|}", "")), wikitext
