import contextlib
import random

import pytest

from tests.engine.models.conftest import write_gguf
from wikitrail.engine.models.catalogue import language_warning
from wikitrail.engine.models.gguf_check import require_whole_gguf
from wikitrail.engine.models.shelf import ModelFile, find_model
from wikitrail.index.system.errors import WikitrailError


def test_the_best_installed_model_is_taken_and_the_tiny_one_last(home):
    (home / "models").mkdir(parents=True)
    for name in ("smollm2-135m", "zephyr", "smollm2-1.7b", "qwen3-4b"):
        path = write_gguf(home / "models" / f"{name}.gguf")
        assert find_model(None) == find_model(name) == ModelFile(name, path)


def test_a_path_is_a_model_too(gguf_file, monkeypatch):
    monkeypatch.chdir(gguf_file.parent)
    assert find_model(gguf_file.name) == ModelFile("My Model 山", gguf_file)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (None, "No model is installed.*wikitrail models pull$"),
        ("smollm2-1.7b", "wikitrail models pull smollm2-1.7b"),
        ("nonesuch", "no model named 'nonesuch'"),
        ("", "no model named ''"),
        ("gone.gguf", "There is no file"),
        ("~nobody-at-all/x.gguf", "There is no file"),
        ("notes.txt", "not a GGUF model"),
        (".", "not a file"),
    ],
)
def test_what_is_no_model_is_told(given, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("GG")
    with pytest.raises(WikitrailError, match=message):
        find_model(given)


def test_a_file_cut_at_any_byte_is_not_whole(gguf_file):
    content = gguf_file.read_bytes()
    require_whole_gguf(gguf_file)
    for size in range(len(content)):
        gguf_file.write_bytes(content[:size])
        with pytest.raises(WikitrailError):
            require_whole_gguf(gguf_file)


def test_a_damaged_header_raises_nothing_but_a_message(gguf_file):
    content, chance = gguf_file.read_bytes(), random.Random(3)
    for _ in range(1500):
        damaged = bytearray(content)
        for _ in range(chance.randint(1, 3)):
            damaged[chance.randrange(4, len(content))] = chance.choice([0, 1, 9, 127, 255])
        gguf_file.write_bytes(damaged)
        with contextlib.suppress(WikitrailError):
            require_whole_gguf(gguf_file)


@pytest.mark.parametrize(
    ("options", "message"), [({"tensors": 0}, "no weights"), ({"split_count": 3}, "split model")]
)
def test_a_gguf_that_is_not_a_whole_model_is_told(tmp_path, options, message):
    with pytest.raises(WikitrailError, match=message):
        require_whole_gguf(write_gguf(tmp_path / "model.gguf", **options))


def test_the_real_quantized_model_is_whole_to_its_last_block(small_model, tmp_path):
    require_whole_gguf(small_model)
    with small_model.open("rb") as real, (tmp_path / "cut.gguf").open("wb") as cut:
        cut.write(real.read(4_000_000))
        cut.truncate(small_model.stat().st_size - 33)
    with pytest.raises(WikitrailError, match="cut short"):
        require_whole_gguf(tmp_path / "cut.gguf")


def test_a_model_that_does_not_suit_a_language_is_warned_of():
    assert "models pull qwen3-4b" in language_warning("smollm2-1.7b", "ja")
    for model, language in [("smollm2-1.7b", "en-gb"), ("qwen3-4b", "ja"), ("imported", "ja")]:
        assert language_warning(model, language) is None
