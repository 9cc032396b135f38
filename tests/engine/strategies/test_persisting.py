"""When the model may give up, and how often it may try again."""

import contextlib

from tests.engine.scripted import ScriptedModel, answer_to, declining, finishing, texts
from tests.pages import library_of
from wikitrail.engine.questions.ask import ask

QUESTION = "What is Tarn Light?"
GIVE_UP = "Finish[unknown]"


def tries(*towns):
    return [r for town in towns for r in ("Hm.", *finishing(town, f"Tarn Light is in {town}."))]


def test_the_model_may_not_give_up_just_after_reaching_a_page_that_it_named(coast):
    replies = ["a", "Search[Holm Island]", "b", GIVE_UP, "Lookup[keeper]", "c", *declining()]
    actions = texts(answer_to(QUESTION, coast, *replies), "action")
    assert actions[1:] == ["Search[Holm Island]", "Lookup[keeper]", GIVE_UP]


def test_the_model_may_give_up_after_reaching_a_page_that_it_did_not_name(coast):
    answer = answer_to(QUESTION, coast, "a", "Search[where seals rest]", "b", *declining())
    assert answer.declined and "Holm Island" in {each.title for each in answer.steps[4].evidence}


def test_finish_comes_back_when_every_other_action_is_refused(coast):
    taken = ["a", "Lookup[keeper]", "b", "Calculate[1 + 1]", "c", "Search[Holm Island]", "d"]
    model = ScriptedModel(*taken, GIVE_UP, *taken[1::2], *declining())
    *_, answer = ask(QUESTION, coast, model)
    assert texts(answer, "action")[1:] == [*taken[1::2], GIVE_UP]
    assert (answer.declined, answer.ending) == (True, "finished")


def test_the_third_answer_may_stand(coast):
    last = finishing("a lighthouse", "Tarn Light is a lighthouse.")
    model = ScriptedModel(*tries("Ulm", "Ghent"), "So.", *last, doubts=["Ulm", "Ghent"])
    *_, answer = ask(QUESTION, coast, model)
    assert (answer.reply, answer.grounded) == (last[1], True)


def test_there_is_no_fourth_try(coast):
    towns = ["Ulm", "Ghent", "Paris", "Quito"]
    model = ScriptedModel(*tries(*towns), doubts=towns)
    *_, answer = ask(QUESTION, coast, model)
    assert answer.declined and model.replies == tries("Quito")


def test_after_an_answer_that_failed_the_model_must_search_before_it_gives_up(coast):
    again = ["b", GIVE_UP, "Lookup[keeper]", "c", GIVE_UP]
    *_, answer = ask(QUESTION, coast, ScriptedModel(*tries("Ulm"), *again, doubts=["Ulm"]))
    assert texts(answer, "action")[1:] == ["Finish[Ulm]", "Lookup[keeper]", GIVE_UP]


def test_a_failed_answer_is_repeated_only_after_a_search_and_only_once(coast):
    again = ["I am sure.", "Finish[ulm.]", "Lookup[keeper]", *tries("Ulm", "Ghent")]
    model = ScriptedModel(*tries("Ulm"), *again, doubts=["Ulm"])
    *_, answer = ask(QUESTION, coast, model)
    assert texts(answer, "action")[1:] == ["Finish[Ulm]", "Lookup[keeper]", "Finish[Ulm]"]
    assert (answer.declined, answer.text, model.replies) == (True, "Ulm", tries("Ghent"))


def test_a_remark_on_the_task_is_no_part_of_the_reply(coast):
    reply = "Tarn Light is a lighthouse. The passage says nothing more of Tarn Light."
    answer = answer_to(QUESTION, coast, "Hm.", *finishing("a lighthouse", reply))
    assert (answer.reply, len(answer.sentences)) == ("Tarn Light is a lighthouse.", 1)


def test_a_sentence_on_a_real_passage_is_no_remark(tmp_path):
    pages = {"Arn Sound": "Arn Sound is a sea passage. The passage is 900 km long."}
    with contextlib.closing(library_of(tmp_path, pages)) as library:
        replies = finishing("900 km", "The passage is 900 km long.")
        answer = answer_to("How long is Arn Sound?", library, "Hm.", *replies)
    assert (answer.reply, answer.grounded) == ("The passage is 900 km long.", True)


def test_what_only_shared_words_bear_out_is_not_called_supported(coast):
    class Unsure(ScriptedModel):
        def weigh(self, weighing):
            weights = yield from super().weigh(weighing)
            return weights._replace(tokens=((-0.7,), (-0.7,)))

    reply = "Tarn Light is a lighthouse."
    *_, answer = ask(QUESTION, coast, Unsure("Hm.", *finishing("a lighthouse", reply)))
    assert (answer.reply, answer.mark) == (reply, "not_confirmed")
    assert [(each.supported, bool(each.citations)) for each in answer.sentences] == [(False, True)]
