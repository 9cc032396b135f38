import json
import random

import pytest

from wikitrail.index.documents.files import UnreadableError, decode

WESTERN = [
    ["Who wrote Les Misérables?", "Where is São Paulo?"],
    ["Is Zürich the capital of Switzerland?", "Who was Antonín Dvorak?"],
    ["Who painted “The Scream”?", "What is Norway’s capital?"],
    ["The café opened in 1990 – or in 1991.", "It cost £5."],
    ["Où est né Molière ?", "Quelle est la capitale du Québec ?"],
    ["Wie groß ist München?", "Wer gründete die Universität Köln?"],
    ["¿Dónde nació García Márquez?", "¿Cuál es la capital de España?"],
    ["Who is Beyoncé?", "How tall is Everest?"],
    ["Water boils at 100 °C.", "Paris is in France."],
    ["Who is Björk?", "Where is Málaga?"],
    ["What’s the longest river?", "Who’s the author of Emma?"],
    ["Who was Gödel?", "What is El Niño?"],
    ["Hvor ligger Tromsø?", "Når ble Ålesund grunnlagt?"],
    ["The war—a long one—ended in 1945.", "Rome is in Italy."],
]
JAPANESE = [
    ["富士山の高さは？", "日本の首都はどこですか？"],
    ["夏目漱石は『こころ』を書いた。", "琵琶湖は滋賀県にある。"],
    ["東京タワーの高さ", "大阪城"],
    ["Who wrote 源氏物語?", "Where is 京都?"],
]
OTHERS = {
    "cp1251": [
        ["Кто написал «Войну и мир»?", "Где находится Байкал?"],
        ["Яка столиця України?", "Хто написав «Кобзар»?"],
        ["Who was Пушкин?", "Where is Москва?"],
    ],
    "cp1250": [
        ["Kdo složil Novosvětskou symfonii?", "Kde leží Plzeň a Třebíč?"],
        ["Gdzie urodził się Lech Wałęsa?", "Jak duża jest Łódź?"],
        ["Ki írta a Pál utcai fiúkat?", "Hol született Petőfi Sándor?"],
        ["Who was Antonín Dvořák?", "Where is Łódź?"],
    ],
    "cp1253": [["Ποιος έγραψε την Οδύσσεια;", "Πού είναι η Αθήνα;"]],
    "cp1254": [["Türkiye'nin başkenti neresidir?", "Ağrı Dağı kaç metredir?"]],
    "cp1255": [["מהי בירת צרפת?", "מי כתב את הספר הזה?"]],
    "cp1256": [["ما هي عاصمة مصر؟", "أين يقع نهر النيل؟"]],
    "cp1257": [
        ["Kur atrodas Rīga?", "Kāda ir Latvijas garākā upe?"],
        ["Kas įkūrė Vilnių?", "Kur yra Klaipėda?"],
    ],
    "cp874": [["เมืองหลวงของไทยคืออะไร", "ใครเขียนพระอภัยมณี"]],
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SAVED = {
    **dict.fromkeys(["cp1252", "mac-roman"], WESTERN),
    **dict.fromkeys(["cp932", "euc-jp"], JAPANESE),
    **dict.fromkeys(UNICODE, WESTERN + JAPANESE + OTHERS["cp1251"]),
    **OTHERS,
}


def as_text(lines):
    return "".join(f"{line}\n" for line in lines)


def as_csv(lines):
    return "id,question\r\n" + "".join(f'{n},"{line}"\r\n' for n, line in enumerate(lines, 1))


def as_json_lines(lines):
    return as_text(json.dumps({"question": line}, ensure_ascii=False) for line in lines)


def after_much_ascii(lines):
    return "Who built the bridge?\n" * 20_000 + as_text([" ".join(lines)])


# chardet takes these for another code page.
TOO_FEW_CLUES = [
    ("cp1252", as_json_lines, "The war—a long one—ended in 1945."),
    ("mac-roman", as_csv, "Is Zürich the capital of Switzerland?"),
    ("mac-roman", as_text, "Who is Beyoncé?"),
    ("mac-roman", after_much_ascii, "Who is Beyoncé?"),
    ("cp932", as_json_lines, "Who wrote 源氏物語?"),
    ("euc-jp", as_json_lines, "Who wrote 源氏物語?"),
]


@pytest.mark.parametrize("encoding", SAVED)
@pytest.mark.parametrize("form", [as_text, as_csv, as_json_lines, after_much_ascii])
def test_a_file_is_read_as_it_was_saved(encoding, form):
    for lines in SAVED[encoding]:
        if (encoding, form, lines[0]) not in TOO_FEW_CLUES:
            assert decode(form(lines).encode(encoding)) == form(lines)


def test_a_named_encoding_settles_what_has_too_few_clues():
    for encoding, form, line in TOO_FEW_CLUES:
        assert decode(form([line]).encode(encoding), encoding) == form([line])


def test_utf_8_is_never_misread():
    chance = random.Random(7)
    pieces = [
        *"aZ 9,\\~\n\r\t\x0c\x1a\x7f\x85éß€’яあ漢\U0001f600\ufffd",
        *("\x1b[0m", "\x1b$B", "~{", "+/v8", "+AOk-", "MZ", "ID3", "GIF89a", "BM", "plain " * 200),
        *(
            '<meta charset="cp1251">',
            '<?xml version="1.0" encoding="EUC-JP"?>',
            "# coding: cp932\n",
        ),
    ]
    for _ in range(2000):
        text = "".join(chance.choices(pieces, k=chance.randrange(9)))
        assert decode(text.encode()) == text


@pytest.mark.parametrize("lines", [WESTERN[0], WESTERN[2], JAPANESE[0], OTHERS["cp1251"][0]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_stray_byte_is_named_and_garbles_nothing(lines, encoding):
    with pytest.raises(UnreadableError, match="line 3 holds a byte"):
        decode(as_text(lines).encode(encoding) + b"Is it a caf\xe9?\n")


def test_a_picture_is_no_text():
    with pytest.raises(UnreadableError, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(1).randbytes(500))
