import hashlib
import json
from dataclasses import replace

import gguf
import numpy as np
import pytest

from wikitrail.engine.models import catalogue, pull
from wikitrail.engine.models.catalogue import PinnedFile

WIDTH, HEADS, KEY_HEADS = 256, 4, 2
TEMPLATE = "{% for m in messages %}<s>{{ m.content }}</s>{% endfor %}"


def write_gguf(path, tensors=2, **numbers):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list(["a", "b", "山"])
    writer.add_token_scores([0.5, 0.25, 0.25])
    writer.add_rope_freq_base(1e4)
    for key, number in numbers.items():
        writer.add_uint16(key.replace("_", "."), number)
    for index in range(tensors):
        writer.add_tensor(f"t{index}", np.ones((4, 8), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.fixture
def gguf_file(tmp_path):
    return write_gguf(tmp_path / "My Model 山.gguf")


@pytest.fixture(scope="session")
def weights():
    """One llama layer of random values that bfloat16 holds exactly."""
    layer = {
        "input_layernorm": (WIDTH,),
        "post_attention_layernorm": (WIDTH,),
        **{f"self_attn.{part}_proj": (WIDTH, WIDTH) for part in "qo"},
        **{f"self_attn.{part}_proj": (WIDTH * KEY_HEADS // HEADS, WIDTH) for part in "kv"},
        **{f"mlp.{part}_proj": (WIDTH, WIDTH) for part in ("gate", "up", "down")},
    }
    shapes = {"embed_tokens": (5, WIDTH), "norm": (WIDTH,)}
    shapes |= {f"layers.0.{name}": shape for name, shape in layer.items()}
    chance = np.random.default_rng(1)
    return {
        f"model.{name}.weight": (chance.integers(-100, 100, shape) / 128).astype(np.float32)
        for name, shape in shapes.items()
    }


@pytest.fixture(scope="session")
def repository(weights):
    """The files of a hub repository that holds `weights`."""
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        bits = (values.view("<u4") >> 16).astype("<u2").tobytes()
        span = [len(data), len(data) + len(bits)]
        header[name] = {"dtype": "BF16", "shape": values.shape, "data_offsets": span}
        data += bits
    encoded = json.dumps(header).encode()
    special = [{"id": i, "content": t, "special": True} for i, t in enumerate(["<s>", "</s>"])]
    documents = {
        "config.json": {
            "num_hidden_layers": 1,
            "max_position_embeddings": 64,
            "hidden_size": WIDTH,
            "intermediate_size": WIDTH,
            "num_attention_heads": HEADS,
            "num_key_value_heads": KEY_HEADS,
            "rms_norm_eps": 1e-5,
            "rope_theta": 10_000,
            "vocab_size": 5,
        },
        "tokenizer.json": {
            "added_tokens": special,
            "model": {"vocab": {"ab": 4, "a": 2, "b": 3}, "merges": ["a b"]},
        },
        "tokenizer_config.json": {
            "bos_token": "<s>",
            "eos_token": "</s>",
            "chat_template": TEMPLATE,
        },
    }
    files = {name: json.dumps(document).encode() for name, document in documents.items()}
    return files | {"model.safetensors": len(encoded).to_bytes(8, "little") + encoded + data}


@pytest.fixture
def hub(server, repository, monkeypatch):
    """Serves the fallback, whose catalogue entry is pinned to the tiny repository."""
    default, fallback, tiny = catalogue.catalogue()
    pinned = tuple(
        PinnedFile(name, len(content), hashlib.sha256(content).hexdigest())
        for name, content in repository.items()
    )
    fallback = replace(fallback, size=300_000, source=replace(fallback.source, files=pinned))
    monkeypatch.setattr(catalogue, "catalogue", lambda: (default, fallback, tiny))
    monkeypatch.setattr(pull, "memory_for_models", lambda: 16 * 10**9)
    for name, content in repository.items():
        server.files[f"/{fallback.repository}/resolve/{fallback.source.revision}/{name}"] = content
    return server
