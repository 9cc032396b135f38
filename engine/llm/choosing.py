"""The reply that the model prefers among given ones, found by walking the tree of their tokens.

A plain greedy walk goes wrong when the model begins a reply that is not offered: it wants "take the
key", and is forced on to "take the vase". So a branch is worth only the probability that the model
gives to its offered endings, as far as that is known, and the walk goes back if another is better.
"""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.llm.context import Context
from wikitrail.engine.llm.weighing import log_probabilities, shared_start
from wikitrail.engine.steps import Reading

_MOST_RETURNS = 6
# Logits for every place take 4 bytes a word of the vocabulary each.
_BATCH_TOKENS = 32


@dataclass
class _Branch:
    """`probability` is that of the first `known` tokens, which all the `replies` share."""

    replies: Sequence[list[int]]
    known: int
    probability: float
    children: list["_Branch"] = field(default_factory=list)

    @property
    def worth(self) -> float:
        return sum(child.worth for child in self.children) if self.children else self.probability

    def best_end(self) -> "_Branch":
        return max(self.children, key=lambda c: c.worth).best_end() if self.children else self


def choose(
    context: Context, replies: Sequence[list[int]]
) -> Generator[Reading, None, tuple[list[int], float]]:
    """Continue what the context has read. Gives one of the replies, and its probability."""
    prompt = list(context.tokens)
    top = _Branch(replies, 0, 1.0)
    _fork(top, log_probabilities(context.logits()))
    returns = _MOST_RETURNS if context.can_go_back else 0
    while (branch := top.best_end()).known < len(reply := min(branch.replies, key=len)):
        yield Reading(branch.known, len(reply))
        if context.tokens != (before := prompt + reply[: branch.known - 1]):
            context.keep_prefix_of([*before, -1])
            returns -= 1
        if returns <= 0:
            top = branch
        _follow(context, branch, len(prompt))
    return reply, branch.probability


def _follow(context: Context, branch: _Branch, start: int) -> None:
    """Read the tokens that leave no choice, in one batch. A reply's last is left unread."""
    shared = shared_start(branch.replies)[: min(map(len, branch.replies)) - 1]
    done = len(context.tokens) - start
    shared = shared[: max(branch.known, done + _BATCH_TOKENS)]
    context.read_each(shared[done:])
    for place in range(branch.known, len(shared)):
        chances = log_probabilities(context.logits(place - 1 - done))
        branch.probability *= math.exp(chances[shared[place]])
    branch.known = len(shared)
    _fork(branch, log_probabilities(context.logits()))


def _fork(branch: _Branch, chances: NDArray[np.float32]) -> None:
    by_token: dict[int, list[list[int]]] = {}
    for reply in branch.replies:
        by_token.setdefault(reply[branch.known], []).append(reply)
    branch.children = [
        _Branch(replies, branch.known + 1, branch.probability * math.exp(chances[token]))
        for token, replies in by_token.items()
    ]
