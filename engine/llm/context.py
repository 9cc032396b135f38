"""A loaded model and the tokens that it has read."""

import ctypes
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from wikitrail.engine.llama_log import capture_log
from wikitrail.engine.llm.messages import Load, ModelStatus
from wikitrail.engine.llm.vocabulary import Vocabulary
from wikitrail.engine.models.gguf_check import header_numbers
from wikitrail.engine.models.memory import context_that_fits, memory_for_models
from wikitrail.index.errors import WikitrailError

_ALL_LAYERS = 999
# On a CPU larger batches are no quicker, and progress is told only between batches.
_CPU_BATCH_TOKENS = 256
_GPU_BATCH_TOKENS = 512
_BRANCHES = 21
# A recurrent model keeps a whole state for each branch, used or not.
_RECURRENT_BRANCHES = 3
_K_QUANTS = range(llama_cpp.LLAMA_FTYPE_MOSTLY_Q2_K, llama_cpp.LLAMA_FTYPE_MOSTLY_Q6_K + 1)


class Context:
    def __init__(self, load: Load) -> None:
        log = capture_log()
        llama_cpp.llama_backend_init()
        has_gpu = llama_cpp.llama_supports_gpu_offload()
        if load.device == "gpu" and not has_gpu:
            raise WikitrailError(
                "llama.cpp found no GPU that this build can use. Install a llama-cpp-python built "
                "for CUDA, Metal or Vulkan, or use --device cpu."
            )
        use_gpu = has_gpu and load.device != "cpu"
        if not use_gpu:
            fitting = context_that_fits(load.path, load.context_tokens, memory_for_models())
            load = replace(load, context_tokens=fitting)
        self.batch_tokens = _GPU_BATCH_TOKENS if use_gpu else _CPU_BATCH_TOKENS
        self.model = _load_model(load, use_gpu)
        self._context = _open_context(self.model, load, self.batch_tokens, use_gpu)
        self.most_branches = llama_cpp.llama_n_seq_max(self._context) - 1
        self._memory = llama_cpp.llama_get_memory(self._context)
        self.vocabulary = Vocabulary(self.model)
        self.tokens: list[int] = []
        offloaded = re.search(r"offloaded ([1-9]\d*)/(\d+) layers to GPU", "\n".join(log))
        self.status = ModelStatus(
            f"GPU ({offloaded[1]} of {offloaded[2]} layers)" if use_gpu and offloaded else "CPU",
            load.threads,
            llama_cpp.llama_n_ctx(self._context),
        )

    def keep_prefix_of(self, prompt: Sequence[int]) -> None:
        """Forget what the prompt does not begin with, and its last token, whose logits count."""
        shared = 0
        for known, wanted in zip(self.tokens, prompt[:-1], strict=False):
            if known != wanted:
                break
            shared += 1
        if shared == len(self.tokens):
            return
        # A recurrent model cannot be cut short, and starts again.
        if llama_cpp.llama_memory_seq_rm(self._memory, 0, shared, -1):
            del self.tokens[shared:]
        else:
            self._forget()

    def read(self, tokens: Sequence[int]) -> None:
        """Evaluate up to `batch_tokens` more tokens."""
        array = (llama_cpp.llama_token * len(tokens))(*tokens)
        self._decode(llama_cpp.llama_batch_get_one(array, len(array)))
        self.tokens += tokens

    def logits(self, place: int = -1) -> NDArray[np.float32]:
        pointer = llama_cpp.llama_get_logits_ith(self._context, place)
        return np.ctypeslib.as_array(pointer, (self.vocabulary.size,)).copy()

    def copy_branch(self, source: int, branch: int) -> None:
        """Start a sequence, numbered from 1, that shares another's tokens. The trunk is 0."""
        llama_cpp.llama_memory_seq_cp(self._memory, source, branch, -1, -1)

    def drop_branch(self, branch: int) -> None:
        llama_cpp.llama_memory_seq_rm(self._memory, branch, -1, -1)

    def read_branches(self, tokens: Mapping[int, int], depth: int) -> list[NDArray[np.float32]]:
        """Evaluate one token on each of these branches, which all have `depth` of their own."""
        self._decode_each([(t, len(self.tokens) + depth, branch) for branch, t in tokens.items()])
        return [self.logits(place) for place in range(len(tokens))]

    def read_each(self, tokens: Sequence[int]) -> None:
        """Like `read`, but `logits` then has a place for every token."""
        self._decode_each([(t, place, 0) for place, t in enumerate(tokens, len(self.tokens))])
        self.tokens += tokens

    def snapshot(self) -> bytearray:
        state = bytearray(llama_cpp.llama_state_seq_get_size(self._context, 0))
        array = (ctypes.c_uint8 * len(state)).from_buffer(state)
        llama_cpp.llama_state_seq_get_data(self._context, array, len(state), 0)
        return state

    def restore(self, tokens: Sequence[int], state: bytearray) -> None:
        """Go back to a snapshot. One that llama.cpp refuses leaves the context empty."""
        self._forget()
        array = (ctypes.c_uint8 * len(state)).from_buffer(state)
        if llama_cpp.llama_state_seq_set_data(self._context, array, len(state), 0):
            self.tokens += tokens

    def _decode_each(self, entries: Sequence[tuple[int, int, int]]) -> None:
        """An entry is a token, its position and its branch."""
        batch = llama_cpp.llama_batch_init(len(entries), 0, 1)
        try:
            batch.n_tokens = len(entries)
            for place, (token, position, branch) in enumerate(entries):
                batch.token[place], batch.pos[place] = token, position
                batch.n_seq_id[place], batch.seq_id[place][0] = 1, branch
                batch.logits[place] = True
            self._decode(batch)
        finally:
            llama_cpp.llama_batch_free(batch)

    def _decode(self, batch: llama_cpp.llama_batch) -> None:
        if code := llama_cpp.llama_decode(self._context, batch):
            self._forget()
            raise WikitrailError(
                f"llama.cpp could not run the model (code {code}). Free some memory, or choose a "
                "smaller model."
            )
        llama_cpp.llama_synchronize(self._context)

    def _forget(self) -> None:
        llama_cpp.llama_memory_clear(self._memory, False)
        self.tokens.clear()


