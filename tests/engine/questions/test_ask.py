"""The loop's logic: a scripted model over a real library."""

import itertools
import tomllib
from importlib import resources

import pytest

from tests.engine.scripted import ScriptedModel, answer_to, finishing, texts
from tests.pages import COAST
from wikitrail.engine.agent.protocols import ContextFullError
from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.agent.steps import Draft, Step
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.questions.ask import ask

QUESTION = "In which town was the designer of Tarn Light born?"


def test_a_run_streams_its_steps_and_says_who_made_each(coast):
    *events, answer = ask(
        QUESTION, coast, ScriptedModel("Varn is from there.", *finishing("Eskmouth"))
    )
    assert [(step.kind, step.by) for step in answer.steps] == [
        ("action", "engine"),
        ("observation", "engine"),
        ("thought", "model"),
        ("action", "model"),
    ]
    assert tuple(event for event in events if isinstance(event, Step)) == answer.steps
    assert Draft("thought", "Varn is from there.") in events
    assert (answer.text, answer.ending, answer.usage.prompt_tokens) == ("Eskmouth", "finished", 30)


def test_citations_cover_each_hop_and_are_copied_by_position(coast):
    thought = "Tarn Light was designed by Varn, who was born in Eskmouth."
    answer = answer_to(QUESTION, coast, thought, *finishing("Eskmouth"))
    assert answer.grounded
    assert [(c.title, c.quote) for c in answer.citations] == [
        ("Tarn Light", "It was designed by Varn."),
        ("Odile Varn", "She was born in Eskmouth."),
        ("Eskmouth", "Eskmouth is a town."),
    ]
    assert all(coast.page(c.title).text.startswith(c.quote, c.start) for c in answer.citations)


@pytest.mark.parametrize(
    ("question", "reply"),
    [(QUESTION, "Paris"), ("Who composed the opera Night Ferry in Eskmouth?", "Odile Varn")],
)
def test_an_answer_that_the_sentences_do_not_support_is_not_grounded(coast, question, reply):
    answer = answer_to(question, coast, "I recall it.", *finishing(reply))
    assert (answer.text, answer.grounded) == (reply, False)


@pytest.mark.parametrize(
    "first", [("Finish[Paris]", 0.9), ("Finish[Tarn Light]", 0.9), ("Finish[Piet Holm]", 0.3)]
)
def test_the_engine_says_when_it_prefers_a_second_reading(coast, first):
    answer = answer_to(QUESTION, coast, "Hm.", first, ("Finish[Eskmouth]", 0.6))
    assert (answer.text, answer.grounded) == ("Eskmouth", True)
    assert [(step.text, step.by) for step in answer.steps[-3::2]] == [
        (first[0], "model"),
        ("Finish[Eskmouth]", "engine"),
    ]


def test_a_model_that_is_certain_of_its_reasoning_is_not_asked_again(coast):
    model = ScriptedModel("Hm.", ("Finish[Eskmouth]", 0.99), ("Finish[Odile Varn]", 0.99))
    *_, answer = ask(QUESTION, coast, model)
    assert (answer.text, answer.grounded, len(model.requests)) == ("Eskmouth", True, 2)


def test_the_likeliest_answer_loses_to_one_that_is_stated_and_is_no_echo(coast):
    ranked = [("Finish[Tarn Light]", 0.4), ("Finish[Paris]", 0.3), ("Finish[Eskmouth]", 0.2)]
    assert answer_to(QUESTION, coast, "Hm.", ("Finish[Oslo]", 0.2), ranked).text == "Eskmouth"


@pytest.mark.parametrize(("probability", "grounded"), [(0.9, True), (0.5, False)])
def test_a_yes_stands_and_is_grounded_if_the_model_is_sure(coast, probability, grounded):
    replies = ["She was.", ("Finish[yes]", probability), ("Finish[no]", 0.9)]
    answer = answer_to("Was Odile Varn an engineer?", coast, *replies)
    assert (answer.text, answer.grounded) == ("yes", grounded)
    assert [c.quote for c in answer.citations] == ["Odile Varn was an engineer."]


def test_an_answer_from_a_sentence_beside_the_point_is_not_grounded(coast):
    question = "Since when has Eskmouth held a kite festival?"
    replies = ["a", "Lookup[Ana]", "b"]
    assert answer_to(question, coast, *replies, *finishing("1987", 2)).grounded
    assert not answer_to(question, coast, *replies, *finishing("2004", 2)).grounded


def test_a_search_whose_best_sentences_were_seen_shows_no_weaker_ones(coast):
    answer = answer_to(
        "Eskmouth kite festival", coast, "a", "Search[Eskmouth]", "b", *finishing("x", 2)
    )
    assert texts(answer, "observation")[1].startswith("Nothing more on Eskmouth")


