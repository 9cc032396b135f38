"""What a model's probabilities say about a claim."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.protocols import Message, Weighing
from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.trail import Running, Trail
from wikitrail.engine.agent.transcript import Transcript

# Summed over all of a claim, surprise would grow with its length.
_SURPRISING_TOKENS = 4


class Impression(NamedTuple):
    """`truth` is the log-odds of true against the rest, and `denial` of false against unknown.

    Each is read at once, and again after the model's thought; a small model's errors differ
    between the two. `familiarity` is how likely the claim's least likely words are after the
    passages. It is low where they speak of something else.
    """

    truth: float
    denial: float
    reasoned_truth: float
    reasoned_denial: float
    familiarity: float


def impression_of(
    claim: str, passages: str, thought: str | None, script: Script, trail: Trail
) -> Running[Impression]:
    """In this order, since the model has just read the passages, the claim and its thought."""
    fixed = (Message("system", script.system), *script.examples)
    shown = script.turn(script.first_turn, claim, passages)

    def odds_after(thought: str | None) -> Running[tuple[float, float]]:
        lead = Message("assistant", f"{script.lead(thought)} {FINISH}[")
        labels = tuple(f" {answer}" for answer in script.answers)
        weights = yield from trail.weigh(Weighing((*fixed, shown, lead), labels, len(fixed)))
        true, false, unknown = map(sum, weights)
        return true - log_sum([false, unknown]), false - unknown

    reasoned = (yield from odds_after(thought)) if thought else None
    before = Message("user", shown.text.removesuffix(f" {claim}"))
    words: Sequence[float] = ()
    if passages:
        (words,) = yield from trail.weigh(Weighing((*fixed, before), (f" {claim}",), len(fixed)))
    direct = yield from odds_after(None)
    return Impression(*direct, *(reasoned or direct), sum(sorted(words[1:])[:_SURPRISING_TOKENS]))


def first_impression(
    claim: str, passages: str, script: Script, trail: Trail
) -> Running[Impression]:
    """Outside a run, where the model has yet to think."""
    transcript = Transcript(script, claim)
    transcript.open_turn(passages, is_last=False)
    thought = None
    if transcript.thinks:
        thought = (yield from trail.write(transcript.thought_request(), None)).text
    return (yield from impression_of(claim, passages, thought, script, trail))


def log_sum(logarithms: Sequence[float]) -> float:
    top = max(logarithms)
    return top + math.log(sum(math.exp(value - top) for value in logarithms))
