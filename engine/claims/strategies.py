"""The strategies that differ for a claim. Each ends in one of its script's answers."""

from collections.abc import Sequence

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.loop import Loop, Rules
from wikitrail.engine.agent.protocols import ContextFullError, World
from wikitrail.engine.agent.steps import Citation, Step, told
from wikitrail.engine.agent.trail import Outcome, Running
from wikitrail.engine.claims.evidence import ClaimWiki
from wikitrail.engine.claims.verdict import NOT_ENOUGH_INFO, REFUTES, SUPPORTS, VERDICTS
from wikitrail.engine.claims.weighing.calibration import calibration_of
from wikitrail.engine.claims.weighing.claim import Claim
from wikitrail.engine.claims.weighing.impression import impression_of
from wikitrail.engine.claims.weighing.known import known_of
from wikitrail.engine.claims.weighing.odds import Odds, recalled_odds, remarks, weighed_odds
from wikitrail.engine.claims.weighing.wording import wording_of
from wikitrail.engine.strategies.inquiry import Inquiry
from wikitrail.engine.strategies.recalling import recall
from wikitrail.engine.strategies.searching import paper_loop
from wikitrail.engine.strategies.table import strategy_table
from wikitrail.engine.wiki.passages import SEARCH
from wikitrail.engine.wiki.unaided import RankedWiki
from wikitrail.index.search.query import Query

_GUIDED_TURNS = 3
_PAPER_TURNS = 5


def react(inquiry: Inquiry) -> Running[Outcome]:
    claim = Claim(inquiry.library, inquiry.question)
    wiki = ClaimWiki(inquiry.library, inquiry.prompts, claim)
    return _searched("react", inquiry, claim, wiki, inquiry.max_turns or _GUIDED_TURNS)


def rag(inquiry: Inquiry) -> Running[Outcome]:
    """Its verdict is weighed with the same care as `react`'s."""
    claim = Claim(inquiry.library, inquiry.question)
    return _searched("rag", inquiry, claim, RankedWiki(inquiry.library, inquiry.prompts), 1)


def unaided(script: str, inquiry: Inquiry) -> Running[Outcome]:
    """The model's own verdict. With no sentence on the subject, it can only be from memory."""
    loop = paper_loop(inquiry.transcript(script), inquiry, _PAPER_TURNS)
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    text = finish.action.argument
    verdict = dict(zip(inquiry.prompts.scripts[script].answers, VERDICTS, strict=True)).get(text)
    wording = wording_of(Claim(inquiry.library, inquiry.question), _shown(inquiry.trail.steps))
    is_decided = verdict not in (None, NOT_ENOUGH_INFO)
    is_founded = wording.is_on_subject and (verdict != SUPPORTS or wording.allows_support)
    grounded, from_memory = is_decided and is_founded, is_decided and not wording.is_on_subject
    return Outcome(text, loop.ending, grounded, from_memory, wording.deciding, finish.probability)


def standard(inquiry: Inquiry) -> Running[Outcome]:
    """From memory, with the model's lean corrected as it is for the other strategies."""
    script, known = inquiry.prompts.scripts["standard"], known_of(inquiry.library.info.language)
    calibration = yield from calibration_of(script, known.from_memory, inquiry.trail)
    recalled = yield from recall("standard", inquiry)
    impression = yield from impression_of(inquiry.question, "", None, script, inquiry.trail)
    odds = recalled_odds(calibration.centred(impression))
    yield inquiry.trail.note(told(known.notes["recalled"].format(odds=odds)))
    text = script.answers[odds.best]
    return Outcome(text, recalled.ending, from_memory=True, confidence=odds.confidence)


def _searched(
    name: str, inquiry: Inquiry, claim: Claim, wiki: World, turns: int
) -> Running[Outcome]:
    script, trail = inquiry.prompts.scripts[name], inquiry.trail
    calibration = yield from calibration_of(script, claim.known.with_passages, trail)
    loop = Loop(
        trail, inquiry.transcript(name), wiki, Rules(turns, Action(SEARCH, inquiry.question))
    )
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
        cited = _contradicting(cited, Query(inquiry.library, thought), claim)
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


FOR_CLAIMS = strategy_table(react, unaided, rag, standard)
