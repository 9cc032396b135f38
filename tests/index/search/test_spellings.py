"""Names as people type them."""

import json
from pathlib import Path

import pytest

from tests.index.dumps import build, lines, opened, saved
from wikitrail.index.search.by_title import lookup
from wikitrail.index.search.guided import guided_search, plain_search
from wikitrail.index.search.typos import without_slips

REPORTED = Path(__file__).parents[2] / "reported" / "search.jsonl"
CASES = [json.loads(line) for line in REPORTED.read_text(encoding="utf-8").splitlines()]

ENGLISH = {
    "C": "C is a language designed by Odile Varn. C is old, and C is small.",
    "C++": "C++ is a language with classes. It was designed by Benno Tresk.",
    "C#": "C# is a language that was designed by Ana Roe.",
    "F": "F is a letter. It was created long ago.",
    "F# (programming language)": "F# is a language that was created by Bo Lund.",
    "Net": "A net is a mesh. The net was released into the sea.",
    ".NET": ".NET is a platform. It was released in 2002.",
    ".NET Micro Framework": "It runs on small boards.",
    "A* search": "It finds short paths, and was invented in 1968.",
    "Search": "A search is a hunt. It was invented early.",
    "Reel": "Reel is a studio that was launched in 1930.",
    "Reel+": "Reel+ is a streaming service that was launched in 2019.",
    "÷": "÷ is a record by Salt Hours from 2017.",
    "!!!": "!!! is a group from Drossel.",
    "&": "& is a record by Salt Hours.",
    "Salt Hours": "Salt Hours is a band that formed in 1990 and released two records.",
    "Maeve O’Dunleary": "Maeve O’Dunleary was a surveyor. She was born in Sligo.",
    "Maeve Tresk": "Maeve Tresk was born in Ulm.",
    "St Orrin's": "St Orrin's is a parish of 400 people.",
    "St Orrin": "St Orrin was a monk, and a parish has his name.",
    "Kaʻilua": "Kaʻilua is a bay.",
    "Kaʻilua Airport": "Kaʻilua Airport serves Kaʻilua and the bay of Kaʻilua.",
    "Tollans Wake": "Tollans Wake is a novel, written by Hesper Quill.",
    "Wake": "A wake is a vigil, often written of.",
    "Søndervåg": "Søndervåg is a port with 900 people.",
    "Søndervåg Museum": "Søndervåg Museum is in Søndervåg, and tells of Søndervåg.",
    "Đurovac": "Đurovac is a village.",
    "Weißbach": "Weißbach is a stream.",
    "Ærløse": "Ærløse is a farm.",
    "Mühlau": "Mühlau is a mill town.",
    "Łask": "Łask is a town with a long history and a population of 17,000.",
    "Lask": "Lask is a club.",
    "Tarnwick": "Tarnwick is a town. Its population is 8,200. Its mayor is Corvin Ashlade.",
    "Perrow": "Perrow is an island. Its population is 640.",
    "Ireland": "Ireland is an island.",
    "Zambia": "Zambia is a country.",
    "Austria": "Austria is a country.",
    "Iran": "Iran is a country.",
    "Marten": "The marten is an animal. Unlike Martin Quill, it lives in woods.",
    "Reporter": "A person with a notebook.",
    "Photosynthesis": "Photosynthesis makes sugar from light.",
}
JAPANESE = {
    "國澤驛": "國澤驛は、1910年に開業した。",
    "国沢町": "国沢町には駅がある。",
    "山﨑渡邊記念館": "1980年に開館した。",
    "山崎町": "山崎町には記念館がある。",
    "霧ヶ峯": "霧ヶ峯は山である。",
    "霧": "霧は峰にかかる。",
    "葛\U000e0100原寺": "寺である。",
    "ヰスキー館": "酒の博物館である。",
    "斉田": "斉田は村である。",
    "齊田": "齊田は古くからの港であり、船が多い。",
    "C": "Cは言語である。Cは1972年に設計された。",
    "C++": "C++は言語である。1985年に設計された。",
}


def library_of(pages, language, backend, folder, *more):
    rows = lines(*({"title": title, "text": text} for title, text in pages.items()), *more)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(folder / "home"))
        build(folder / "wiki", saved(folder / "rows", rows), backend=backend, language=language)
        return opened(folder / "wiki")


@pytest.fixture(scope="module", params=["whoosh", "tantivy"])
def english(request, tmp_path_factory):
    redirect = {"title": "Tarnwyke", "redirect": "Perrow"}
    with library_of(ENGLISH, "en", request.param, tmp_path_factory.mktemp("en"), redirect) as wiki:
        yield wiki


