"""How likely the model finds given texts, token by token."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.llm.context import Context

# Logits for every place take 4 bytes a word of the vocabulary each.
_BATCH_TOKENS = 64


def weigh_endings(context: Context, endings: Sequence[list[int]]) -> tuple[tuple[float, ...], ...]:
    """Each goes on from what the context has read. The last stays read, for what may follow it."""
    prompt, first = list(context.tokens), context.logits()
    weights = []
    for ending in endings:
        each = [_log_probability(first, token) for token in ending[:1]]
        if len(ending) > 1:
            context.go_back(prompt)
        for start in range(0, len(ending) - 1, _BATCH_TOKENS):
            batch = ending[start : start + _BATCH_TOKENS + 1]
            context.read_each(batch[:-1])
            each += (_log_probability(context.logits(p), t) for p, t in enumerate(batch[1:]))
        weights.append(tuple(each))
    return tuple(weights)


def log_probabilities(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    shifted: NDArray[np.float32] = logits - logits.max()
    shifted -= np.log(np.exp(shifted).sum())
    return shifted


def _log_probability(logits: NDArray[np.float32], token: int) -> float:
    return float(log_probabilities(logits)[token])
