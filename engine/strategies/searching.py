"""The strategies that use the library."""

from collections.abc import Sequence
from dataclasses import replace

from wikitrail.engine.actions import FINISH, Action, parse_action
from wikitrail.engine.loop import Choice, Loop, Rules
from wikitrail.engine.protocols import Ranking
from wikitrail.engine.steps import Ending, Step
from wikitrail.engine.strategies.task import Outcome, Task
from wikitrail.engine.trail import Running
from wikitrail.engine.transcript import Transcript
from wikitrail.engine.wiki.citations import Evidence
from wikitrail.engine.wiki.guided import GuidedWiki
from wikitrail.engine.wiki.judge import Candidate, Judge, Judgement
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.engine.wiki.unaided import PaperWiki, RankedWiki
from wikitrail.index.search.chain import Hop

_GUIDED_TURNS = 5
_PAPER_TURNS = 7
_ANSWERS_RANKED = 5


def react(task: Task) -> Running[Outcome]:
    transcript = task.transcript("react")
    wiki = GuidedWiki(task.library, task.prompts, task.question)
    rules = Rules(task.max_turns or _GUIDED_TURNS, Action(SEARCH, task.question))
    loop = Loop(task.trail, transcript, wiki, rules)
    finish = yield from loop.run()
    while (lead := _unread_lead(task, wiki, finish)) and loop.can_take(lead):
        told = task.prompts.leads_on.format(title=lead.argument)
        yield task.trail.note(Step("observation", told, "engine"))
        finish = yield from loop.overrule(lead)
    if finish is None:
        return Outcome(None, loop.ending)
    outcome = yield from _settle(task, transcript, _judge(task, wiki.chain), finish, loop.ending)
    return replace(outcome, grounded=False) if lead else outcome


def unaided(script: str, task: Task) -> Running[Outcome]:
    """The paper's method: its tools and its limit, and nothing to stop the model from looping."""
    rules = Rules(task.max_turns or _PAPER_TURNS, aided=False)
    loop = Loop(task.trail, task.transcript(script), PaperWiki(task.library, task.prompts), rules)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    return _outcome(_judge(task).best(_candidate(finish)), loop.ending)


def rag(task: Task) -> Running[Outcome]:
    """Its answer is chosen with the same care as `react`'s."""
    transcript = task.transcript("rag")
    rules = Rules(opening=Action(SEARCH, task.question))
    loop = Loop(task.trail, transcript, RankedWiki(task.library, task.prompts), rules)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    return (yield from _settle(task, transcript, _judge(task), finish, loop.ending))


def _unread_lead(task: Task, wiki: GuidedWiki, finish: Choice | None) -> Action | None:
    if finish is None:
        return None
    judged = _judge(task, wiki.chain).best(_candidate(finish))
    cited = " ".join(f"{citation.title} {citation.quote}" for citation in judged.citations)
    title = wiki.unread_lead(judged.answer, cited)
    return Action(SEARCH, title) if title else None


def _settle(
    task: Task, transcript: Transcript, judge: Judge, finish: Choice, ending: Ending
) -> Running[Outcome]:
    """The best founded of the model's answer and the likeliest that it gives without a thought.

    The evidence is already read, so those cost only a few tokens.
    """
    reasoned = _candidate(finish)
    readings: list[list[Candidate]] = []
    for grammar in () if judge.stands(reasoned) else judge.form.grammars():
        for request in transcript.direct_requests(grammar):
            replies = yield from task.trail.rank(Ranking(request, _ANSWERS_RANKED))
            actions = [(parse_action(f"{FINISH}[{r.text}", [FINISH]), r) for r in replies]
            readings.append([Candidate(a.argument, r.probability) for a, r in actions if a])
        if any(judge.form.suits(answer) for reading in readings for answer, _ in reading):
            break
    best = judge.best(reasoned, readings)
    if best.answer != reasoned.answer:
        told = task.prompts.better_answer.format(answer=best.answer)
        yield task.trail.note(Step("observation", told, "engine"))
        yield task.trail.note(Step("action", str(Action(FINISH, best.answer)), "engine"))
    return _outcome(best, ending)


def _candidate(finish: Choice) -> Candidate:
    return Candidate(finish.action.argument, finish.probability)


def _judge(task: Task, path: Sequence[Hop] = ()) -> Judge:
    evidence = Evidence(task.library, task.question, task.trail.steps, path)
    return Judge(task.question, evidence, task.prompts)


def _outcome(judged: Judgement, ending: Ending) -> Outcome:
    return Outcome(judged.answer, ending, judged.grounded, judged.from_memory, judged.citations)
