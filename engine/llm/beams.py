"""The likeliest few replies to one prompt, by beam search over its shared cache."""

import contextlib
from collections.abc import Generator
from typing import NamedTuple

from wikitrail.engine.agent.protocols import Ranking, Reply
from wikitrail.engine.agent.steps import Reading, Usage
from wikitrail.engine.llm.context import Context
from wikitrail.engine.llm.sampler import GrammarSampler

# On a CPU a step of four beams costs two or three single tokens, so more would be slow.
_WIDTH = 4
# A reply this much less likely than the best is not worth the time.
_LEAST_OF_BEST = 0.03


class _Beam(NamedTuple):
    branch: int
    sampler: GrammarSampler


def likeliest_replies(
    context: Context, ranking: Ranking, usage: Usage
) -> Generator[Reading, None, list[Reply]]:
    """Continue what the context has read. The first reply, the likeliest, bears all the usage."""
    request = ranking.request
    room = (context.status.context_tokens - len(context.tokens)) // request.max_tokens
    width = min(_WIDTH, room, context.most_branches)
    ended: dict[str, float] = {}
    with contextlib.ExitStack() as stack:
        root = GrammarSampler(context.vocabulary, request.grammar)
        stack.callback(root.close)
        for branch in range(1, width + 1):
            stack.callback(context.drop_branch, branch)
        beams, logits = [_Beam(0, root)], [context.logits()]
        for depth in range(request.max_tokens):
            usage += Usage(generated_tokens=len(beams))
            growing = []
            for beam, scores in zip(beams, logits, strict=True):
                for option in beam.sampler.options(scores, ranking.count):
                    child = stack.enter_context(contextlib.closing(beam.sampler.fork()))
                    if child.accept(*option) and depth + 1 < request.max_tokens:
                        growing.append(_Beam(beam.branch, child))
                    else:
                        ended[child.text()] = ended.get(child.text(), 0.0) + child.probability
            beams = _branch_out(context, _promising(growing, ended, ranking.count)[:width], width)
            if not beams:
                break
            yield Reading(depth, request.max_tokens)
            logits = context.read_branches({b.branch: b.sampler.tokens[-1] for b in beams}, depth)
    best = sorted(ended, key=ended.__getitem__, reverse=True)[: ranking.count]
    return [
        Reply(text, usage if text == best[0] else Usage(), ended[text])
        for text in best
        if ended[text] >= _LEAST_OF_BEST * ended[best[0]]
    ]


def _promising(beams: list[_Beam], ended: dict[str, float], count: int) -> list[_Beam]:
    """Those that may yet be among the best, the likeliest first."""
    known = sorted(ended.values(), reverse=True)
    best = max([*known, *(beam.sampler.probability for beam in beams)], default=0.0)
    least = max([_LEAST_OF_BEST * best, *known[count - 1 : count]])
    kept = [beam for beam in beams if beam.sampler.probability >= least]
    return sorted(kept, key=lambda beam: -beam.sampler.probability)


def _branch_out(context: Context, beams: list[_Beam], width: int) -> list[_Beam]:
    """Give each beam a branch of its own. A parent's goes to its first child."""
    free = set(range(1, width + 1)).difference(beam.branch for beam in beams)
    for branch in free:
        context.drop_branch(branch)
    placed: list[_Beam] = []
    for beam in beams:
        branch = beam.branch
        if branch == 0 or any(branch == other.branch for other in placed):
            branch = free.pop()
            context.copy_branch(beam.branch, branch)
        placed.append(_Beam(branch, beam.sampler))
    return placed
