"""A question, from its text to a cited answer."""

import time
from collections.abc import Generator
from dataclasses import replace

from wikitrail.engine.actions import Action
from wikitrail.engine.loop import Loop
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.protocols import ContextFullError, Model
from wikitrail.engine.steps import Answer, Event
from wikitrail.engine.transcript import Transcript
from wikitrail.engine.wiki.citations import Support, find_support
from wikitrail.engine.wiki.environment import SEARCH, WikiEnvironment
from wikitrail.index.errors import WikitrailError
from wikitrail.index.library import Library

LONGEST_QUESTION = 1000
MAX_TURNS = 5


class BadQuestionError(WikitrailError):
    """This question cannot be asked, though others can."""


def clean_question(text: str) -> str:
    """The question on one line. Raises `BadQuestionError` if it is empty or huge."""
    question = " ".join(text.encode(errors="replace").decode().split())
    if not any(map(str.isalnum, question)):
        raise BadQuestionError("The question is empty. Type what you want to know.")
    if len(question) > LONGEST_QUESTION:
        raise BadQuestionError(
            f"The question has {len(question):,} characters, and the limit is "
            f"{LONGEST_QUESTION:,}. Shorten it, or ask one thing at a time."
        )
    return question


def ask(
    question: str, library: Library, model: Model, *, max_turns: int = MAX_TURNS
) -> Generator[Event, None, None]:
    """Run ReAct with guided search. The last event is the `Answer`."""
    started = time.perf_counter()
    question = clean_question(question)
    prompts = load_prompts(library.info.language)
    loop = Loop(model, WikiEnvironment(library, prompts, question), Transcript(prompts, question))
    try:
        text, ending = yield from loop.run(Action(SEARCH, question), max_turns)
    except ContextFullError:
        raise BadQuestionError(
            "The question does not fit this model's context. Shorten it, or choose another model."
        ) from None
    support = find_support(library, question, text, loop.steps) if text else Support((), False)
    usage = replace(loop.usage, seconds=time.perf_counter() - started)
    yield Answer(
        text, support.grounded, support.citations, tuple(loop.steps), "react", ending, usage
    )
