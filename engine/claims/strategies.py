"""The strategies that differ for a claim. Each ends in one of its script's answers."""

from collections.abc import Sequence

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.loop import Loop, Rules
from wikitrail.engine.agent.protocols import ContextFullError, World
from wikitrail.engine.agent.steps import Citation, Step, told
from wikitrail.engine.agent.trail import Running
from wikitrail.engine.claims.evidence import ClaimWiki
from wikitrail.engine.claims.weighing.calibration import calibration_of
from wikitrail.engine.claims.weighing.claim import Claim
from wikitrail.engine.claims.weighing.impression import impression_of
from wikitrail.engine.claims.weighing.known import (
    NOT_ENOUGH_INFO,
    REFUTES,
    SUPPORTS,
    VERDICTS,
    known_of,
)
from wikitrail.engine.claims.weighing.odds import Odds, recalled_odds, remarks, weighed_odds
from wikitrail.engine.claims.weighing.wording import wording_of
from wikitrail.engine.strategies.recalling import recall
from wikitrail.engine.strategies.searching import paper_loop
from wikitrail.engine.strategies.task import Outcome, Task
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.engine.wiki.unaided import RankedWiki
from wikitrail.index.search.query import Query

_GUIDED_TURNS = 3
_PAPER_TURNS = 5


def react(task: Task) -> Running[Outcome]:
    claim = Claim(task.library, task.question)
    wiki = ClaimWiki(task.library, task.prompts, claim)
    return _searched("react", task, claim, wiki, task.max_turns or _GUIDED_TURNS)


def rag(task: Task) -> Running[Outcome]:
    """Its verdict is weighed with the same care as `react`'s."""
    claim = Claim(task.library, task.question)
    return _searched("rag", task, claim, RankedWiki(task.library, task.prompts), 1)


def unaided(script: str, task: Task) -> Running[Outcome]:
    """The model's own verdict. With no sentence on the subject, it can only be from memory."""
    loop = paper_loop(script, task, _PAPER_TURNS)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    text = finish.action.argument
    verdict = dict(zip(task.prompts.scripts[script].answers, VERDICTS, strict=True)).get(text)
    wording = wording_of(Claim(task.library, task.question), _shown(task.trail.steps))
    is_decided = verdict not in (None, NOT_ENOUGH_INFO)
    is_founded = wording.is_on_subject and (verdict != SUPPORTS or wording.allows_support)
    grounded, from_memory = is_decided and is_founded, is_decided and not wording.is_on_subject
    return Outcome(text, loop.ending, grounded, from_memory, wording.deciding, finish.probability)


def standard(task: Task) -> Running[Outcome]:
    """From memory, with the model's lean corrected as it is for the other strategies."""
    script, known = task.prompts.scripts["standard"], known_of(task.library.info.language)
    calibration = yield from calibration_of(script, known.from_memory, task.trail)
    recalled = yield from recall("standard", task)
    impression = yield from impression_of(task.question, "", None, script, task.trail)
    odds = recalled_odds(calibration.centred(impression))
    yield task.trail.note(told(known.notes["recalled"].format(odds=odds)))
    text = script.answers[odds.best]
    return Outcome(text, recalled.ending, from_memory=True, confidence=odds.confidence)


def _searched(name: str, task: Task, claim: Claim, wiki: World, turns: int) -> Running[Outcome]:
    script, trail = task.prompts.scripts[name], task.trail
    calibration = yield from calibration_of(script, claim.known.with_passages, trail)
    loop = Loop(trail, task.transcript(name), wiki, Rules(turns, Action(SEARCH, task.question)))
    start = len(trail.steps)  # A thought before this is the claim's translation.
    yield from loop.run()
    wording = wording_of(claim, _shown(trail.steps))
    odds = Odds.undecidable()
    thought = next((s.text for s in reversed(trail.steps[start:]) if s.kind == "thought"), None)
    passages = [step.text for step in trail.steps if step.evidence]
    while passages and wording.is_on_subject:
        try:
            shown = "\n".join(passages)
            impression = yield from impression_of(claim.text, shown, thought, script, trail)
        except ContextFullError:
            passages.pop()
        else:
            odds = weighed_odds(calibration.evidence(impression), wording)
            break
    notes = [claim.known.notes[remark].format(odds=odds) for remark in remarks(wording)]
    yield trail.note(told(" ".join(notes)))
    grounded = VERDICTS[odds.best] != NOT_ENOUGH_INFO
    text = script.answers[odds.best]
    cited = wording.deciding
    if thought and VERDICTS[odds.best] == REFUTES:
        cited = _contradicting(cited, Query(task.library, thought), claim)
    return Outcome(text, loop.ending, grounded, False, cited, odds.confidence)


def _contradicting(
    cited: tuple[Citation, ...], thought: Query, claim: Claim
) -> tuple[Citation, ...]:
    """Of a page's sentences on the matter, those from which the thought took the true value."""
    taken = frozenset(thought.weights) - thought.terms_in(claim.text)
    used = [citation for citation in cited if thought.terms_in(citation.quote) & taken]
    return tuple(c for c in cited if c in used or all(c.title != each.title for each in used))


def _shown(steps: Sequence[Step]) -> list[Citation]:
    return [citation for step in steps for citation in step.evidence]
