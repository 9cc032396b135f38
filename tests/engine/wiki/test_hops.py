"""Questions that cross more pages than one Search shows."""

import contextlib

import pytest

from tests.engine.scripted import answer_to, finishing, texts
from tests.pages import library_of
from wikitrail.index.search.chain import chain_from
from wikitrail.index.search.guided import guided_search
from wikitrail.index.search.query import Query

PAGES = {
    "Gull": "Gull is a ferry. It was repaired by [[Kest Works|Kest]] and built by [[Norrin]].",
    "Kest Works": "Kest Works is a shipyard. Its founder was [[Ada Roe]].",
    "Norrin": "Norrin is a shipyard in [[Ulm]]. Its founder was [[Bo Lund]].",
    "Ada Roe": "Ada Roe was a smith. She was born in [[Ulm]].",
    "Bo Lund": "Bo Lund was a smith. He died in [[Ulm]]. He was born in [[Tarby]].",
    "Ulm": "Ulm is a town. Its mayor is Cy Penn.",
    "Tarby": "Tarby is a town. Its mayor is Di Voss. The town is twinned with [[Ulm]].",
}
QUESTION = (
    "Who is the mayor of the town where the founder of the shipyard that built Gull was born?"
)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with contextlib.closing(library_of(tmp_path_factory.mktemp("hops"), PAGES)) as library:
        yield library


@pytest.mark.parametrize(
    ("question", "pages"),
    [
        (QUESTION, ["Gull", "Norrin", "Bo Lund", "Tarby"]),
        (
            "Where was the founder of the yard that repaired Gull born?",
            ["Gull", "Kest Works", "Ada Roe"],
        ),
        ("Who built Gull?", ["Gull"]),
    ],
)
def test_a_chain_takes_the_link_beside_the_questions_words(library, question, pages):
    chain = chain_from(library, Query(library, question), guided_search(library, "Gull", 1)[0])
    assert [hop.found.page.title for hop in chain] == pages


def test_the_model_searches_on_for_the_last_page(library):
    replies = ["a", "Search[Tarby]", "b", *finishing("Di Voss", "The mayor of Tarby is Di Voss.")]
    answer = answer_to(QUESTION, library, *replies)
    assert texts(answer, "action")[1:] == ["Search[Tarby]", "Finish[Di Voss]"]
    assert answer.grounded and "Its mayor is Di Voss." in [c.quote for c in answer.citations]
