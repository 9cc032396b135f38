"""The strategies that use the library."""

from wikitrail.engine.actions import FINISH, Action, parse_action
from wikitrail.engine.loop import Choice, Loop, Rules
from wikitrail.engine.steps import Ending, Step
from wikitrail.engine.strategies.task import Outcome, Task
from wikitrail.engine.trail import Running
from wikitrail.engine.transcript import Transcript
from wikitrail.engine.wiki.citations import Evidence
from wikitrail.engine.wiki.guided import GuidedWiki
from wikitrail.engine.wiki.judge import Judge, Judgement
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.engine.wiki.unaided import PaperWiki, RankedWiki

_GUIDED_TURNS = 5
_PAPER_TURNS = 7


def react(task: Task) -> Running[Outcome]:
    transcript = task.transcript("react")
    wiki = GuidedWiki(task.library, task.prompts, task.question)
    rules = Rules(task.max_turns or _GUIDED_TURNS, Action(SEARCH, task.question))
    loop = Loop(task.trail, transcript, wiki, rules)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    best = yield from _read_again(task, transcript, finish)
    if best.answer != finish.action.argument:
        told = task.prompts.second_reading.format(answer=best.answer)
        yield task.trail.note(Step("observation", told, "engine"))
        yield task.trail.note(Step("action", str(Action(FINISH, best.answer)), "engine"))
    return _outcome(best, loop.ending)


def unaided(script: str, task: Task) -> Running[Outcome]:
    """The paper's method: its tools and its limit, and nothing to stop the model from looping."""
    rules = Rules(task.max_turns or _PAPER_TURNS, aided=False)
    wiki = PaperWiki(task.library, task.prompts)
    return _judged(task, Loop(task.trail, task.transcript(script), wiki, rules))


def rag(task: Task) -> Running[Outcome]:
    rules = Rules(opening=Action(SEARCH, task.question))
    wiki = RankedWiki(task.library, task.prompts)
    return _judged(task, Loop(task.trail, task.transcript("rag"), wiki, rules))


def _judged(task: Task, loop: Loop) -> Running[Outcome]:
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    return _outcome(_judge(task).best([finish]), loop.ending)


def _read_again(task: Task, transcript: Transcript, first: Choice) -> Running[Judgement]:
    """The best founded of the model's answer and those that it gives without a thought.

    A small model's thought often leads it astray, or on to search when it has the answer. The
    evidence is already read, so each further answer costs only a few tokens.
    """
    judge = _judge(task)
    readings = [first]
    for request in transcript.direct_requests(judge.grammar_after(first)):
        reply = yield from task.trail.write(request, None)
        if action := parse_action(reply.text, [FINISH]):
            readings.append(Choice(action, reply.probability))
    return judge.best(readings)


def _judge(task: Task) -> Judge:
    evidence = Evidence(task.library, task.question, task.trail.steps)
    return Judge(task.question, evidence, task.prompts)


def _outcome(judged: Judgement, ending: Ending) -> Outcome:
    return Outcome(judged.answer, ending, judged.grounded, judged.from_memory, judged.citations)
