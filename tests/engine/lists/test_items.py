import csv
import io
import json
import random

import openpyxl
import pytest

from wikitrail.engine.lists.item import MOST_ITEMS, Hints, Item
from wikitrail.engine.lists.items import read_items
from wikitrail.index.documents.files import LARGEST_FILE_BYTES
from wikitrail.index.system.errors import WikitrailError

QUESTIONS = ["Who wrote “Café”, and when?", "Where is Kraków?"]


@pytest.fixture
def read(tmp_path):
    def read(content, **hints):
        path = tmp_path / "any.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_items(path, "question", hints=Hints(**hints))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_has_one_question_a_line(read, encoding, newline):
    content = newline.join([QUESTIONS[0], "", f" {QUESTIONS[1]} ", ""]).encode(encoding)
    assert read(content) == [Item(None, question) for question in QUESTIONS]


def test_shift_jis(read):
    assert read("富士山の高さは？\n".encode("cp932")) == [Item(None, "富士山の高さは？")]


def test_a_table_may_have_a_title_empty_rows_and_any_case(read):
    content = 'My list;;\n\nNote;ID; Question \nx;7;"Who; or what?"\n;;\n;8;Where, then?\n'
    assert read(content) == [Item("7", "Who; or what?"), Item("8", "Where, then?")]


def test_shift_jis_with_a_bad_byte(read):
    assert read("富士山の高さは何メートル？\n".encode("cp932") + b"\x82")[0].text[:3] == "富士山"


def test_an_array_of_texts(read):
    assert read('["Who?", "Why?"]') == [Item(None, "Who?"), Item(None, "Why?")]


def test_a_single_column_keeps_its_commas(read):
    assert read("question\nWho, or what?\n") == [Item(None, "Who, or what?")]


def test_a_row_that_an_unquoted_separator_split_is_not_misread(read):
    bad, good = read("id,question\n1,Who, or what?\n2,Why?\n")
    assert (bad.id, bad.text) == ("1", "")
    assert "more cells" in bad.error
    assert good == Item("2", "Why?")
    assert read("id,question,note\n1,Who, or what?,\n")[0].error


def test_a_stray_quotation_mark_swallows_no_rows(read):
    items = read('id,question\n1,"Heroes is by whom?\n2,"Up" is by whom?\n3,Why?\n')
    assert [item.text for item in items] == ['"Heroes is by whom?', '"Up" is by whom?', "Why?"]


def test_a_question_is_never_taken_for_a_header(read):
    lines = ["Who defined ego, id, and superego?", "What are claim, question, and command?"]
    assert read("\n".join(lines)) == [Item(None, line) for line in lines]


@pytest.mark.parametrize(
    "form",
    ["[\n A,\n A\n]", "[A, A]", "// mine\nA\nA", "A,\nA,\n", "```json\nA\nA\n```\n"],
    ids=repr,
)
def test_json_as_people_paste_it(read, form):
    assert read(form.replace("A", '{"id": 1, "question": "Who?"}')) == [Item(1, "Who?")] * 2


def test_a_bad_json_line_keeps_its_place(read):
    items = read('{"id": 1, "Question": "Who?"}\n{broken\n{"id": "c", "question": 3}\n')
    assert [(item.id, item.text, bool(item.error)) for item in items] == [
        (1, "Who?", False),
        (None, "", True),
        ("c", "", True),
    ]


def test_random_questions_survive_every_format(read):
    chance = random.Random(2)
    for _ in range(60):
        texts = ["Q" + "".join(chance.choices('ab ,;\t|"{語\n', k=9)) + "?" for _ in range(4)]
        expected = [Item(str(number), text) for number, text in enumerate(texts)]
        table = io.StringIO()
        writer = csv.writer(table, delimiter=chance.choice(",;\t|"))
        writer.writerows([("id", "question"), *((item.id, item.text) for item in expected)])
        lines = (json.dumps({"id": item.id, "question": item.text}) for item in expected)
        assert read(table.getvalue()) == read("\n".join(lines)) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n \n", "holds no question"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"PK\x03\x04\0\0", "damaged"),
        (b"\xd0\xcf\x11\xe0", "old Office format"),
        (b"%PDF-1.4", "--document"),
        (b"Why?\n" * (MOST_ITEMS + 1), "rows. Split it"),
        (b"id,text\n1,Who?\n", 'no "question" column'),
        (b"a" * (LARGEST_FILE_BYTES + 1), "Split it"),
    ],
    ids=["empty", "binary", "cut short", "xls", "pdf", "long", "no column", "huge"],
)
def test_a_bad_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(WikitrailError, match=cause):
        read(content)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_reads_like_a_clean_table(read):
    rows = [["Questions"], [], [None, "ID", "QUESTION"], [None, 1, "Who?"], [], [None, 2.0, "誰？"]]
    content = workbook(Notes=[["About", "this"]], Mine=rows)
    assert (
        read(content)
        == read("id,question\n1,Who?\n2,誰？")
        == [Item("1", "Who?"), Item("2", "誰？")]
    )
    assert read(workbook(Only=[["Who?"], ["Why?"]])) == [Item(None, "Who?"), Item(None, "Why?")]


@pytest.mark.parametrize(
    ("content", "flag", "hints"),
    [
        ("Text,Source\nWho?,a book\nWhy?,a film\n", "--column", {"column": "text"}),
        ("Questions,,\nid,text,source\n1,Who?,a\n2,Why?,b\n", "--column", {"column": "text"}),
        ("Questions\nid,text,source\n1,Who?,a\n2,Why?,b\n", "--column", {"column": "text"}),
        ("No, Text, From\n1, Who?, a\n2, Why?, b\n", "--column", {"column": "2"}),
        ("1\tWho?\n2\tWhy?\n", "--column 2", {"column": "2"}),
        ("1,Who?\n2,Why?\n", "--column 2", {"column": "2"}),
        ("question,question\nWho?,x\nWhy?,y\n", "--column 1", {"column": "1"}),
        (
            workbook(A=[["question"], ["So?"]], B=[["Who?"], ["Why?"]], C=[["question"]]),
            "--sheet",
            {"sheet": "B"},
        ),
    ],
    ids=[
        "other header",
        "padded title",
        "title",
        "spaced",
        "tabs",
        "commas",
        "twice",
        "sheets",
    ],
)
def test_what_is_ambiguous_names_the_flag_that_settles_it(read, content, flag, hints):
    with pytest.raises(WikitrailError, match=flag):
        read(content)
    assert [item.text for item in read(content, **hints)] == ["Who?", "Why?"]


def test_lines_with_commas_are_no_table(read):
    lines = ["Is Ulm, a city, old?", "Is Ghent, a port, big?", "Has it 1,200 boats, or 3,400?"]
    assert [item.text for item in read("\n".join(lines))] == lines
    assert [item.text for item in read("a|b?\nc|d?", whole_lines=True)] == ["a|b?", "c|d?"]


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\nid;question\n1;Who?\n",
        "| ID | Question |\n|---|---|\n| 1 | Who? |\n",
        "番号,質問,済み?\n1,Who?,\n番号,質問,済み?\n",
    ],
    ids=["excel", "markdown", "japanese and repeated"],
)
def test_other_tables(read, content):
    assert read(content) == [Item("1", "Who?")]
