"""The chat model points at a refuted claim's wrong words. It can only copy, from either text."""

from wikitrail.engine.agent.actions import FINISH, excerpts_grammar
from wikitrail.engine.agent.protocols import ContextFullError, Message, Request
from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.trail import Running, Trail
from wikitrail.engine.claims.verdict import Correction

_ARROW = " → "
_TOKENS = 48
_MOST_OF_A_CLAIM = 0.8


def pointed_out(
    claim: str, passage: str, script: Script, trail: Trail
) -> Running[Correction | None]:
    fixed = (Message("system", script.system), *script.examples)
    shown = script.turn(script.first_turn, claim, passage)
    lead = Message("assistant", f"{script.lead(None)} {FINISH}[")
    grammar = excerpts_grammar(claim, _ARROW, passage)
    try:
        reply = yield from trail.write(
            Request((*fixed, shown, lead), grammar, _TOKENS, len(fixed)), None
        )
    except ContextFullError:
        return None
    wrong, _, right = (part.strip() for part in reply.text.removesuffix("]").partition(_ARROW))
    fits = reply.text.endswith("]") and wrong and right and wrong != right
    # All of a claim can give way only to another statement, not to a name or a year.
    fits = fits and (len(wrong) < _MOST_OF_A_CLAIM * len(claim) or 2 * len(right) > len(wrong))
    return Correction(wrong, right) if fits and wrong in claim and right in passage else None