def _load_model(load: Load, use_gpu: bool) -> llama_cpp.llama_model_p:
    params = llama_cpp.llama_model_default_params()
    params.n_gpu_layers = _ALL_LAYERS if use_gpu else 0
    params.use_extra_bufts = not _is_quicker_unpacked(load)
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(
        os.fsencode(load.path), params
    )
    if not model:
        raise _load_failure(load, use_gpu)
    return model


def _is_quicker_unpacked(load: Load) -> bool:
    """On x86, repacking K-quants shuts out llama.cpp's tiled kernel, which reads faster."""
    features = llama_cpp.llama_print_system_info()
    is_plain_x86 = b"AVX2 = 1" in features and b"AMX_INT8 = 1" not in features
    return is_plain_x86 and header_numbers(load.path).get("general.file_type") in _K_QUANTS


def _open_context(
    model: llama_cpp.llama_model_p, load: Load, batch_tokens: int, use_gpu: bool
) -> llama_cpp.llama_context_p:
    params = llama_cpp.llama_context_default_params()
    trained = llama_cpp.llama_model_n_ctx_train(model)
    params.n_ctx = min(load.context_tokens, trained or load.context_tokens)
    params.n_batch = params.n_ubatch = batch_tokens
    params.n_threads = params.n_threads_batch = load.threads
    recurs = llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model)
    params.n_seq_max = 1 + (_RECURRENT_BRANCHES if recurs else _BRANCHES)
    params.kv_unified = True
    if not use_gpu:  # There it is slow for short batches, and most of a run's are short.
        params.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
    params.offload_kqv = params.op_offload = use_gpu
    context: llama_cpp.llama_context_p | None = llama_cpp.llama_init_from_model(model, params)
    if not context:
        raise _load_failure(load, use_gpu)
    return context


def _load_failure(load: Load, use_gpu: bool) -> WikitrailError:
    causes = (line.strip() for line in capture_log() if re.search("error|failed", line))
    way_out = "Try --device cpu, or get" if use_gpu else "Get"
    return WikitrailError(
        f"llama.cpp could not load {load.path} ({next(causes, 'no cause given')}). "
        f"{way_out} the model again, or choose another."
    )
