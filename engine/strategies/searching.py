"""The strategies that use the library."""

from collections.abc import Sequence
from dataclasses import replace

from wikitrail.engine.agent.actions import FINISH, Action, parse_action
from wikitrail.engine.agent.loop import Choice, Loop, Rules
from wikitrail.engine.agent.protocols import ContextFullError, Ranking
from wikitrail.engine.agent.steps import Ending, Step, told
from wikitrail.engine.agent.trail import Outcome, Running
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.strategies.inquiry import Inquiry
from wikitrail.engine.wiki.citations import Evidence
from wikitrail.engine.wiki.guided import GuidedWiki
from wikitrail.engine.wiki.judge import Candidate, Judge, Judgement
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.engine.wiki.unaided import PaperWiki, RankedWiki
from wikitrail.index.search.chain import Hop

_GUIDED_TURNS = 5
_PAPER_TURNS = 7
_ANSWERS_RANKED = 5


def react(inquiry: Inquiry) -> Running[Outcome]:
    transcript = inquiry.transcript("react")
    wiki = GuidedWiki(inquiry.library, inquiry.prompts, inquiry.question)
    rules = Rules(inquiry.max_turns or _GUIDED_TURNS, Action(SEARCH, inquiry.question))
    loop = Loop(inquiry.trail, transcript, wiki, rules)
    finish = yield from loop.run()
    while finish and (title := wiki.unread_lead()) and loop.can_take(lead := Action(SEARCH, title)):
        judge = _judge(inquiry, wiki.chain)
        if finish.by_user or judge.form.is_closed or judge.best(_candidate(finish)).grounded:
            break
        note = inquiry.prompts.leads_on.format(title=title)
        yield inquiry.trail.note(told(note))
        finish = yield from loop.overrule(lead)
    if finish is None:
        return Outcome(None, loop.ending)
    return (
        yield from _settle(inquiry, transcript, _judge(inquiry, wiki.chain), finish, loop.ending)
    )


def paper_loop(script: str, inquiry: Inquiry, turns: int) -> Loop:
    """The paper's method: its tools and its limit, and nothing to stop the model from looping."""
    rules = Rules(inquiry.max_turns or turns, aided=False)
    return Loop(
        inquiry.trail,
        inquiry.transcript(script),
        PaperWiki(inquiry.library, inquiry.prompts),
        rules,
    )


def unaided(script: str, inquiry: Inquiry) -> Running[Outcome]:
    loop = paper_loop(script, inquiry, _PAPER_TURNS)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    return _outcome(_judge(inquiry).best(_candidate(finish)), loop.ending)


def rag(inquiry: Inquiry) -> Running[Outcome]:
    """Its answer is chosen with the same care as `react`'s."""
    transcript = inquiry.transcript("rag")
    rules = Rules(opening=Action(SEARCH, inquiry.question))
    loop = Loop(inquiry.trail, transcript, RankedWiki(inquiry.library, inquiry.prompts), rules)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    return (yield from _settle(inquiry, transcript, _judge(inquiry), finish, loop.ending))


def _settle(
    inquiry: Inquiry, transcript: Transcript, judge: Judge, finish: Choice, ending: Ending
) -> Running[Outcome]:
    """The best founded of the model's answer and the likeliest that it gives without a thought.

    The evidence is already read, so those cost only a few tokens.
    """
    reasoned = _candidate(finish)
    if finish.by_user:
        return _outcome(judge.best(reasoned), ending)
    readings = (
        [] if judge.stands(reasoned) else (yield from _read_directly(inquiry, transcript, judge))
    )
    best = judge.best(reasoned, readings)
    if best.answer != reasoned.answer:
        note = inquiry.prompts.better_answer.format(answer=best.answer)
        yield inquiry.trail.note(told(note))
        yield inquiry.trail.note(Step("action", str(Action(FINISH, best.answer)), "engine"))
    return _outcome(best, ending)


def _read_directly(
    inquiry: Inquiry, transcript: Transcript, judge: Judge
) -> Running[list[list[Candidate]]]:
    readings: list[list[Candidate]] = []
    for request in transcript.direct_requests():
        for grammar in judge.form.grammars():
            ranking = Ranking(replace(request, grammar=grammar), _ANSWERS_RANKED)
            try:
                replies = yield from inquiry.trail.rank(ranking)
            except ContextFullError:
                break  # The answer that the model has given is still there.
            actions = [(parse_action(f"{FINISH}[{r.text}", [FINISH]), r) for r in replies]
            readings.append([Candidate(a.argument, r.probability) for a, r in actions if a])
            if any(judge.form.suits(answer) for answer, _ in readings[-1]):
                break
    return readings


def _candidate(finish: Choice) -> Candidate:
    return Candidate(finish.action.argument, finish.probability)


def _judge(inquiry: Inquiry, path: Sequence[Hop] = ()) -> Judge:
    evidence = Evidence(inquiry.library, inquiry.question, inquiry.trail.steps, path)
    return Judge(inquiry.question, evidence, inquiry.prompts)


def _outcome(judged: Judgement, ending: Ending) -> Outcome:
    return Outcome(judged.answer, ending, judged.grounded, judged.from_memory, judged.citations)
