"""The next token among those that a grammar allows."""

import copy
import ctypes
from collections.abc import Sequence

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.llm.vocabulary import Vocabulary

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_SHORTLIST = 32


class GrammarSampler:
    """Writes one reply. `probability` is that of its `tokens`, as if there were no grammar."""

    def __init__(
        self, vocabulary: Vocabulary, grammar: str, temperature: float = 0.0, seed: int = 0
    ) -> None:
        self._vocabulary = vocabulary
        self._temperature = temperature
        self._chance = np.random.default_rng(seed)
        self._sampler = llama_cpp.llama_sampler_init_grammar(
            vocabulary.pointer, grammar.encode(), b"root"
        )
        if not self._sampler:
            raise ValueError(f"not a grammar: {grammar}")
        self.tokens: list[int] = []
        self.probability = 1.0

    def extend(self, logits: NDArray[np.float32]) -> bool:
        """Add a token, if the grammar allows any. Returns whether the reply goes on."""
        options = self.options(logits, 1)
        return bool(options) and self.accept(*options[0])

    def options(self, logits: NDArray[np.float32], count: int) -> list[tuple[int, float]]:
        """The best few tokens that may come next, each with its probability."""
        logits[self._vocabulary.markers] = -np.inf
        scores = logits
        if self._temperature:
            # The best after Gumbel noise is a fair draw, from any subset of the tokens.
            scores = logits + self._temperature * self._chance.gumbel(size=len(logits)).astype("f")
        # Testing the whole vocabulary is slow, and the best few nearly always hold an answer.
        shortlist = np.argpartition(scores, -_SHORTLIST)[-_SHORTLIST:]
        best = self._best_allowed(shortlist, scores, count) or self._best_allowed(
            np.arange(len(scores)), scores, count
        )
        odds = np.exp(logits - logits.max())
        total = odds.sum()
        return [(token, float(odds[token] / total)) for token in best]

    def accept(self, token: int, probability: float) -> bool:
        """Add one of the `options`. Returns whether the reply goes on."""
        if self._vocabulary.ends_reply(token):
            return False
        llama_cpp.llama_sampler_accept(self._sampler, token)
        self.probability *= probability
        self.tokens.append(token)
        end = llama_cpp.llama_vocab_eos(self._vocabulary.pointer)
        return end < 0 or not np.isfinite(self._masked([end], 0.0)[0])

    def fork(self) -> "GrammarSampler":
        twin = copy.copy(self)
        twin._sampler = llama_cpp.llama_sampler_clone(self._sampler)
        twin.tokens = list(self.tokens)
        return twin

    def text(self) -> str:
        return b"".join(map(self._vocabulary.piece, self.tokens)).decode(errors="ignore")

    def close(self) -> None:
        llama_cpp.llama_sampler_free(self._sampler)

    def _best_allowed(
        self, tokens: NDArray[np.intp], scores: NDArray[np.float32], count: int
    ) -> list[int]:
        masked = self._masked(tokens, scores[tokens])
        best = np.argsort(-masked, kind="stable")[:count]
        return [int(tokens[place]) for place in best if np.isfinite(masked[place])]

    def _masked(
        self, tokens: Sequence[int] | NDArray[np.intp], scores: NDArray[np.float32] | float
    ) -> NDArray[np.float32]:
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"], candidates["logit"] = tokens, scores
        array = llama_cpp.llama_token_data_array(
            candidates.ctypes.data_as(llama_cpp.llama_token_data_p), len(tokens), -1, False
        )
        llama_cpp.llama_sampler_apply(self._sampler, ctypes.byref(array))
        return candidates["logit"]
