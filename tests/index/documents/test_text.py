import random
import textwrap
import unicodedata

import pytest

from wikitrail.engine.claims.splitting import pieces_of
from wikitrail.index.documents.formats import parse_document

NAMES = ["draft", "draft.txt", "draft.md"]
PROSE = [
    "Tarn Light was designed by Odile Varn in 1878 for the Eskmouth Harbour Board.",
    "The first keeper of the light retired at the age of 66.",
    "Bo Lund – a well-known mayor of Eskmouth – had the lamp replaced in 1950.",
    "Dr. Ann Roe measured the depth of Lake Orla as 61 m.",
    "The River Ulse reaches the North Sea after 87 km.",
]
JAPANESE = [
    "白瀬山は青野県の北部に位置する標高900メートルの火山である。",
    "森川文は1850年に青野町で生まれた土木技師である。",
    "大原一は東京帝国大学工学部を卒業して青野川大橋を設計した。",
]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "claim",
    [
        "A pallet measures 120*80*14 centimetres.",
        "A pallet measures 120cm*80cm*14cm.",
        "M*A*S*H ran for 2**3 or 3**2 years.",
        "1950. Odile Varn built Tarn Light.",
        "Holm has 100² cells on 5 metres² of land.",
        "476. Rome fell to Odoacer.",
        "箱の寸法は縦120cm*横80cm*高さ14cmである。",
    ],
)
def test_marks_that_are_meant_as_text_stay(claims_of, claim, name):
    assert claims_of(claim, name) == [claim]
    assert claims_of(f"# Notes\n\n{claim}", name) == [claim]


@pytest.mark.parametrize(
    "claim", [r"The file __init__.py lies in C:\_old\*.", "The tag <!-- a --> &amp; is old."]
)
def test_a_text_file_has_no_markup(claims_of, claim):
    assert claims_of(claim, "draft.txt") == [claim]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        "Rocks\n~~~~~\nHolm is a rock.\n\nTowns\n~~~~~\nUlm is a city.",
        "Holm is a rock.\n\n~~~~\n\nUlm is a city.\n\n~~~~\n",
        "Holm is a rock.\n\n```\nUlm is a city.",
        "Rocks\n=====\n1. Holm is a rock\n2. Ulm is a city",
        "•\tHolm is a rock\n•\tUlm is a city\n•\tWhy?",
        "\x1b[32mHolm is a ro\u200bck\x1b[0m\nUlm is a city\x1a",
        "> Holm is a\n> rock.\n>\n> Ulm is a city.",
    ],
)
def test_rules_and_markers_hide_nothing(claims_of, text, end, name):
    assert claims_of(text.replace("\n", end), name) == ["Holm is a rock.", "Ulm is a city."]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "lines",
    [
        [claim.rstrip(".") for claim in PROSE],
        [claim.rstrip(".") for claim in PROSE[:-1]] + PROSE[-1:],
        [claim.rstrip("。") for claim in JAPANESE[:-1]] + JAPANESE[-1:],
        ["Odile Varn was born in Eskmouth", "water boils at 100 degrees", "iPhones are phones"],
        ["Saltmarsh is the film that Bo Lund is known for", "Holm is a rock"],
        [
            "Odile Varn spent the last twenty years of a long life in the U.S.",
            "Bo Lund is a mayor.",
        ],
        ["東京は日本の首都", "白瀬山は高い", "さいたま市は県庁所在地"],
        ["1878. Odile Varn built Tarn Light", "1879. Bo Lund left Eskmouth"],
    ],
    ids=lambda lines: lines[-1][-12:],
)
def test_claims_written_one_to_a_line_stay_apart(claims_of, lines, name):
    claims = claims_of("\n".join(lines), name)
    assert [c.rstrip(".。").lower() for c in claims] == [x.rstrip(".。").lower() for x in lines]


@pytest.mark.parametrize("name", NAMES)
def test_prose_reads_the_same_at_any_width(claims_of, name):
    for width in range(30, 120):
        assert claims_of(textwrap.fill(" ".join(PROSE), width), name) == PROSE, width
    for width in range(15, 50):
        assert claims_of(textwrap.fill("".join(JAPANESE), width), name) == JAPANESE, width