def test_a_choice_is_answered_with_one_of_its_options(coast):
    model = ScriptedModel("Hm.", "Finish[seals]", ("Finish[Holm Island]", 0.3))
    *_, answer = ask("Which is a rock, Holm Island or Eskmouth?", coast, model)
    assert answer.text == "Holm Island"
    assert model.requests[-1].grammar != model.requests[-2].grammar


def test_an_answer_that_the_model_searched_past_is_recovered(coast):
    replies = [
        "a",
        "Search[Holm Island]",
        "b",
        "Finish[seals]",
        "Finish[seals]",
        "Finish[Eskmouth]",
    ]
    answer = answer_to(QUESTION, coast, *replies)
    assert (answer.text, answer.grounded) == ("Eskmouth", True)


def test_search_and_lookup_show_only_what_is_new(coast):
    replies = [
        "a",
        "Search[Esk]",
        "b",
        "Lookup[kite]",
        "c",
        "Lookup[kites]",
        "d",
        *finishing("x", 2),
    ]
    answer = answer_to("What is Tarn Light?", coast, *replies)
    shown = [(c.title, c.start) for step in answer.steps for c in step.evidence]
    assert len(shown) == len(set(shown))
    assert "since 1987" in texts(answer, "observation")[2]
    assert texts(answer, "observation")[3] == "No more results for kites."


@pytest.mark.parametrize(("title", "meant"), [("Holm", "Holm Island"), ("Eskmoth", "Eskmouth")])
def test_a_disambiguation_page_or_a_wrong_title_leads_to_a_page(coast, title, meant):
    answer = answer_to(
        "What is Tarn Light?", coast, "a", f"Search[{title}]", "b", *finishing("x", 2)
    )
    assert meant in {citation.title for citation in answer.steps[4].evidence}


def test_a_repeated_action_is_never_taken(coast):
    model = ScriptedModel("a", "Search[Holm]", "b", "Search[holm]", *finishing("x", 2))
    answer = list(ask(QUESTION, coast, model))[-1]
    assert texts(answer, "action")[1:] == ["Search[Holm]", "Finish[x]"]
    assert "Search" not in model.requests[-3].grammar


def test_the_last_turn_can_only_finish(coast):
    model = ScriptedModel("a", "Search[Holm]", "b", *finishing("x", 2))
    answer = list(ask(QUESTION, coast, model, max_turns=2))[-1]
    assert (answer.text, answer.ending) == ("x", "step_limit")
    assert "Search" not in model.requests[-3].grammar


def test_a_reply_that_is_no_action_ends_the_run_with_no_answer(coast):
    answer = answer_to(QUESTION, coast, "a", "Dance[now]")
    assert (answer.text, answer.grounded, answer.ending) == (None, False, "no_action")


def test_the_transcript_grows_only_at_its_end(coast):
    model = ScriptedModel("a", "Search[Holm]", "b", "Lookup[seals]", "c", *finishing("x", 2))
    list(ask(QUESTION, coast, model))
    prompts = ["\n".join(message.text for message in r.messages) for r in model.requests[:-2]]
    assert all(later.startswith(earlier) for earlier, later in itertools.pairwise(prompts))


class Searcher(ScriptedModel):
    """Searches for as long as it may, with the longest thoughts that it may."""

    def write(self, request):
        if "[" not in request.grammar.replace("[^", ""):
            self.replies = ["t" * (request.max_tokens - 1)]
        else:
            verb = "Search" if "Search" in request.grammar else "Finish"
            self.replies = [f"{verb}[{list(COAST)[len(self.requests) // 2]}]"]
        return super().write(request)


def test_no_size_of_context_overflows(coast):
    endings = {
        list(ask(QUESTION, coast, Searcher(context=size)))[-1].ending
        for size in range(400, 3000, 37)
    }
    assert endings == {"context_full", "step_limit"}


def test_an_answer_is_kept_though_there_is_no_room_to_ask_again(coast):
    class Cramped(ScriptedModel):
        def rank(self, ranking):
            raise ContextFullError

    assert list(ask(QUESTION, coast, Cramped("Hm.", "Finish[Eskmouth]")))[-1].text == "Eskmouth"


def test_a_context_too_small_for_the_question_is_told(coast):
    with pytest.raises(BadQuestionError, match="does not fit"):
        list(ask(QUESTION, coast, Searcher(context=100)))


@pytest.mark.parametrize(("question", "cause"), [(" ?\n", "empty"), ("why " * 300, "Shorten")])
def test_a_bad_question_never_reaches_the_model(coast, question, cause):
    with pytest.raises(BadQuestionError, match=cause):
        answer_to(question, coast)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_prompt_holds_a_sample_question_or_its_pages(language):
    samples = resources.files("wikitrail.index.shelf.samples") / "questions.toml"
    prompt = repr(load_prompts(language))
    for questions in tomllib.loads(samples.read_text(encoding="utf-8")).values():
        for sample in questions:
            assert not any(text in prompt for text in [sample["question"], *sample["pages"]])
