import json
import os
import subprocess
import sys
from itertools import islice

import gguf
import numpy as np
import psutil
import pytest

from tests.engine.models.conftest import HEADS, KEY_HEADS, TEMPLATE
from wikitrail.engine.models.convert import convert
from wikitrail.engine.models.quantize import quantize
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish


@pytest.fixture
def converted(repository, tmp_path):
    for name, content in repository.items():
        (tmp_path / name).write_bytes(content)
    finish(convert(tmp_path, tmp_path / "out.gguf", "tiny", "smollm"))
    return tmp_path / "out.gguf"


def tensor(path, name):
    found = next(each for each in gguf.GGUFReader(path).tensors if each.name == name)
    return gguf.dequantize(found.data, found.tensor_type)


def test_values_arrive_unchanged(converted, weights):
    assert np.array_equal(tensor(converted, "output_norm.weight"), weights["model.norm.weight"])
    assert np.array_equal(
        tensor(converted, "blk.0.attn_v.weight"), weights["model.layers.0.self_attn.v_proj.weight"]
    )


@pytest.mark.parametrize(("part", "heads"), [("q", HEADS), ("k", KEY_HEADS)])
def test_rotary_partners_become_neighbours(converted, weights, part, heads):
    source = weights[f"model.layers.0.self_attn.{part}_proj.weight"]
    rows = [
        head * 64 + row + half for head in range(heads) for row in range(32) for half in (0, 32)
    ]
    assert np.array_equal(tensor(converted, f"blk.0.attn_{part}.weight"), source[rows])


def test_tokenizer_and_chat_template_are_embedded(converted):
    fields = gguf.GGUFReader(converted).fields
    assert fields["tokenizer.chat_template"].contents() == TEMPLATE
    assert fields["tokenizer.ggml.tokens"].contents() == ["<s>", "</s>", "a", "b", "ab"]
    assert fields["tokenizer.ggml.token_type"].contents() == [3, 3, 1, 1, 1]
    assert fields["tokenizer.ggml.eos_token_id"].contents() == 1


def test_smollm3s_way_of_keeping_its_tokenizer_and_template_is_read(converted, tmp_path):
    def change(name, **fields):
        path = tmp_path / name
        path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))

    change("config.json", model_type="smollm3")
    change("tokenizer.json", model={"vocab": {"ab": 4, "a": 2, "b": 3}, "merges": [["a", "b"]]})
    change("tokenizer_config.json", bos_token=None, chat_template=None)
    (tmp_path / "chat_template.jinja").write_text("{{ messages }}")
    finish(convert(tmp_path, converted, "tiny", "smaug-bpe"))
    fields = gguf.GGUFReader(converted).fields
    assert fields["smollm3.block_count"].contents() == 1
    assert fields["tokenizer.ggml.merges"].contents() == ["a b"]
    assert fields["tokenizer.chat_template"].contents() == "{{ messages }}"
    assert "tokenizer.ggml.bos_token_id" not in fields


def test_quantized_values_stay_close(converted, weights, tmp_path):
    target = tmp_path / "小さい.gguf"
    finish(quantize(converted, target, "Q8_0", 1))
    source = weights["model.layers.0.mlp.up_proj.weight"]
    assert 0 < np.abs(tensor(target, "blk.0.ffn_up.weight") - source).max() < 0.005


def test_a_failure_tells_what_llama_logged(converted, tmp_path):
    converted.write_bytes(converted.read_bytes()[:-1000])
    with pytest.raises(WikitrailError, match=r"Quantizing failed: .*corrupted or incomplete"):
        finish(quantize(converted, tmp_path / "q.gguf", "Q8_0", 1))


def test_even_the_quickest_quantizing_tells_its_stage(converted, tmp_path):
    news = list(quantize(converted, tmp_path / "q.gguf", "Q8_0", 1))
    assert {each.stage for each in news} == {"Quantizing to Q8_0"}


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_stopping_ends_a_child_that_is_at_work(tmp_path):
    # Nobody writes to the pipe, so no machine is fast enough to finish first.
    os.mkfifo(endless := tmp_path / "endless.gguf")
    before = psutil.Process().children()
    job = quantize(endless, tmp_path / "q.gguf", "Q8_0", 1)
    assert len(list(islice(job, 5))) == 5
    (child,) = set(psutil.Process().children()) - set(before)
    job.close()
    assert not child.is_running()


def test_the_real_converted_model_answers_and_logs_only_to_memory(small_model):
    script = """
import sys, llama_cpp
from wikitrail.engine.models.llama_log import capture_log
log = capture_log()
model = llama_cpp.Llama(sys.argv[1], n_threads=1, n_threads_batch=1)
chat = [{"role": "user", "content": "What is the capital of France?"}]
print(model.create_chat_completion(chat, max_tokens=10, temperature=0)["choices"][0]["message"])
print(*capture_log(), sep="\\n")
"""
    command = [sys.executable, "-X", "utf8", "-c", script, small_model]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "Paris" in done.stdout.splitlines()[0]
    assert "llama_model_loader: loaded meta data" in done.stdout
    assert "llama_model_loader" not in done.stderr
