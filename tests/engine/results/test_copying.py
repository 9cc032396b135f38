from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from tests.engine.results.replies import DECLINED, GROUNDED, LISTED, LIT, REMEMBERED, SOURCE, saved
from tests.engine.results.test_reports import HOSTILE, Page
from wikitrail.engine.agent.steps import Citation, ReplySentence
from wikitrail.engine.results.history.copying import copied

TWO_RUNS = """\
## Who designed Tarn Light?

Odile Varn designed it. [1] It was first lit in 1871. [1][2]

*Supported by the library*

**Sources**

1. [Tarn Light](https://c.example/T) › History (Coastwiki, 2024-05-01)
   > Odile Varn drew its plans.

2. [Tarn Light](https://c.example/T) (Coastwiki, 2024-05-01)
   > The lamp was kindled in 1871.

## Who kept it?

Understood as: Who kept Tarn Light?

Its keepers were:

- Ines Roe [1]
- Bo Lund [1]

*Supported by the library*

**Sources**

1. Keepers (Coastwiki, 2024-05-01)
   > Ines Roe and Bo Lund kept it.

Quotations are from these pages of Coastwiki, by their contributors, under CC BY-SA 4.0.
"""


def pages(*runs, **options):
    markdown, html = copied(runs, **options)
    return Page(MarkdownIt().render(markdown)), Page(html)


def test_markdown_has_the_questions_replies_and_sources():
    assert copied([saved(GROUNDED), saved(LISTED)]).markdown == TWO_RUNS


def test_rich_text_says_the_same_in_the_same_shape():
    rendered, rich = pages(saved(GROUNDED), saved(LISTED))
    assert "".join(rich.text.split()) == "".join(rendered.text.split())
    shapes = [
        [tag for tag in page.tags if tag[0] in ("h2", "ul", "ol", "li", "blockquote")]
        for page in (rendered, rich)
    ]
    assert shapes[0] == shapes[1]
    assert [a["href"] for tag, a in rich.tags if tag == "a"] == ["https://c.example/T"] * 2


def test_a_guess_is_left_out_and_memory_is_marked():
    for page in pages(saved(DECLINED), saved(REMEMBERED)):
        assert "Zanzibar" not in page.text and "Sources" not in page.text
        assert "Closest passages" in page.text and "from the model's memory" in page.text


def test_the_labels_follow_the_library_unless_a_language_is_given():
    run = saved(LISTED, source=SOURCE._replace(language="ja"))
    assert all("質問の解釈" in page.text and "出典" in page.text for page in pages(run))
    assert all("Sources" in page.text for page in pages(run, language="en"))


@pytest.mark.parametrize("text", [HOSTILE, "(www.e.org)", "1. Ulm", "--- ", "> a ![b](c)", "# Ulm"])
def test_text_stays_text(text):
    answer = replace(
        GROUNDED,
        question=text,
        understood=f"{text}?",
        reply=f"{text}{text}\n- {text}",
        sentences=(ReplySentence(text, (0,), True),) * 3,
        citations=(Citation(text, text, text, 0, "javascript:a()"),),
    )
    run = saved(answer, source=SOURCE._replace(wiki=text))
    for page in pages(run):
        assert page.text.count(text.strip()) == 10
        tags = [tag for tag, _ in page.tags]
        assert not {"a", "img", "hr", "h1"} & set(tags)
        assert [tags.count(tag) for tag in ("ol", "ul", "blockquote")] == [1, 1, 1]


def test_the_tenth_quote_stays_under_its_source():
    rendered, _ = pages(saved(replace(GROUNDED, citations=(LIT,) * 11)))
    assert [tag for tag, _ in rendered.tags].count("ol") == 1
