import hashlib

import pytest

from tests.engine.models.conftest import pull, stop_at, stored
from tests.file_server import Answer, Drop
from wikitrail.engine.models.catalogue import entry_for
from wikitrail.engine.models.install import import_model, remove_model, verify_model
from wikitrail.engine.models.pull import pull_model
from wikitrail.engine.models.shelf import installed_models
from wikitrail.engine.user.settings import Settings, load_settings, save_settings
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.jobs import finish


def default_at(revision):
    entry = entry_for("default")
    return f"/{entry.repository}/resolve/{revision}/{entry.source}"


def test_the_default_comes_through_the_hubs_redirect(hub, gguf_file):
    content = hub.files["/storage"] = gguf_file.read_bytes()
    headers = (
        ("Location", "/storage"),
        ("X-Repo-Commit", "abc123"),
        ("X-Linked-Size", len(content)),
        ("X-Linked-Etag", f'"{hashlib.sha256(content).hexdigest()}"'),
    )
    hub.faults[default_at("main")] = [Answer(302, headers)]
    hub.faults[default_at("abc123")] = [Answer(302, headers)] * 2
    # The storage's own ETag looks like a checksum, but is not the file's.
    hub.faults["/storage"] = [Answer(200, (("ETag", f'"{"0" * 64}"'),)), Drop(100)]
    model, _ = pull()
    assert (model.name, model.path.read_bytes()) == ("qwen3-4b", content)
    assert [seen.range for seen in hub.seen if seen.path == "/storage"][-1] == "bytes=100-"


def test_a_refused_default_is_told_and_the_fallback_converted(hub, home):
    hub.faults[default_at("main")] = [Answer(403)]
    model, notices = pull()
    assert model.name == "smollm3-3b"
    assert "qwen3-4b, could not be fetched" in notices
    assert "HTTP 403" in notices
    left = [name for name in stored(home) if ".onnx" not in name]
    assert left == ["smollm3-3b.gguf", "smollm3-3b.sha256"]


def test_a_fallback_that_cannot_be_had_gives_way_to_the_next(hub):
    for path in [path for path in hub.files if "SmolLM3" in path]:
        del hub.files[path]
    model, notices = pull()
    assert model.name == "smollm2-1.7b"
    assert "smollm3-3b, could not be fetched" in notices


def test_a_default_that_broke_off_is_kept_to_go_on_with(hub, gguf_file, home):
    hub.files[default_at("main")] = gguf_file.read_bytes()
    hub.faults[default_at("main")] = [None, Drop(100), Answer(403)]
    with pytest.raises(WikitrailError, match="403"):
        pull()
    assert pull()[0].name == "qwen3-4b"


@pytest.mark.parametrize(("spare", "taken"), [(3.9, "smollm3-3b"), (3.1, "smollm2-1.7b")])
def test_what_is_too_big_for_memory_is_not_asked_for(hub, monkeypatch, spare, taken):
    monkeypatch.setattr("wikitrail.engine.models.pull.memory_for_models", lambda: spare * 10**9)
    model, notices = pull()
    assert model.name == taken
    assert f"needs about 4.5 GB of memory, and this machine can spare {spare} GB" in notices
    assert not any("Qwen" in seen.path for seen in hub.seen)


def test_a_named_model_has_no_fallback(hub):
    with pytest.raises(WikitrailError, match="HTTP 404"):
        pull("qwen3-4b")
    assert installed_models() == []


def test_an_installed_model_needs_no_network_and_a_damaged_one_is_replaced(hub, gguf_file):
    content = hub.files[default_at("main")] = gguf_file.read_bytes()
    model, _ = pull()
    hub.seen.clear()
    assert pull() == (model, "")
    assert hub.seen == []
    model.path.write_bytes(content[:-40])
    assert "damaged" in pull()[1]
    assert model.path.read_bytes() == content


@pytest.mark.parametrize("stage", ["Converting", "Quantizing"])
def test_a_stopped_pull_is_no_model_and_keeps_its_download(hub, home, repository, stage):
    job = pull_model("smollm2-1.7b")
    stop_at(job, stage)
    job.close()
    assert installed_models() == []
    assert stored(home) == sorted(repository)
    hub.seen.clear()
    assert [pull("smollm2-1.7b")[0]] == installed_models()
    assert not any("SmolLM2" in seen.path for seen in hub.seen)


def test_a_second_pull_neither_collides_nor_falls_back(hub, gguf_file):
    hub.files[default_at("main")] = gguf_file.read_bytes()
    first = pull_model()
    stop_at(first, "Downloading")
    with pytest.raises(BusyError):
        pull()
    assert finish(first).name == "qwen3-4b"


def test_import_copies_and_never_overwrites(gguf_file):
    model = finish(import_model(gguf_file))
    assert (model.name, model.path.read_bytes()) == ("My Model 山", gguf_file.read_bytes())
    with pytest.raises(WikitrailError, match="--name"):
        finish(import_model(gguf_file))


def test_import_knows_the_defaults_file(gguf_file):
    file = gguf_file.rename(gguf_file.with_name(entry_for("default").source))
    assert finish(import_model(file)).name == "qwen3-4b"


def test_a_stopped_or_refused_import_leaves_nothing(gguf_file, home):
    job = import_model(gguf_file)
    next(job)
    job.close()
    with pytest.raises(WikitrailError, match="cannot name a model"):
        finish(import_model(gguf_file, "../outside"))
    gguf_file.write_bytes(gguf_file.read_bytes()[:-40])
    with pytest.raises(WikitrailError, match="cut short"):
        finish(import_model(gguf_file))
    assert stored(home) == []


def test_remove_never_reaches_outside_the_home(gguf_file, home):
    (home / "models").mkdir(parents=True)
    for name in (gguf_file, gguf_file.with_suffix(""), f"../../{gguf_file.stem}", "..", ""):
        with pytest.raises(WikitrailError, match="No installed model"):
            remove_model(str(name))
    (home / "models" / "link.gguf").symlink_to(gguf_file)
    remove_model("link")
    assert installed_models() == []
    assert gguf_file.exists()


def test_remove_forgets_the_model_in_the_settings(gguf_file):
    finish(import_model(gguf_file, "mine"))
    save_settings(Settings("books", "mine"))
    remove_model("mine")
    assert load_settings() == Settings("books", None)


def test_remove_clears_an_unfinished_download(hub, home):
    job = pull_model("smollm2-1.7b")
    stop_at(job, "Converting")
    with pytest.raises(BusyError):
        remove_model("smollm2-1.7b")
    job.close()
    remove_model("smollm2-1.7b")
    assert stored(home) == []


def test_a_changed_weight_is_found_by_its_checksum(small_model):
    model = finish(import_model(small_model, "mine"))
    assert verify_model(model)
    with model.path.open("r+b") as file:
        file.seek(-1000, 2)
        file.write(b"damage")
    with pytest.raises(WikitrailError, match="has changed"):
        verify_model(model)
