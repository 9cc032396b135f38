"""Rewrites Llama or SmolLM3 safetensors as an unquantized GGUF file, one tensor at a time."""

import json
import math
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType
from gguf.utility import LocalTensor
from numpy.typing import NDArray

from wikitrail.engine.models.tensors import NUMPY_TYPES, as_floats, as_stored, tensors_in
from wikitrail.index.system.jobs import Job, Progress


def convert(folder: Path, target: Path, name: str, pre_tokenizer: str) -> Job[None]:
    """`folder` holds the weights, config.json, tokenizer.json and tokenizer_config.json."""
    config = json.loads((folder / "config.json").read_bytes())
    tensors = tensors_in(folder).items()
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    writer = gguf.GGUFWriter(target, config["model_type"])
    try:
        writer.add_name(name)
        _describe_architecture(writer, config)
        _describe_tokenizer(writer, folder, pre_tokenizer)
        for key, tensor in tensors:
            dtype = np.dtype(NUMPY_TYPES[kind := _written_kind(tensor)])
            size = math.prod(tensor.shape) * dtype.itemsize
            gguf_name = names[key.removesuffix(".weight")] + ".weight"
            writer.add_tensor_info(gguf_name, tensor.shape, dtype, size, GGMLQuantizationType[kind])
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for done, (key, tensor) in enumerate(tensors):
            yield Progress(f"Converting {name}", done, len(tensors))
            writer.write_tensor_data(_read(key, tensor, config))
    finally:
        writer.close()


def _written_kind(tensor: LocalTensor) -> str:
    """llama.cpp wants the norms' vectors in 32 bits."""
    return "F32" if len(tensor.shape) == 1 else tensor.dtype


def _read(key: str, tensor: LocalTensor, config: dict[str, Any]) -> NDArray[Any]:
    values = as_floats(tensor) if _written_kind(tensor) == "F32" else as_stored(tensor)
    if key.endswith("q_proj.weight"):
        return _pair_rotary_rows(values, config["num_attention_heads"])
    if key.endswith("k_proj.weight"):
        return _pair_rotary_rows(values, config["num_key_value_heads"])
    return values


def _pair_rotary_rows(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """The source rotates a head's first half against its second; llama.cpp rotates neighbours."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe_architecture(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, pre_tokenizer: str) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    settings = json.loads((folder / "tokenizer_config.json").read_bytes())
    ids: dict[str, int] = tokenizer["model"]["vocab"]
    kinds = {}
    for added in tokenizer["added_tokens"]:
        ids[added["content"]] = added["id"]
        kinds[added["content"]] = (
            gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        )
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    if settings["bos_token"]:
        writer.add_bos_token_id(ids[settings["bos_token"]])
    writer.add_eos_token_id(ids[settings["eos_token"]])
    writer.add_add_bos_token(settings.get("add_bos_token", False))
    template = settings.get("chat_template") or (folder / "chat_template.jinja").read_text("utf-8")
    writer.add_chat_template(template)
