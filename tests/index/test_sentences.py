import random

from wikitrail.index.page import Block, Link, Page
from wikitrail.index.sentences import LONGEST_SENTENCE, page_sentences


def test_sentences_know_their_section_and_links():
    prose = "Dr. Ode joined the U.S. Army in Ulm. She left in 1920."
    page = Page(
        "Ode",
        (
            Block("field", "born: 1890. Ulm"),
            Block("heading", "Life", 2),
            Block("paragraph", prose, links=(Link(32, 35, "Ulm (city)"),)),
        ),
    )
    assert [(s.text, s.section, s.links) for s in page_sentences(page, "en")] == [
        ("born: 1890. Ulm", None, ()),
        ("Dr. Ode joined the U.S. Army in Ulm.", "Life", ("Ulm (city)",)),
        ("She left in 1920.", "Life", ()),
    ]


def test_japanese_is_split_outside_quotes():
    page = Page("町", (Block("paragraph", "港の町である。「来た。見た」と書いた。終わり"),))
    texts = [sentence.text for sentence in page_sentences(page, "ja")]
    assert texts == ["港の町である。", "「来た。見た」と書いた。", "終わり"]


def test_a_japanese_sentence_may_begin_with_a_digit_or_a_small_letter():
    texts = [
        "橋がある。",
        "1990年に直した（古い。2本目）。",
        "iPodも売る。",
        "２０００年に閉じた。",
    ]
    page = Page("町", (Block("paragraph", "".join(texts)),))
    assert [sentence.text for sentence in page_sentences(page, "ja")] == texts


def test_sentences_are_verbatim_short_and_lose_nothing():
    chance = random.Random(3)
    pieces = ["Word", " ", " ", ". ", "。", "語", "😀", ", ", '"', "(", ")", "é", "x" * 300, "…"]
    for _ in range(200):
        texts = ("".join(chance.choices(pieces, k=chance.randint(1, 40))) for _ in range(3))
        kinds = ["paragraph", "row"]
        page = Page("T", tuple(Block(chance.choice(kinds), f"A{text}.") for text in texts))
        sentences = list(page_sentences(page, chance.choice(["en", "ja", "xx"])))
        for sentence in sentences:
            assert page.text.startswith(sentence.text, sentence.start)
            assert len(sentence.text) <= LONGEST_SENTENCE
        assert "".join("".join(s.text for s in sentences).split()) == "".join(page.text.split())
