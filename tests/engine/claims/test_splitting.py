import random

import pytest

from tests.index.documents.files import pdf_file, word_file
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.marking import mark
from wikitrail.engine.claims.splitting import pieces_of
from wikitrail.engine.results.as_json import item_json
from wikitrail.index.documents.document import LONGEST_DOCUMENT
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish


@pytest.fixture
def cut(coast):
    def cut(content):
        document = parse_document(
            content.encode() if isinstance(content, str) else content, "draft"
        )
        return [*map(item_json, finish(Checklist.of_document(document, coast)).items)]

    return cut


def claims(pieces):
    return [piece["claim"] for piece in pieces if "skipped" not in piece]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("Odile Varn was born in Eskmouth. She built towers.", "Odile Varn built towers."),
        ("Odile Varn built Tarn Light. It is tall.", "Tarn Light is tall."),
        ("Tarn Light was designed by Odile Varn. She is dead.", "Odile Varn is dead."),
        ("Odile Varn is old. In 1903 her son left.", "In 1903 Odile Varn's son left."),
        ("Odile Varn is old. Varn named it after her town.", "Odile Varn named it after her town."),
        ("Odile Varn lived in Eskmouth. The town is wet.", "Eskmouth is wet."),
        ("# Odile Varn\n\nShe built towers.", "Odile Varn built towers."),
        ("Ann Roe sings well. She met Bo Lund. He is a mayor.", "Bo Lund is a mayor."),
        ("Eskmouth lies on a coast, near Ulm. Its mayor is Bo.", "Eskmouth's mayor is Bo."),
        ("Eskmouth is wet. The harbour was dug in 1800.", "Eskmouth: the harbour was dug in 1800."),
        ("Eskmouth is wet. The walrus eats fish.", "The walrus eats fish."),
        ("Tarn Light is old. The Navy bought it in 1900.", "The Navy bought Tarn Light in 1900."),
        ("Seals are mammals. They eat fish.", "Seals eat fish."),
        ("Odile Varn was born in 1850 and died in 1910.", "Odile Varn died in 1910."),
        ("Odile Varn left in 1890; she never came back.", "Odile Varn never came back."),
        ("The film was shot and edited by Bo Lund.", "The film was shot and edited by Bo Lund."),
        ("I think that Tarn Light opened in 1880.", "Tarn Light opened in 1880."),
        ("Elizabeth I won the Best Queen prize.", "Elizabeth I won the Best Queen prize."),
        ("Odile Varn left. Life was hard. She sailed home.", "Odile Varn sailed home."),
        ("Ann Eskmouth wrote books. Eskmouth is a town.", "Eskmouth is a town."),
        ("Eskmouth is wet. It took years to drain a bog.", "It took years to drain a bog."),
        ("Odile Varn left. In Ulm she built a mill. She died there.", "Odile Varn died there."),
        (
            "It is a myth that Bo was short and he was shy.",
            "It is a myth that Bo was short and he was shy.",
        ),
        (
            "The hall holds maps and printed books from Ulm.",
            "The hall holds maps and printed books from Ulm.",
        ),
        ("# Odile Varn\n- Born in Eskmouth in 1850", "Odile Varn was born in Eskmouth in 1850."),
        ("| Town | Mayor |\n|-|-|\n| Eskmouth | Bo Lund |", "Eskmouth: mayor Bo Lund."),
        ("The Moon orbits our planet.", "The Moon orbits our planet."),
        ("Bo Lund said that tolls should end.", "Bo Lund said that tolls should end."),
        ("Ana Roe sang We Will Row You Home.", "Ana Roe sang We Will Row You Home."),
        ("Bo Lund left in ~~1878~~ 1879.", "Bo Lund left in 1879."),
        ("Bo Lund left in 1955.¹² He came back.", "Bo Lund came back."),
        ("森川文は技師である。大原一が橋を作った。", "大原一が橋を作った。"),
        ("白瀬山は火山である。京都は古都である。", "京都は古都である。"),
        ("森川文は技師である。彼女は1850年に生まれた。", "森川文は1850年に生まれた。"),
        ("白瀬山は火山である。1707年に噴火した。", "白瀬山は、1707年に噴火した。"),
        ("白瀬山は火山である。標高は900メートルである。", "白瀬山の標高は900メートルである。"),
        ("白瀬山は火山である。青野町は小さな町である。", "青野町は小さな町である。"),
    ],
)
def test_each_claim_stands_alone(cut, text, last):
    assert claims(cut(text))[-1] == last


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Who built Tarn Light?", "question"),
        ("Eskmouth is the most beautiful town.", "opinion"),
        ("Everyone should visit Eskmouth.", "opinion"),
        ("In my opinion, the town is old.", "opinion"),
        ("Saltmarsh (1942) is the most beautiful film.", "opinion"),
        ("# Some towns and rocks near the coast", "heading"),
        ("Notes on the coast", "heading"),
        ("```\nx = 1\n```", "code"),
        ("She built towers.", "unclear subject"),
        ("本当に火山だろうか。", "question"),
        ("この町は素敵だと思う。", "opinion"),
        ("It is " + "very " * 300 + "long.", "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_passed_over_is_listed_with_its_reason(cut, text, reason):
    assert [piece["skipped"] for piece in cut(text)] == [reason]


def test_markdown_keeps_its_places(cut):
    text = "- **Tarn Light** is a [tower](http://a.b/c_(d)).\r\n\r\n"
    text += "> Eskmouth is a wet &amp;\r\n> old town.\r\n"
    pieces = cut(text)
    assert claims(pieces) == ["Tarn Light is a tower.", "Eskmouth is a wet & old town."]
    assert [text[piece["start"] : piece["end"]] for piece in pieces] == [
        "**Tarn Light** is a [tower](http://a.b/c_(d)).",
        "Eskmouth is a wet &amp;\r\n> old town.",
    ]


def test_lines_without_full_stops_are_claims_of_their_own(cut):
    assert claims(cut("Eskmouth is a town on the coast\nHolm is a rock")) == [
        "Eskmouth is a town on the coast.",
        "Holm is a rock.",
    ]


def test_wrapped_lines_join_with_a_space_except_in_japanese(cut):
    assert claims(cut("Eskmouth is called 河口\nin the north.")) == [
        "Eskmouth is called 河口 in the north."
    ]
    assert claims(cut("橋は古い。森川文は1850\n年に生まれた。"))[-1] == "森川文は1850年に生まれた。"


def test_every_format_gives_the_same_claims(cut):
    prose = "Odile Varn was an engineer who designed the lighthouse at Eskmouth. She died in 1910."
    due = [prose.partition(" She")[0], "Odile Varn died in 1910."]
    pdf = pdf_file(
        ["My draft", "Notes", "Odile Varn was an engineer who designed the light-", "1"],
        ["My draft", "house at Eskmouth. She died in 1910.", "2"],
    )
    assert claims(cut(prose.encode("utf-16"))) == claims(cut(word_file("Notes", prose))) == due
    assert claims(cut(pdf)) == due
    assert [piece["page"] for piece in cut(pdf)] == [1, 1, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf_file([]), "no text layer"),
        (b"%PDF-1.4 and no more", "damaged"),
        (word_file("A")[:900], "damaged"),
        (b"{\\rtf1 Hello}", "not known"),
        (b" \n", "no text"),
        (b"a" * (LONGEST_DOCUMENT + 1), "Split it"),
    ],
    ids=["scan", "pdf", "docx", "rtf", "empty", "huge"],
)
def test_a_bad_document_is_refused_with_its_cause(cut, content, cause):
    with pytest.raises(WikitrailError, match=cause):
        cut(content)


def test_pieces_of_any_text_are_in_order_and_mark_all_of_it(coast):
    chance = random.Random(7)
    parts = [
        "She",
        "Varn",
        "is",
        "and died in",
        "it",
        ".",
        "。",
        "彼は",
        "?",
        ";",
        "\n",
        "\n\n",
        "\r\n",
    ]
    parts += [
        "*",
        "**",
        "`",
        "[a](b)",
        "![a](b)",
        "[1]",
        "# ",
        "- ",
        "> ",
        "|",
        "---",
        "&amp;",
        "\\",
        "・",
    ]
    for _ in range(300):
        text = "Start " + "".join(chance.choice(parts) + chance.choice(" \t ") for _ in range(18))
        document = parse_document(text.encode(), "draft")
        spans = [(piece.start, piece.end) for piece in pieces_of(document, coast)]
        assert all(0 <= start < end <= len(text) for start, end in spans), text
        assert spans == sorted(spans), text
        marked = [runs for _, runs in mark(document, spans).paragraphs]
        assert ["".join(r.text for r in runs) for runs in marked] == [
            p.text for p in document.paragraphs
        ]
