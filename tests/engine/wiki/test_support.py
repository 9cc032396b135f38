"""With the real ranker and entailer."""

import pytest

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.meaning.protocols import Entailment
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.wiki.calculating import Worked
from wikitrail.engine.wiki.support import Support

ENGINEER = Citation("Odile Varn", None, "Odile Varn was an engineer.", 0)
BORN = Citation("Odile Varn", None, "She was born in Eskmouth in 1840.", len(ENGINEER.quote) + 1)
DESIGNED = Citation("Tarn Light", None, "Tarn Light was designed by Odile Varn.", 0)
LIT = Citation("Tarn Light", "History", "The lamp was first lit in 1871.", 200)
VOYAGE = Citation("Gull", None, "The Gull sailed around Holm Island without landing.", 0)
SEALS = Citation("Holm Island", None, "Seals rest on the rock in winter.", 0)
QUESTION = "What is known of Tarn Light?"
SHOWN = (ENGINEER, BORN, DESIGNED, LIT, VOYAGE, SEALS)


@pytest.fixture
def support(coast, readers):
    return Support(coast, load_prompts("en"), QUESTION, readers.entailer, readers.ranker)


@pytest.mark.parametrize(
    ("statement", "needed"),
    [
        ("Odile Varn is the designer of Tarn Light.", {DESIGNED}),
        ("Eskmouth is the birthplace of Odile Varn.", {ENGINEER, BORN}),
        ("The Gull did not land on Holm Island.", {VOYAGE}),
        ("Odile Varn designed Tarn Light, whose lamp was first lit in 1871.", {DESIGNED, LIT}),
    ],
)
def test_a_statement_in_other_words_is_borne_out(support, statement, needed):
    sources = set(support.sources(statement, SHOWN))
    assert needed <= sources and SEALS not in sources


@pytest.mark.parametrize(
    "statement",
    [
        "The Gull landed on Holm Island.",
        "Odile Varn was born in Paris.",
        "Odile Varn was a famous painter.",
        "The lamp of Tarn Light was first lit in 1817.",
        "The lamp of Tarn Light was first lit in 1840.",
    ],
)
def test_shared_words_bear_nothing_out(support, statement):
    assert support.sources(statement, SHOWN) == ()


class Credulous:
    def read(self, pairs):
        return [Entailment(1.0, 0.0, 0.0) for _ in pairs]


@pytest.mark.parametrize(("metal", "is_borne_out"), [("brass", True), ("copper", False)])
def test_what_the_sources_do_not_mention_is_not_left_to_the_entailer(coast, metal, is_borne_out):
    lamp = Citation("Tarn Light", None, "The lamp is made of brass and other metals.", 0)
    question = "What is the lamp of Tarn Light made of?"
    support = Support(coast, load_prompts("en"), question, Credulous(), None)
    sources = support.sources(f"The lamp of Tarn Light is made of {metal}.", [lamp])
    assert bool(sources) == is_borne_out


def test_a_chain_cites_the_sentence_that_links_its_pages(coast):
    name = Citation("Odile Varn", None, "birth name: Odile Roe", 0)
    place = Citation("Odile Varn", None, "birth place: Eskmouth", 30)
    river = Citation("Eskmouth", None, "Eskmouth lies on the river Esk.", 0)
    support = Support(coast, load_prompts("en"), QUESTION, Credulous(), None)
    sources = support.sources("Odile Varn was born by the river Esk.", [name, place, river])
    assert sources == (place, river)


def test_nothing_is_borne_out_by_nothing(support):
    assert support.sources("Seals are animals.", ()) == ()


def test_a_worked_number_is_borne_out_by_the_sentences_of_its_values(support):
    worked = [Worked("1871 - 1840 = 31 years", (LIT, BORN))]
    statement = "The lamp of Tarn Light was first lit {} years after Odile Varn was born."
    assert {LIT, BORN} <= set(support.sources(statement.format(31), SHOWN, worked))
    assert support.sources(statement.format(32), SHOWN, worked) == ()
    assert support.sources(statement.format(31), SHOWN) == ()
