from wikitrail.index.system.wording import counted


def test_one_alone_is_singular():
    assert [counted(count, "page") for count in (0, 1, 1200)] == [
        "0 pages",
        "1 page",
        "1,200 pages",
    ]
