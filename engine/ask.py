"""A question, from its text to a cited answer."""

import time
from collections.abc import Generator
from dataclasses import replace

from wikitrail.engine.actions import FINISH, Action, action_grammar, choice_grammar, parse_action
from wikitrail.engine.loop import Choice, Loop, Running
from wikitrail.engine.prompts import load_prompts
from wikitrail.engine.protocols import ContextFullError, Model
from wikitrail.engine.steps import Answer, Event, Step
from wikitrail.engine.transcript import Transcript
from wikitrail.engine.wiki.citations import Evidence
from wikitrail.engine.wiki.environment import SEARCH, WikiEnvironment
from wikitrail.engine.wiki.judge import Judge, Judgement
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
    transcript = Transcript(prompts, question)
    loop = Loop(model, WikiEnvironment(library, prompts, question), transcript)
    try:
        finish = yield from loop.run(Action(SEARCH, question), max_turns)
    except ContextFullError:
        raise BadQuestionError(
            "The question does not fit this model's context. Shorten it, or choose another model."
        ) from None
    best = None
    if finish:
        judge = Judge(question, Evidence(library, question, loop.steps), prompts)
        best = yield from _read_again(loop, transcript, judge, finish)
        if best.answer != finish.action.argument:
            told = prompts.second_reading.format(answer=best.answer)
            yield loop.note(Step("observation", told, "engine"))
            yield loop.note(Step("action", str(Action(FINISH, best.answer)), "engine"))
    yield Answer(
        text=best.answer if best else None,
        grounded=best.grounded if best else False,
        citations=best.citations if best else (),
        steps=tuple(loop.steps),
        strategy="react",
        ending=loop.ending,
        usage=replace(loop.usage, seconds=time.perf_counter() - started),
    )


def _read_again(
    loop: Loop, transcript: Transcript, judge: Judge, first: Choice
) -> Running[Judgement]:
    """The better founded of two answers: the one after the thought, and one without it.

    A small model's thought often leads it astray. The evidence is already read, so the second
    answer costs only a few tokens.
    """
    grammar = (
        choice_grammar(judge.question) if judge.wants_choice(first) else action_grammar([FINISH])
    )
    reply = yield from loop.write(transcript.direct_request(grammar), None)
    second = parse_action(reply.text, [FINISH])
    if second is None:
        return judge.weigh(first, agreed=False)
    if second.repeats(first.action):
        return judge.weigh(
            first._replace(probability=max(first.probability, reply.probability)), agreed=True
        )
    readings = (first, Choice(second, reply.probability))
    return max((judge.weigh(r, agreed=False) for r in readings), key=lambda judged: judged.merit)
