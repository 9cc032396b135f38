import pytest

from tests.engine.scripted import ScriptedModel, answer_to, finishing, texts
from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.agent.steps import Step
from wikitrail.engine.questions.ask import ask
from wikitrail.engine.questions.steering import steered
from wikitrail.engine.strategies.translation import foreign_language

QUESTION = "Where was the designer of Tarn Light born?"
REPLIES = ("I need Holm.", "Search[Holm Island]", "No use.", *finishing("Ulm", 2))
TWO_VOTES = ("Hm.\nAction: Finish[Ulm]",) * 2


def edited(coast, first, place, text, *replies):
    strategy, given = steered(first.strategy, first.steps, place, text)
    model = ScriptedModel(*replies)
    return list(ask(QUESTION, coast, model, strategy=strategy, given=given))[-1], model


@pytest.fixture
def first(coast):
    return answer_to(QUESTION, coast, *REPLIES)


def test_the_model_goes_on_from_an_edited_thought(coast, first):
    answer, model = edited(coast, first, 5, "She was born in Eskmouth.", *finishing("Eskmouth", 2))
    assert answer.steps[:6] == (
        *first.steps[:5],
        Step("thought", "She was born in Eskmouth.", "user"),
    )
    assert (answer.text, answer.grounded) == ("Eskmouth", True)
    assert "She was born in Eskmouth.\nAction:" in model.requests[0].messages[-1].text


def test_the_engines_own_search_can_be_edited(coast, first):
    answer, _ = edited(coast, first, 0, "lookup[kite]", "So.", *finishing("Ulm"))
    assert answer.steps[0] == Step("action", "Lookup[kite]", "user")
    assert texts(answer, "observation")[0] == "Search for a page first."


@pytest.mark.parametrize("place", [0, 3, 6])
def test_the_users_own_answer_stands_but_is_judged(coast, first, place):
    answer, model = edited(coast, first, place, "Finish[Atlantis]")
    assert (answer.text, answer.grounded, answer.from_memory) == ("Atlantis", False, False)
    assert (len(answer.steps), model.requests) == (place + 1, [])


def test_an_answer_that_the_engine_chose_can_be_edited(coast):
    first = answer_to(QUESTION, coast, "So.", ("Finish[Ulm]", 0.3), ["Finish[Eskmouth]"])
    assert first.steps[-1] == Step("action", "Finish[Eskmouth]", "engine")
    answer, _ = edited(coast, first, len(first.steps) - 1, "Finish[Holm]")
    assert (answer.text, answer.steps[:-1]) == ("Holm", first.steps[:-1])


def test_one_chain_of_a_vote_goes_on_alone(coast):
    first = answer_to(QUESTION, coast, *TWO_VOTES, strategy="cot-sc", samples=3)
    answer, _ = edited(coast, first, 2, "It is Ghent.", "Finish[Ghent]")
    assert (answer.strategy, answer.text, len(answer.steps)) == ("cot", "Ghent", 2)
    with pytest.raises(BadQuestionError, match=r"Write Finish\["):
        steered("cot-sc", first.steps, 1, "Search[Ulm]")


def test_an_edit_beyond_a_lowered_step_limit_still_counts(coast, first):
    strategy, given = steered("react", first.steps, 6, "Search[Eskmouth]")
    model = ScriptedModel("So.", *finishing("Eskmouth", 2))
    answer = list(ask(QUESTION, coast, model, strategy=strategy, given=given, max_turns=1))[-1]
    assert (answer.steps[:7], answer.text) == (given, "Eskmouth")


def test_an_edited_translation_of_the_answer_is_not_grounded(coast):
    question = "ヴァルンはどこで生まれましたか？"
    replies = [
        "Finish[Where was Odile Varn born?]",
        "Varn.",
        ("Finish[Eskmouth]", 0.95),
        "Finish[エスクマス]",
    ]
    first = answer_to(question, coast, *replies)
    strategy, given = steered("react", first.steps, len(first.steps) - 1, "東京")
    answer = answer_to(question, coast, "Finish[Eskmouth]", strategy=strategy, given=given)
    assert (first.grounded, answer.text, answer.grounded) == (True, "東京", False)


@pytest.mark.parametrize(("place", "text"), [(1, "It is Ghent."), (2, "Finish[Ghent]")])
def test_a_chain_of_a_vote_goes_on_with_the_translated_question(coast, place, text):
    replies = ["Finish[Where was Varn born?]", *TWO_VOTES, "Finish[ウルム]"]
    first = answer_to(
        "ヴァルンはどこで生まれましたか？", coast, *replies, strategy="cot-sc", samples=3
    )
    strategy, given = steered("cot-sc", first.steps, place, text)
    assert (strategy, given[:-1]) == ("cot", first.steps[:place])
    assert steered("cot-sc", first.steps, 0, "Who?").strategy == "cot-sc"


def test_a_regional_library_language_is_translated_for():
    assert foreign_language("どこですか？", "en-GB") == "ja"
