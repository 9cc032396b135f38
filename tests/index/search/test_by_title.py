from wikitrail.index.search.by_title import lookup, search_title


def test_a_title_or_redirect_gives_the_first_five_sentences(coast):
    for title in ("Eskmouth", "esk"):
        found = search_title(coast, title)
        assert found.page.title == "Eskmouth"
        assert " ".join(sentence.text for sentence in found.sentences) == (
            "Eskmouth is a town. It is old. It is small. It is wet. It is calm."
        )


def test_the_opening_is_prose_not_the_infobox(coast):
    assert search_title(coast, "Odile Varn").sentences[0].text == "Odile Varn was an engineer."


def test_anything_else_gives_similar_titles(coast):
    similar = search_title(coast, "Odille Varn")
    assert similar[0] == "Odile Varn"
    assert len(similar) <= 5


def test_lookup_finds_each_sentence_in_order(coast):
    page = coast.page("Eskmouth")
    assert [(s.text, s.section) for s in lookup(page, "KITE", "en")] == [
        ("A kite festival has been held since 1987.", "Culture"),
        ("Kites are sold.", "Culture"),
    ]
    assert lookup(page, "volcano", "en") == lookup(page, " ", "en") == []
