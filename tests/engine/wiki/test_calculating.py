import pytest

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.steps import Citation, told
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.wiki.calculating import CalculatingWiki
from wikitrail.engine.wiki.guided import GuidedWiki

PROMPTS = load_prompts("en")
QUESTION = "How old was the kite festival in 2020?"
STORM = Citation("Holm Island", None, "A storm struck in 1987.", 0)
FESTIVAL = Citation("Eskmouth", None, "A kite festival has been held since 1987.", 0)
ELECTION = Citation("Eskmouth", None, "Ana Roe was elected in 2004.", 50)
BOATS = Citation("Eskmouth", None, "It has 40 boats.", 90)


@pytest.fixture
def steps():
    return [told("", (STORM, FESTIVAL, ELECTION, BOATS))]


@pytest.fixture
def wiki(coast, steps):
    return CalculatingWiki(GuidedWiki(coast, PROMPTS, QUESTION), coast, PROMPTS, QUESTION, steps)


def calculated(wiki, text):
    return wiki.act(Action("Calculate", text)).text


def test_it_is_on_offer_once_a_search_has_shown_something(wiki, steps):
    steps.clear()
    assert "Calculate" not in wiki.verbs
    steps.append(wiki.act(Action("Search", "Tarn Light")))
    assert {"Search", "Calculate"} <= set(wiki.verbs)


def test_a_result_cites_the_sentences_that_hold_its_values_and_bear_on_the_question(wiki):
    assert "17" in (result := calculated(wiki, "2004 - 1987"))
    assert wiki.worked == [(result, (ELECTION, FESTIVAL))]


def test_a_value_may_come_from_the_question(wiki):
    assert "33" in calculated(wiki, "2020 - 1987")
    assert wiki.worked[-1].sources == (FESTIVAL,)


def test_a_value_counts_after_a_word_that_makes_it_a_bound(coast, steps):
    wiki = CalculatingWiki(None, coast, PROMPTS, "How long before 2020 was 1007?", steps)
    assert calculated(wiki, "2020 - 1007") == "2020 - 1007 = 1013"


def test_a_value_may_come_from_an_earlier_result(wiki):
    calculated(wiki, "2004 - 1987")
    assert "57" in calculated(wiki, "17 + 40")
    assert set(wiki.worked[-1].sources) == {ELECTION, FESTIVAL, BOATS}


def test_a_value_from_memory_is_refused(wiki):
    assert calculated(wiki, "2004 - 1950") == PROMPTS.calculation["unfounded"].format(value="1950")
    assert not wiki.worked


def test_what_is_no_calculation_is_told(wiki):
    assert calculated(wiki, "the age of the festival") == PROMPTS.calculation["unclear"]
    assert not wiki.worked
