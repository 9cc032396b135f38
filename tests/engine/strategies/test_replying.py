"""What becomes of the model's reply. A scripted model also stands in for the entailer."""

import pytest

from tests.engine.scripted import ScriptedModel, declining, finishing, texts
from wikitrail.engine.agent.actions import REPLY_GRAMMAR
from wikitrail.engine.agent.protocols import ContextFullError
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.questions.ask import ask

QUESTION = "In which town was the designer of Tarn Light born?"
BORN = "Odile Varn was born in Eskmouth."
DESIGNED = "Varn designed Tarn Light."
IN_PARIS = finishing("Paris", "Odile Varn was born in Paris.")
GIVING_UP = ("I need more.", "Search[seals]", "No use.")


@pytest.fixture
def answered(coast):
    def answered(*replies, question=QUESTION, **options):
        model = ScriptedModel(*replies, doubts=["Paris"])
        return list(ask(question, coast, model, **options))[-1]

    return answered


def quotes(answer):
    return [[answer.citations[at].quote for at in each.citations] for each in answer.sentences]


def test_each_sentence_cites_its_own_sources_which_are_copied_by_position(answered, coast):
    answer = answered("So.", *finishing("Eskmouth", f"{BORN} {DESIGNED}"))
    assert (answer.reply, answer.mark) == (f"{BORN} {DESIGNED}", "grounded")
    assert [(s.text, s.supported) for s in answer.sentences] == [(BORN, True), (DESIGNED, True)]
    born, designed = quotes(answer)
    assert "She was born in Eskmouth." in born and "It was designed by Varn." in designed
    assert not set(born) & set(designed)
    assert all(coast.page(c.title).text.startswith(c.quote, c.start) for c in answer.citations)


@pytest.mark.parametrize("extra", ["Varn studied in Paris.", "Varn was born in 1850."])
def test_a_sentence_that_is_not_borne_out_is_left_out_and_the_trail_says_so(answered, extra):
    answer = answered("So.", *finishing("Eskmouth", f"{BORN} {extra} {DESIGNED}"))
    assert (answer.reply, answer.grounded) == (f"{BORN} {DESIGNED}", True)
    assert extra in answer.steps[-1].text and answer.steps[-1].by == "engine"


def test_a_sentence_goes_with_the_one_that_said_who_it_is_about(answered):
    reply = f"{BORN} Her aunt lived in Paris. She was an engineer."
    assert answered("So.", *finishing("Eskmouth", reply)).reply == BORN


def test_a_list_keeps_the_items_that_are_borne_out(answered):
    reply = "Varn has these ties:\n- Eskmouth\n- Paris\n- Tarn Light"
    answer = answered("So.", *finishing("Eskmouth", reply))
    assert answer.reply == "Varn has these ties:\n- Eskmouth\n- Tarn Light"
    assert [each.text for each in answer.sentences] == ["Eskmouth", "Tarn Light"]


def test_the_model_may_mend_an_answer_that_is_not_borne_out(answered):
    answer = answered("I recall it.", *IN_PARIS, "I misread.", *finishing("Eskmouth", BORN))
    assert (answer.text, answer.reply, answer.grounded) == ("Eskmouth", BORN, True)
    finishes = [step for step in answer.steps if step.text.startswith("Finish[")]
    assert [step.by for step in finishes] == ["model", "model"]


def test_what_the_model_recalled_is_sought_in_the_library(answered):
    reply = "A kite festival has been held in Eskmouth since 1987."
    answer = answered("I recall it.", *finishing("1987", reply), question="What is Tarn Light?")
    assert "1987" not in texts(answer, "observation")[0]
    assert (answer.reply, answer.grounded) == (reply, True)
    assert "A kite festival has been held since 1987." in quotes(answer)[0]


@pytest.mark.parametrize(
    ("replies", "options"),
    [
        (["Hm.", *IN_PARIS, "I am sure.", *IN_PARIS], {}),
        (["Hm.", *IN_PARIS, *GIVING_UP, "Finish[unknown]"], {}),
        (["Hm.", *IN_PARIS], {"max_turns": 1}),
        (["Hm.", *finishing("Paris", f"{DESIGNED} She was born in Paris.")], {"max_turns": 1}),
        ([*GIVING_UP, *declining("Paris")], {}),
        (IN_PARIS, {"strategy": "rag"}),
    ],
    ids=["repeated", "taken back", "no turn left", "beside a true sentence", "guessed", "rag"],
)
def test_an_answer_that_is_not_borne_out_is_only_a_guess(answered, replies, options):
    answer = answered(*replies, **options)
    assert (answer.mark, answer.reply) == ("declined", load_prompts("en").declined)
    assert (answer.text, answer.from_memory, answer.grounded) == ("Paris", True, False)
    assert answer.citations and not answer.sentences


