"""The loop's logic: a scripted model over a real library."""

import itertools
import tomllib
from importlib import resources

import pytest

from tests.engine.scripted import ScriptedModel, answer_to, declining, finishing, texts
from tests.pages import COAST
from wikitrail.engine.agent.actions import ARGUMENT_GRAMMAR, REPLY_GRAMMAR, THOUGHT_GRAMMAR
from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.agent.steps import Draft, Replying, Step
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.questions.ask import ask

QUESTION = "In which town was the designer of Tarn Light born?"
BORN = finishing("Eskmouth", "Odile Varn was born in Eskmouth.")
LIGHTHOUSE = finishing("a lighthouse", "Tarn Light is a lighthouse.")


def last_offer(model):
    """The grammar of the last action that the model chose."""
    return [request.grammar for request in model.requests if "Finish" in request.grammar][-1]


def test_a_run_streams_its_steps_and_its_reply_and_says_who_made_each(coast):
    *events, answer = ask(QUESTION, coast, ScriptedModel("Varn is from there.", *BORN))
    assert [(step.kind, step.by) for step in answer.steps] == [
        ("action", "engine"),
        ("observation", "engine"),
        ("thought", "model"),
        ("action", "model"),
    ]
    assert tuple(event for event in events if isinstance(event, Step)) == answer.steps
    assert Draft("thought", "Varn is from there.") in events
    assert Replying(answer.reply) in events
    assert (answer.text, answer.ending, answer.usage.generated_tokens) == (
        "Eskmouth",
        "finished",
        3,
    )


def test_a_search_whose_best_sentences_were_seen_shows_no_weaker_ones(coast):
    answer = answer_to("Eskmouth kite festival", coast, "a", "Search[Eskmouth]", "b", *declining())
    assert answer.steps[1].evidence and not answer.steps[4].evidence


def test_search_and_lookup_show_only_what_is_new(coast):
    replies = ["a", "Search[Esk]", "b", "Lookup[kite]", "c", "Lookup[kites]", "d", *LIGHTHOUSE]
    answer = answer_to("What is Tarn Light?", coast, *replies)
    shown = [(c.title, c.start) for step in answer.steps for c in step.evidence]
    assert len(shown) == len(set(shown))
    assert "since 1987" in texts(answer, "observation")[2]
    assert texts(answer, "observation")[3] == "No more results for kites."


@pytest.mark.parametrize(("title", "meant"), [("Holm", "Holm Island"), ("Eskmoth", "Eskmouth")])
def test_a_disambiguation_page_or_a_wrong_title_leads_to_a_page(coast, title, meant):
    answer = answer_to("What is Tarn Light?", coast, "a", f"Search[{title}]", "b", *LIGHTHOUSE)
    assert meant in {citation.title for citation in answer.steps[4].evidence}


def test_a_repeated_action_is_never_taken(coast):
    model = ScriptedModel("a", "Search[Holm]", "b", "Search[holm]", *BORN)
    *_, answer = ask(QUESTION, coast, model)
    assert texts(answer, "action")[1:] == ["Search[Holm]", "Finish[Eskmouth]"]
    assert "Search" not in last_offer(model)


def test_the_model_must_look_once_by_itself_before_it_gives_up(coast):
    model = ScriptedModel("a", "Finish[unknown]", "Search[seals]", "b", *declining())
    *_, answer = ask(QUESTION, coast, model)
    assert texts(answer, "action")[1:] == ["Search[seals]", "Finish[unknown]"]
    assert "Finish" not in model.requests[2].grammar


def test_the_last_turn_can_only_finish(coast):
    model = ScriptedModel("a", "Search[Holm]", "b", *BORN)
    *_, answer = ask(QUESTION, coast, model, max_turns=2)
    assert (answer.text, answer.ending) == ("Eskmouth", "step_limit")
    assert "Search" not in last_offer(model)


def test_a_reply_that_is_no_action_ends_the_run_with_no_answer(coast):
    answer = answer_to(QUESTION, coast, "a", "Dance[now]")
    assert (answer.text, answer.grounded, answer.ending) == (None, False, "no_action")


def test_the_transcript_grows_only_at_its_end(coast):
    replies = ["a", "Search[Holm]", "b", "Lookup[seals]", "c", *finishing("Ulm", "It was Ulm.")]
    model = ScriptedModel(*replies, "d", *declining(), doubts=["Ulm"])
    list(ask(QUESTION, coast, model))
    prompts = ["\n".join(message.text for message in r.messages) for r in model.requests]
    assert len(prompts) > len(replies)
    assert all(later.startswith(earlier) for earlier, later in itertools.pairwise(prompts))


class Searcher(ScriptedModel):
    """Searches for as long as it may, with the longest thoughts and reply that it may."""

    def write(self, request):
        if request.grammar in (THOUGHT_GRAMMAR, REPLY_GRAMMAR, ARGUMENT_GRAMMAR):
            self.replies = ["t" * (request.max_tokens - 1)]
        else:
            verb = "Search" if "Search" in request.grammar else "Finish"
            self.replies = [f"{verb}[{list(COAST)[len(self.requests) // 2 % len(COAST)]}]"]
        return super().write(request)


def test_no_size_of_context_overflows(coast):
    endings = {
        list(ask(QUESTION, coast, Searcher(context=size)))[-1].ending
        for size in range(700, 4000, 53)
    }
    assert endings == {"context_full", "step_limit"}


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
