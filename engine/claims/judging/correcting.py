"""The chat model points at a refuted claim's wrong words. It can only copy, from either text."""

from wikitrail.engine.agent.actions import excerpts_grammar
from wikitrail.engine.agent.protocols import ContextFullError
from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.trail import Running, Trail
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.claims.verdict import Correction

_ARROW = " → "
_TOKENS = 48
_MOST_OF_A_CLAIM = 0.8


def pointed_out(
    claim: str, passage: str, script: Script, trail: Trail
) -> Running[Correction | None]:
    transcript = Transcript(script, claim)
    transcript.open_turn(passage, is_last=True)
    request = transcript.argument_request(excerpts_grammar(claim, _ARROW, passage), _TOKENS)
    try:
        reply = yield from trail.write(request, None)
    except ContextFullError:
        return None
    wrong, _, right = (part.strip() for part in reply.text.removesuffix("]").partition(_ARROW))
    fits = reply.text.endswith("]") and wrong and right and wrong != right
    # All of a claim can give way only to another statement, not to a name or a year.
    fits = fits and (len(wrong) < _MOST_OF_A_CLAIM * len(claim) or 2 * len(right) > len(wrong))
    return Correction(wrong, right) if fits and wrong in claim and right in passage else None
