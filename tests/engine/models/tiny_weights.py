"""The files of hub repositories that hold tiny models of random weights."""

import json

import numpy as np

READER_WIDTH, READER_TOKENS = 128, 64
_WORDS = ["[UNK]", "[CLS]", "[SEP]", "tea", "is", "a", "drink"]


def random_weights(shapes):
    """Values that bfloat16 holds exactly."""
    chance = np.random.default_rng(1)
    return {
        name: (chance.integers(-100, 100, shape) / 128).astype(np.float32)
        for name, shape in shapes.items()
    }


def safetensors(weights):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        bits = (values.view("<u4") >> 16).astype("<u2").tobytes()
        span = [len(data), len(data) + len(bits)]
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": span}
        data += bits
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


def reader_repository(role):
    """One BERT layer."""
    labels = ["score"] if role == "ranker" else ["entailment", "neutral", "contradiction"]
    config = {
        "model_type": "bert",
        "hidden_size": READER_WIDTH,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "max_position_embeddings": READER_TOKENS,
        "type_vocab_size": 2,
        "layer_norm_eps": 1e-12,
        "id2label": dict(enumerate(labels)),
    }
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": json.dumps(_tokenizer()).encode(),
        "model.safetensors": safetensors(random_weights(_bert_shapes(len(labels)))),
    }


def _bert_shapes(labels):
    layer, width = "bert.encoder.layer.0", READER_WIDTH
    linear = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
    linear += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
    normed = ("bert.embeddings", f"{layer}.attention.output", f"{layer}.output")
    parts = dict.fromkeys([*linear, "bert.pooler.dense"], (width, width))
    parts |= {f"{name}.LayerNorm": (width,) for name in normed} | {"classifier": (labels, width)}
    tables = {"word": len(_WORDS), "position": READER_TOKENS, "token_type": 2}
    return {
        **{f"{name}.weight": shape for name, shape in parts.items()},
        **{f"{name}.bias": shape[:1] for name, shape in parts.items()},
        **{f"bert.embeddings.{name}_embeddings.weight": (n, width) for name, n in tables.items()},
    }


def _tokenizer():
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: place for place, word in enumerate(_WORDS)},
        },
    }
