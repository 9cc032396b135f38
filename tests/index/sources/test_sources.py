import gzip
import io
import random
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from tests.index.dumps import dump, lines, page, redirect, revision, saved
from wikitrail.index.build.detect import open_source
from wikitrail.index.sources import cutting
from wikitrail.index.sources.clues import date_in_name, guess_language
from wikitrail.index.sources.source import START, TOO_LARGE, EndsEarlyError, Fault, RawPage
from wikitrail.index.system.errors import WikitrailError

PEAR = page("Pear", "A fruit.")
PLUM = page("Plum", "Another fruit.")


@pytest.fixture
def source_of(tmp_path):
    return lambda content, language=None: open_source(saved(tmp_path / "file", content), language)


def pages_in(source):
    portions = filter(None, source.portions(START, 1))
    return [page for portion in portions for page in portion.batch.pages()]


def lines_of_first_page(source):
    batch = next(filter(None, source.portions(START, 1))).batch
    return [block.text for block in batch.markup.extract(next(batch.pages())).blocks]


def zipped():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("dump.xml", dump(PEAR))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("name", "articles", "redirects", "language"),
    [
        ("enwiki-2016-sample.xml.bz2", 106, 99, "en"),
        ("enwiki-table-markup.xml.bz2", 5, 0, "en"),
        ("bgwiki-2017-utf16.xml.bz2", 1, 0, "bg"),
        ("enwiki-2022-sample.xml.bz2", 139, 111, "en"),
        ("jawiki-2022-sample.xml.bz2", 204, 19, "ja"),
        ("ltgwiki-2017-pages-articles.xml", 903, 147, "ltg"),
        ("elwikivoyage-2019-sample.xml.bz2", 1310, 208, "el"),
        ("elwikivoyage-pages-articles.xml-p1p358.bz2", 123, 16, "el"),
        ("elwikivoyage-pages-articles.xml-p359p1020.bz2", 253, 13, "el"),
        ("elwikivoyage-multistream.xml.bz2", 16, 0, "el"),
        ("enwiki-export-pear.xml", 1, 0, "en"),
        ("enwiki-export-history.xml", 1, 0, "en"),
        ("enwiki-export-history-schema03.xml", 1, 0, "en"),
    ],
)
def test_real_dumps_have_their_published_counts(shared_data, name, articles, redirects, language):
    source = open_source(shared_data / "dumps" / name, None)
    is_article = [page.target is None for page in pages_in(source)]
    assert (is_article.count(True), is_article.count(False)) == (articles, redirects)
    assert source.site.language == language


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("elwikivoyage-stub-history.xml.gz", "is a stub dump"),
        ("elwikivoyage-multistream-index.txt.bz2", "only the index"),
        ("enwiki-20240801-dumpstatus.json", "holds no pages"),
    ],
)
def test_real_files_without_pages_are_refused_with_their_cause(shared_data, name, cause):
    with pytest.raises(WikitrailError, match=cause):
        open_source(shared_data / "dumps" / name, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"Dear diary", "is not a dump"),
        (b"<html><body>404</body></html>", "is not a dump"),
        (random.Random(0).randbytes(5000), "is not a dump"),
        (zipped(), "is an archive"),
        (gzip.compress(dump(PEAR))[:12], "ends in the middle of its compressed data"),
        (b'{"question": "Why?"}\n', 'it has no "title"'),
        (b'[{"title": "Pear", "text": "A fruit."}]', "one object a line"),
        (b'<!DOCTYPE m [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + dump(PEAR), "DOCTYPE"),
        (b"<mediawiki>" + b"<a>" * 1_000_000, "nested too deeply"),
        (b'<?xml version="1.0" encoding="klingon"?>' + dump(PEAR), "unknown encoding klingon"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_their_cause(source_of, content, cause):
    with pytest.raises(WikitrailError, match=cause):
        source_of(content)


def test_a_page_keeps_its_ids_and_a_redirect_its_fragment(source_of):
    content = dump(page("A & B", "x < y", number=7), redirect("AB", "A & B", "#Use"))
    assert pages_in(source_of(content)) == [
        RawPage("A & B", "x < y", None, None, 7, 7, "2020-01-02T03:04:05Z"),
        RawPage("AB", "", "A & B", "Use", 1, 1, "2020-01-02T03:04:05Z"),
    ]


def test_an_old_schema_tells_namespaces_and_redirects_by_their_text(source_of):
    pages = (
        page("Natter:Pear", "Hello"),
        page("Pear: a life", "A book."),
        page("P", "#REDIRECT [[Q]]"),
    )
    found = pages_in(source_of(dump(*pages).replace(b"<ns>0</ns>", b"")))
    assert [(page.title, page.target) for page in found] == [("Pear: a life", None), ("P", "Q")]


def test_a_declared_encoding_is_followed(source_of):
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + dump(page("Café", "x")).decode()
    assert pages_in(source_of(text.encode("latin-1")))[0].title == "Café"


def test_dumps_laid_end_to_end_are_read_as_one(source_of):
    assert [page.title for page in pages_in(source_of(dump(PEAR) + dump(PLUM)))] == ["Pear", "Plum"]


@pytest.mark.parametrize("years", [(2001, 2009, 2005), (2009, 2001), (2001, 2009)])
def test_the_newest_revision_is_read(source_of, years):
    history = "".join(revision(f"Of {year}", year, year) for year in years)
    (found,) = pages_in(source_of(dump(page("Pear", inside=history))))
    assert (found.text, found.revision) == ("Of 2009", 2009)


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(cutting, "_SHRINK_EVERY_BYTES", 500_000)
    monkeypatch.setattr(cutting, "LARGEST_PAGE_BYTES", 1_000_000)


def with_peak_memory(call):
    tracemalloc.start()
    try:
        return call(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_huge_history_does_not_fill_the_memory(source_of, small_limits):
    years = [*range(1000, 1200), 2009, *range(1200, 1400)]
    history = "".join(revision(f"Of {year}" + " " * 100_000, year, year) for year in years)
    source = source_of(dump(page("Pear", inside=history), PLUM))
    (pear, plum), peak = with_peak_memory(lambda: pages_in(source))
    assert (pear.text.strip(), plum.title) == ("Of 2009", "Plum")
    assert peak < len(history) / 4


@pytest.mark.parametrize("kind", ["xml", "json"])
def test_a_huge_page_is_skipped_without_filling_the_memory(source_of, small_limits, kind):
    texts = {"Pear": "A fruit.", "Huge": "word " * 8_000_000, "Plum": "Another."}
    source = source_of(
        dump(*(page(*item) for item in texts.items()))
        if kind == "xml"
        else lines(*({"title": title, "text": text} for title, text in texts.items()))
    )
    (pear, huge, plum), peak = with_peak_memory(lambda: pages_in(source))
    assert (pear.text, huge, plum.text) == ("A fruit.", Fault("Huge", TOO_LARGE), "Another.")
    assert peak < len(texts["Huge"]) / 4


@pytest.mark.parametrize(
    ("inside", "reason"),
    [
        ("<revision><text>a & b</text></revision>", "its XML is faulty"),
        ("<revision><text>&lol;</text></revision>", "its XML is faulty (undefined entity)"),
        ("<a>" * 100_000 + "</a>" * 100_000, "its XML is nested too deeply"),
        ('<revision><text deleted="deleted" /></revision>', "the dump does not hold its text"),
        ("", "the dump does not hold its text"),
    ],
    ids=["ampersand", "entity", "nesting", "deleted", "no revision"],
)
def test_a_bad_page_does_not_harm_its_neighbours(source_of, inside, reason):
    pear, bad, plum = pages_in(source_of(dump(PEAR, page("Bad", inside=inside), PLUM)))
    assert (pear.text, bad.title, plum.text) == ("A fruit.", "Bad", "Another fruit.")
    assert bad.reason.startswith(reason)


@pytest.mark.parametrize(
    "content",
    [
        dump(PEAR, redirect("P", "Pear"), PLUM),
        lines({"title": "Pear", "text": "A [[fruit]].", "id": 1}, {"title": "P", "redirect": "Q"}),
    ],
    ids=["xml", "json"],
)
def test_garbled_files_are_read_or_refused_but_never_crash(source_of, content):
    chance, outcomes = random.Random(4), set()
    for _ in range(400):
        at, other = (chance.randrange(len(content)) for _ in range(2))
        filling = chance.choice([chance.randbytes(2), content[other : other + 30], b""])
        garbled = content[:at] + filling + content[at + chance.choice([0, 1, 20, 9999]) :]
        try:
            outcomes.update(map(type, pages_in(source_of(garbled))))
        except (WikitrailError, EndsEarlyError):
            outcomes.add(None)
    assert outcomes >= {RawPage, Fault, None}


@pytest.mark.parametrize(
    ("base", "base_url", "licence"),
    [
        ("https://ja.wikipedia.org/wiki/Main", "https://ja.wikipedia.org/wiki/", "CC BY-SA"),
        ("https://wikipedia.org.example/wiki/A/B", "https://wikipedia.org.example/wiki/", None),
        ("http://lab.example/index.php?title=A", "http://lab.example/index.php?title=", None),
        ("http://lab.example/docs/Home", "http://lab.example/docs/", None),
        ("javascript:alert(1)//wiki/", None, None),
    ],
)
def test_the_address_and_licence_follow_from_the_main_page(source_of, base, base_url, licence):
    site = source_of(dump(PEAR, base=base)).site
    assert (site.wiki, site.base_url, site.licence) == ("Orchard", base_url, licence)


def test_json_lines_keep_good_lines_and_name_bad_ones(source_of):
    content = b"".join([
        b"not json\n",
        b'{"Title": 1984, "TEXT": "A novel.", "id": "12", "url": "https://a.example/1984"}\r\n\n',
        b'{"title": "Orwell", "redirect": "1984"}\n',
        b'{"title": "Half", "text": "\\ud83d", "url": "file:///etc"}\n',
        b'{"title": "Mute"}\n{"title": "Caf\xe9", "text": ""}\n',
        b"[" * 100_000 + b"\n",
        b'{"title": "Last", "text": "No line end.", "redirect": 0}',
    ])  # fmt: skip
    assert pages_in(source_of(content)) == [
        Fault("not json", "its line is not valid JSON"),
        RawPage("1984", "A novel.", page_id=12, url="https://a.example/1984"),
        RawPage("Orwell", target="1984"),
        RawPage("Half", "?"),
        Fault("Mute", 'it has no "text"'),
        Fault("Caf\ufffd", "its line is not UTF-8"),
        Fault("[" * 60, "its line is nested too deeply"),
        RawPage("Last", "No line end."),
    ]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r", b",\n"])
def test_json_lines_as_other_tools_write_them(source_of, line_end):
    content = lines(
        {"title": "Pear\0", "text": "a", "id": 1.0}, {"title": "\x1b[32mPlum\x1b[0m", "text": "b"}
    )
    assert pages_in(source_of(content.replace(b"\n", line_end))) == [
        RawPage("Pear", "a", page_id=1),
        RawPage("Plum", "b"),
    ]


def test_json_lines_that_stop_in_a_line_end_early(source_of):
    with pytest.raises(EndsEarlyError, match="in the middle of a line"):
        pages_in(source_of(b'{"title": "A", "text": "a"}\n{"title": "B", "te'))


def test_plain_text_is_kept_as_it_is_and_wikitext_is_read(source_of):
    odd = {"title": "R", "text": "x[[1]] is <first>.\n\n * it's ''so''"}
    plain = [{"title": str(n), "text": "Plain."} for n in range(9)]
    assert lines_of_first_page(source_of(lines(odd, *plain))) == [
        "x[[1]] is <first>.",
        "* it's ''so''",
    ]
    marked = {"title": "Pear", "text": "The '''pear''' is a [[fruit]].<ref>Note</ref>"}
    assert lines_of_first_page(source_of(lines(marked))) == ["The pear is a fruit."]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tokyo (東京) is the capital of Japan, and its largest city.", "en"),
        ("Googleは、World Wide Web上で最も多く使われている。", "ja"),
        ("北京是中国的首都。", "zh"),
        ("Η Αθήνα (Athens) είναι η πρωτεύουσα.", "el"),
        ("", "en"),
    ],
)
def test_the_language_is_guessed_from_the_script(text, language):
    assert guess_language(text) == language


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("enwiki-20240801-pages-articles.xml.bz2", "2024-08-01"),
        ("enwiki-2026-03-01-p10p1147431.xml.bz2", "2026-03-01"),
        ("enwiki-latest-pages-articles16.xml-p20460153p20570312.bz2", None),
        ("enwiki-latest-pages-articles.xml-p20110101p20121212.bz2", None),
        ("notes-20241399.xml", None),
    ],
)
def test_the_date_is_read_from_the_name(name, date):
    assert date_in_name(Path(name)) == date
