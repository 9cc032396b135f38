"""A question, from its text to a cited answer."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace

from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.protocols import Model
from wikitrail.engine.agent.question import clean_question, within_context
from wikitrail.engine.agent.steps import Answer, Event, Step
from wikitrail.engine.agent.strategy_names import PAPER_SAMPLES, StrategyName
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.strategies.inquiry import Inquiry
from wikitrail.engine.strategies.table import FOR_QUESTIONS
from wikitrail.engine.strategies.translation import foreign_language, translate
from wikitrail.index.library.protocol import Library


def ask(
    question: str,
    library: Library,
    model: Model,
    *,
    strategy: StrategyName = "react",
    max_turns: int | None = None,
    samples: int = PAPER_SAMPLES,
    given: Sequence[Step] = (),
) -> Generator[Event, None, None]:
    """Run a strategy, on from the `given` steps (see `steered`). The last event is the `Answer`."""
    typed, question = question, clean_question(question)
    logging.getLogger(__name__).debug("Question: %s", question)
    language, trail = library.info.language, Trail(model, given)
    with within_context("question"):
        if foreign := foreign_language(question, language):
            question = yield from translate(question, language, trail)
        inquiry = Inquiry(question, library, load_prompts(language), trail, max_turns, samples)
        outcome = yield from FOR_QUESTIONS[strategy](inquiry)
        if foreign and outcome.text and any(map(str.isalpha, outcome.text)):
            outcome = replace(outcome, text=(yield from translate(outcome.text, foreign, trail)))
            if trail.steps[-1].by == "user" and trail.steps[-1].kind == "thought":
                outcome = replace(outcome, grounded=False)  # Nothing vouches for that translation.
    if given and given[-1].by == "user" and given[-1].text.startswith(f"{FINISH}["):
        outcome = replace(outcome, from_memory=False)
    yield trail.conclude(Answer, typed, strategy, replace(outcome, confidence=None))