@pytest.mark.parametrize("rest", ["1.", "66.", "1950.", "+ 3 in all.", "* 3 in all.", "– or not."])
def test_a_wrapped_line_may_begin_like_an_item(claims_of, rest):
    line = "The figure that Odile Varn wrote in the great book of Tarn Light read 5"
    assert claims_of(f"{line}\n{rest} Holm is a rock.") == [f"{line} {rest}", "Holm is a rock."]


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("| Name | Died | Born |\n|-|-|-|\n| Bo | | 1942 |\n| Al |", ["Bo: born 1942."]),
        ("| | Born |\n|-|-|\n| Bo | 1942<br>in Ulm |", ["Bo: born 1942 in Ulm."]),
        ("| | |\n|-|-|\n| Bo | 1942 |", ["Bo: 1942."]),
        ("Sign | Use | Year\n-|-|-\nBar | a \\| b | 1942", ["Bar: use a | b, year 1942."]),
        ("Holm has <b>10<sup>3</sup></b> <del>old</del> seals.", ["Holm has 10³ seals."]),
        ("Holm is a rock.[^a]\n\n[^a]: Ulm is a city.", ["Holm is a rock.", "Ulm is a city."]),
        ("- [x] Holm is ~~a\n  tree~~ a *rock*.", ["Holm is a rock."]),
        ("~~~\nHolm is a tree.\n~~~\nHolm is a rock.", ["Holm is a rock."]),
    ],
)
def test_markdown_is_read_as_it_is_shown(claims_of, text, due):
    assert claims_of(text, "draft.md") == due


@pytest.mark.parametrize("name", NAMES)
def test_decomposed_letters_are_composed_and_keep_their_places(coast, name):
    claims = ["Angoulême has a café", "ベルギーの首都はブリュッセルだ", "Huế is 서울's twin"]
    text = unicodedata.normalize("NFD", "\n\n".join(claims))
    pieces = list(pieces_of(parse_document(text.encode(), name), coast))
    assert [(piece.claim[:-1], piece.skipped) for piece in pieces] == [(c, None) for c in claims]
    assert [text[piece.start : piece.end] for piece in pieces] == text.split("\n\n")


@pytest.mark.parametrize("name", NAMES)
def test_every_letter_is_read_and_stands_at_its_place(name):
    chance = random.Random(11)
    parts = ["Word", "é", "語", " ", " ", "\n", "\n\n", "\r\n", ". ", "。", "*", "~~~~\n", "- "]
    parts += ["`", "_", "> ", "# ", "\t", ",", "\f", "\xad", "|"]
    for _ in range(500):
        text = "Start " + "".join(chance.choices(parts, k=25))
        paragraphs = parse_document(text.encode(), name).paragraphs
        read = [pair for p in paragraphs for pair in zip(p.places, p.text, strict=True)]
        letters = [pair for pair in enumerate(text) if pair[1].isalpha()]
        assert [pair for pair in read if pair[1].isalpha()] == letters, text


def test_a_markdown_table_may_begin_with_data(claims_of):
    assert claims_of("|Al|1901|\n|-|-|\n|Bo|1903|") == ["Al: 1901.", "Bo: 1903."]
    assert claims_of("|Port|1990|\n|-|-|\n|Holm|1,200|") == ["Holm: 1990 1,200."]


def test_a_name_keeps_its_small_first_letter(claims_of):
    assert claims_of("eBay was founded in 1995") == ["eBay was founded in 1995."]


@pytest.mark.parametrize("form", ["// exported\n{}\n", "```jsonl\n{}\n```\n"])
def test_pasted_json_lines_are_a_list(claims_of, form):
    assert claims_of(form.format('{"claim": "Ulm is old."}')) == ["Ulm is old."]


def test_a_mark_of_direction_is_no_part_of_a_claim(claims_of):
    claims = claims_of("The pier opened in 1901. \u200eIt closed in 1950.")
    assert claims == ["The pier opened in 1901.", "The pier closed in 1950."]