def test_a_guess_that_was_asked_for_shows_in_no_event(coast):
    *events, answer = ask(QUESTION, coast, ScriptedModel(*GIVING_UP, *declining("Paris")))
    assert answer.text == "Paris" and "Paris" not in repr(events)


def test_a_model_may_have_no_guess(answered):
    answer = answered(*GIVING_UP, *declining())
    assert (answer.declined, answer.text, answer.from_memory) == (True, None, False)


def test_with_nothing_found_no_answer_is_borne_out(answered):
    answer = answered("Hm.", "Finish[Quito]", question="Zzyzx quux?")
    assert (answer.declined, answer.text, answer.citations) == (True, "Quito", ())


def test_with_no_room_for_a_reply_the_answer_is_a_guess(coast):
    class Cramped(ScriptedModel):
        def write(self, request):
            if request.grammar == REPLY_GRAMMAR:
                raise ContextFullError
            return super().write(request)

    *_, answer = ask(QUESTION, coast, Cramped("Hm.", "Finish[Eskmouth]"))
    assert (answer.text, answer.grounded) == ("Eskmouth", False)


@pytest.mark.parametrize(("years", "stands"), [(17, True), (117, False)])
def test_a_number_that_code_worked_out_counts_as_support(answered, years, stands):
    question = "How long after Eskmouth's kite festival began was Ana Roe elected?"
    reply = f"Ana Roe was elected {years} years after the kite festival began."
    replies = ["a", "Calculate[2004 - 1987]", "b", *finishing(f"{years} years", reply)]
    answer = answered(*replies, question=question, max_turns=2)
    assert "17" in texts(answer, "observation")[1]
    assert answer.grounded == stands
    assert all("2004" in str(cited) and "1987" in str(cited) for cited in quotes(answer))


def test_a_sentence_is_mended_by_cutting_its_last_clause(answered):
    reply = "Odile Varn was born in Eskmouth, which is near Paris."
    answer = answered("So.", *finishing("Eskmouth", reply))
    assert (answer.reply, answer.grounded) == (BORN, True)


def test_no_cut_takes_the_answer_away(answered):
    reply = "Odile Varn was an engineer, who was born in Paris."
    assert answered("So.", *finishing("Paris", reply), max_turns=1).declined


@pytest.mark.parametrize(("subject", "is_kept"), [("It", False), ("Holm Island", True)])
def test_a_pronoun_is_checked_only_against_pages_tied_to_the_sentence_before(
    answered, subject, is_kept
):
    reply = f"{BORN} {subject} is a rock where seals rest."
    answer = answered("Hm.", "Search[Holm Island]", "So.", *finishing("Eskmouth", reply))
    assert answer.grounded
    assert ("Holm Island" in {each.title for each in answer.citations}) == is_kept


def test_few_words_that_the_reply_does_not_give_are_not_called_supported(answered):
    answer = answered("So.", *finishing("Paris", BORN))
    assert (answer.text, answer.grounded) == (BORN, True)


@pytest.mark.parametrize(
    ("question", "word", "stands"),
    [
        ("Was Odile Varn born in Paris?", "Yes", False),
        ("Was Odile Varn born in Paris?", "No", True),
        ("Was Odile Varn born in Eskmouth?", "Yes", True),
    ],
)
def test_a_yes_that_the_reply_denies_does_not_stand(answered, readers, question, word, stands):
    replies = ["So.", *finishing(word.lower(), f"{word}, {BORN}")]
    assert answered(*replies, question=question, readers=readers, max_turns=1).grounded == stands


def test_a_calculated_number_supports_nothing_else(answered, readers):
    question = "How long after Eskmouth's kite festival began was Ana Roe elected?"
    replies = ["a", "Calculate[2004 - 1987]", "b", *finishing("17", "Ana Roe owns 17 camels.")]
    assert answered(*replies, question=question, readers=readers, max_turns=2).declined


def test_the_lead_of_a_list_is_checked_too(answered):
    reply = f"Varn left Paris for these reasons:\n- {BORN}"
    assert answered("So.", *finishing("Eskmouth", reply), max_turns=1).declined