@pytest.fixture(scope="module", params=["whoosh", "tantivy"])
def japanese(request, tmp_path_factory):
    with library_of(JAPANESE, "ja", request.param, tmp_path_factory.mktemp("ja")) as wiki:
        yield wiki


def first(library, query, search=guided_search):
    return search(library, query, 3)[0].page.title


@pytest.mark.parametrize("backend", ["whoosh", "tantivy"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reported_queries(tmp_path, case, backend):
    pages = {page["title"]: page["text"] for page in case["pages"]}
    with library_of(pages, case["lang"], backend, tmp_path) as library:
        assert first(library, case["query"]) == case["first"]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("Who designed C?", "C"),
        ("who designed c++", "C++"),
        ("Who is C++'s designer?", "C++"),
        ("Who designed C#?", "C#"),
        ("Who designed C♯?", "C#"),
        ("Who created F#?", "F# (programming language)"),
        ("When was .NET released?", ".NET"),
        ("When was the net released?", "Net"),
        ("What is the NET Micro Framework?", ".NET Micro Framework"),
        ("When was A* search invented?", "A* search"),
        ("When was Reel+ launched?", "Reel+"),
        ("When was Reel launched?", "Reel"),
        ("!!!", "!!!"),
        ("When was ÷ released?", "÷"),
        ("Who formed !!!?", "!!!"),
        ("band & records", "Salt Hours"),
        ("ODunleary", "Maeve O’Dunleary"),
        ("where was maeve o'dunleary born", "Maeve O’Dunleary"),
        ("Where was Maeve O Dunleary born?", "Maeve O’Dunleary"),
        ("How big is the parish of St Orrins?", "St Orrin's"),
        ("Where is Kailua?", "Kaʻilua"),
        ("Where is Ka'ilua?", "Kaʻilua"),
        ("Who wrote Tollan's Wake?", "Tollans Wake"),
        ("Where is Sondervag?", "Søndervåg"),
        ("Where is Soendervaag?", "Søndervåg"),
        ("Where is Durovac?", "Đurovac"),
        ("Where is Djurovac?", "Đurovac"),
        ("How long is the Weissbach?", "Weißbach"),
        ("Where is Aerlose?", "Ærløse"),
        ("Where is Muehlau?", "Mühlau"),
        ("Where is Mu\u0308hlau?", "Mühlau"),
        ("What is Lask?", "Lask"),
        ("What is Łask?", "Łask"),
        ("what is the population of tarnwcik", "Tarnwick"),
        ("What is Tranwick's population?", "Tarnwick"),
        ("What is the population of Perow?", "Perrow"),
        ("When did Salt Huors form?", "Salt Hours"),
        ("Where was Maeve ODunlery born?", "Maeve O’Dunleary"),
        ("Whose mayor is Ashlaid or Ashlad?", "Tarnwick"),
        ("How does photosynthsis work?", "Photosynthesis"),
    ],
)
def test_english_names(english, query, title):
    assert first(english, query) == title


@pytest.mark.parametrize(
    "question",
    [
        "What is the population of Iceland?",
        "Where is Gambia?",
        "Where is Australia?",
        "Where is Iraq?",
        "Who is Martin?",
        "Where is Tarnwyke?",
        "Who reported the fire at Perrow?",
        "When was Reel2 launched?",
        "is it martens or martena",
        "Who built the narrow bridge?",
    ],
)
def test_right_words_are_not_mended(english, question):
    assert without_slips(english, question) == question


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("国沢駅はいつ開業した？", "國澤驛"),
        ("山崎渡辺記念館の開館は？", "山﨑渡邊記念館"),
        ("霧ケ峰はどこ？", "霧ヶ峯"),
        ("葛原寺とは？", "葛\U000e0100原寺"),
        ("イスキー館とは？", "ヰスキー館"),
        ("斉田とは？", "斉田"),
        ("齊田とは？", "齊田"),
        ("C++はいつ設計された？", "C++"),
        ("Ｃ＋＋はいつ設計された？", "C++"),
    ],
)
def test_japanese_names(japanese, query, title):
    assert first(japanese, query) == title


def test_plain_search_pages_and_lookup_follow(english):
    assert [first(english, query, plain_search) for query in ("&", "c#")] == ["&", "C#"]
    titles = [english.page(title).title for title in ("maeve odunleary", "Sondervag", "lask")]
    assert titles == ["Maeve O’Dunleary", "Søndervåg", "Lask"]
    assert len(lookup(english.page("Søndervåg"), "sondervag", "en")) == 1
