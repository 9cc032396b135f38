"""The likeliest token that a grammar allows."""

import ctypes
from collections.abc import Sequence

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.llm.vocabulary import Vocabulary

_CANDIDATE = np.dtype([("id", np.int32), ("logit", np.float32), ("p", np.float32)])
_SHORTLIST = 32


class GrammarSampler:
    """`probability` is that of all the tokens chosen, as if there had been no grammar."""

    def __init__(self, vocabulary: Vocabulary, grammar: str) -> None:
        self._vocabulary = vocabulary
        self._sampler = llama_cpp.llama_sampler_init_grammar(
            vocabulary.pointer, grammar.encode(), b"root"
        )
        self.probability = 1.0
        if not self._sampler:
            raise ValueError(f"not a grammar: {grammar}")

    def choose(self, logits: NDArray[np.float32]) -> int | None:
        """Take the next token, or None if the grammar allows none."""
        logits[self._vocabulary.markers] = -np.inf
        # Testing the whole vocabulary is slow, and the best few nearly always hold an answer.
        token = self._best_allowed(np.argpartition(logits, -_SHORTLIST)[-_SHORTLIST:], logits)
        if token is None:
            token = self._best_allowed(np.arange(len(logits)), logits)
        if token is None or self._vocabulary.ends_reply(token):
            return None
        llama_cpp.llama_sampler_accept(self._sampler, token)
        odds = np.exp(logits - logits.max())
        self.probability *= float(odds[token] / odds.sum())
        return token

    def is_complete(self) -> bool:
        """Whether the text so far is a whole match."""
        end = llama_cpp.llama_vocab_eos(self._vocabulary.pointer)
        return end >= 0 and bool(np.isfinite(self._masked([end], 0.0)[0]))

    def close(self) -> None:
        llama_cpp.llama_sampler_free(self._sampler)

    def _best_allowed(self, tokens: NDArray[np.intp], logits: NDArray[np.float32]) -> int | None:
        masked = self._masked(tokens, logits[tokens])
        best = int(masked.argmax())
        return int(tokens[best]) if np.isfinite(masked[best]) else None

    def _masked(
        self, tokens: Sequence[int] | NDArray[np.intp], logits: NDArray[np.float32] | float
    ) -> NDArray[np.float32]:
        candidates = np.zeros(len(tokens), _CANDIDATE)
        candidates["id"], candidates["logit"] = tokens, logits
        array = llama_cpp.llama_token_data_array(
            candidates.ctypes.data_as(llama_cpp.llama_token_data_p), len(tokens), -1, False
        )
        llama_cpp.llama_sampler_apply(self._sampler, ctypes.byref(array))
        return candidates["logit"]
