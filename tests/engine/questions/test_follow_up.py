import pytest

from tests.engine.scripted import ScriptedModel, answer_to, finishing, texts
from wikitrail.engine.agent.steps import Exchange, Step, Understood
from wikitrail.engine.questions.ask import ask

EARLIER = [Exchange("Who designed Tarn Light?", "Odile Varn designed it.")]
TYPED, MEANT = "and where was she born?", "Where was Odile Varn born?"
BORN = ["So.", *finishing("Eskmouth", "Odile Varn was born in Eskmouth.")]


def shown(request):
    return "\n".join(message.text for message in request.messages[request.fixed_messages :])


def test_a_follow_up_is_shown_and_answered_as_the_model_understood_it(coast):
    model = ScriptedModel(f"Finish[{MEANT}]", *BORN)
    *events, answer = ask(TYPED, coast, model, earlier=EARLIER)
    assert all(text in shown(model.requests[0]) for text in (TYPED, EARLIER[0].reply))
    assert next(e for e in events if isinstance(e, Understood | Step)) == Understood(MEANT)
    assert (answer.question, answer.understood, answer.grounded) == (TYPED, MEANT, True)
    assert texts(answer, "action")[0] == f"Search[{MEANT}]"
    assert answer.exchange == Exchange(MEANT, answer.reply)


def test_an_earlier_reply_is_no_evidence(coast):
    model = ScriptedModel(f"Finish[{MEANT}]", *BORN)
    list(ask(TYPED, coast, model, earlier=[Exchange("Who?", "Odile Varn of Zanzibar.")]))
    assert ["Zanzibar" in shown(request) for request in model.requests] == [True] + [False] * 3


@pytest.mark.parametrize(
    "rewriting", ["Finish[where was odile varn born]", "Finish[?]", "Finish[Where was", "Dance[]"]
)
def test_a_question_stays_as_typed_if_the_model_repeats_it_or_fails(coast, rewriting):
    answer = answer_to(MEANT, coast, rewriting, *BORN, earlier=EARLIER)
    assert (answer.understood, texts(answer, "action")[0]) == (None, f"Search[{MEANT}]")


def test_a_long_conversation_is_read_only_at_its_end(coast):
    earlier = [Exchange(f"What of bell {number}?", "It rings. " * 500) for number in range(100)]
    model = ScriptedModel(f"Finish[{MEANT}]", *BORN, context=4000)
    *_, answer = ask(TYPED, coast, model, earlier=earlier)
    assert answer.understood == MEANT
    assert "bell 99?" in shown(model.requests[0]) and "bell 0?" not in shown(model.requests[0])


def test_a_japanese_follow_up_is_understood_before_it_is_translated(coast):
    meant = "ヴァルンはどこで生まれましたか？"
    replies = [f"Finish[{meant}]", f"Finish[{MEANT}]", "Finish[Eskmouth]", "Finish[エスクマス]"]
    answer = answer_to(
        "生まれはどこですか？", coast, *replies, earlier=EARLIER, strategy="standard"
    )
    assert (answer.understood, answer.steps[0].text, answer.reply) == (meant, MEANT, "エスクマス")
