"""A question, from its text to a cited answer."""

import time
from collections.abc import Generator
from dataclasses import replace

from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.protocols import ContextFullError, Model
from wikitrail.engine.steps import Answer, Event
from wikitrail.engine.strategies.names import PAPER_SAMPLES, StrategyName
from wikitrail.engine.strategies.table import STRATEGIES
from wikitrail.engine.strategies.task import Task
from wikitrail.engine.trail import Trail
from wikitrail.engine.translation import foreign_language, translate
from wikitrail.index.errors import WikitrailError
from wikitrail.index.library import Library

LONGEST_QUESTION = 1000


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
    question: str,
    library: Library,
    model: Model,
    *,
    strategy: StrategyName = "react",
    max_turns: int | None = None,
    samples: int = PAPER_SAMPLES,
) -> Generator[Event, None, None]:
    """Run a strategy. The last event is the `Answer`."""
    started = time.perf_counter()
    question = clean_question(question)
    language, trail = library.info.language, Trail(model)
    try:
        if foreign := foreign_language(question, language):
            question = yield from translate(question, language, trail)
        task = Task(question, library, load_prompts(language), trail, max_turns, samples)
        outcome = yield from STRATEGIES[strategy](task)
        text = outcome.text
        if foreign and text and any(map(str.isalpha, text)):
            text = yield from translate(text, foreign, trail)
    except ContextFullError:
        raise BadQuestionError(
            "The question does not fit this model's context. Shorten it, or choose another model."
        ) from None
    yield Answer(
        text=text,
        grounded=outcome.grounded,
        from_memory=outcome.from_memory,
        citations=outcome.citations,
        steps=tuple(trail.steps),
        strategy=strategy,
        ending=outcome.ending,
        usage=replace(trail.usage, seconds=time.perf_counter() - started),
    )
