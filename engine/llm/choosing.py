"""The likeliest of some given replies, found by walking the tree of their tokens, best first.

A greedy walk goes wrong twice over. It wants "take the key", which is not offered, and is forced on
to "take the vase". And it prefers "go", which twenty replies share, to one likelier reply.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.agent.steps import Reading
from wikitrail.engine.llm.context import Context, shared_start
from wikitrail.engine.llm.weighing import log_probabilities

_MOST_RETURNS = 6
# Logits for every place take 4 bytes a word of the vocabulary each.
_BATCH_TOKENS = 32


@dataclass
class _Branch:
    """`probability` is that of the first `known` tokens, which all the `replies` share."""

    replies: Sequence[list[int]]
    known: int
    probability: float

    @property
    def is_whole(self) -> bool:
        return self.known == min(map(len, self.replies))


def choose(
    context: Context, replies: Sequence[list[int]]
) -> Generator[Reading, None, tuple[list[int], float]]:
    """Continue what the context has read. Gives one of the replies, and its probability."""
    prompt = list(context.tokens)
    ends = _fork(_Branch(replies, 0, 1.0), log_probabilities(context.logits()))
    returns = _MOST_RETURNS if context.can_go_back else 0
    while True:
        branch = max(ends, key=lambda end: end.probability)
        reply = min(branch.replies, key=len)
        if branch.is_whole:
            return reply, branch.probability
        yield Reading(branch.known, len(reply))
        if context.tokens != (before := prompt + reply[: branch.known - 1]):
            context.go_back(shared_start([context.tokens, before]))
            returns -= 1
        # Out of returns, it goes on only from here, or keeps a reply that is whole already.
        ends = [end for end in ends if end is not branch and (returns > 0 or end.is_whole)]
        ends += _follow(context, branch, len(prompt))


def _follow(context: Context, branch: _Branch, start: int) -> list[_Branch]:
    """Read the tokens that leave no choice, in one batch. A reply's last is left unread."""
    shared = shared_start(branch.replies)[: min(map(len, branch.replies)) - 1]
    done = len(context.tokens) - start
    shared = shared[: max(branch.known, done + _BATCH_TOKENS)]
    context.read_each(shared[done:])
    for place in range(branch.known, len(shared)):
        chances = log_probabilities(context.logits(place - 1 - done))
        branch.probability *= math.exp(chances[shared[place]])
    branch.known = len(shared)
    return _fork(branch, log_probabilities(context.logits()))


def _fork(branch: _Branch, chances: NDArray[np.float32]) -> list[_Branch]:
    by_token: dict[int, list[list[int]]] = {}
    for reply in branch.replies:
        by_token.setdefault(reply[branch.known], []).append(reply)
    return [
        _Branch(replies, branch.known + 1, branch.probability * math.exp(chances[token]))
        for token, replies in by_token.items()
    ]
