import pytest

from tests.desktop.driving import build
from tests.engine.models.conftest import pull, stop_at, stored
from tests.file_server import closed_port_url
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.install import import_model, remove_model, verify_model
from wikitrail.engine.models.pull import pull_model
from wikitrail.engine.models.readers.shelf import installed_readers, missing_readers, shelved_reader
from wikitrail.engine.models.shelf import find_model, installed_models
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Discard, new_model
from wikitrail.engine.upkeep.jobs.unfinished import load_jobs, remember
from wikitrail.engine.upkeep.jobs.work import perform
from wikitrail.engine.user.settings import Settings, save_settings
from wikitrail.index.shelf.libraries import library_path, open_library
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish

ENGLISH = ["ranker-en", "entailer-en"]
MULTILINGUAL = ["ranker-multilingual", "entailer-multilingual"]


def installed():
    return [reader.name for reader in installed_readers()]


@pytest.mark.parametrize("name", [None, "smollm2-1.7b"])
def test_a_chat_model_comes_with_readers_that_run(hub, name):
    model, notices = pull(name)
    assert (installed_models(), installed()) == ([model], ENGLISH)
    assert "entailer-en (MIT)" in notices
    ranker, entailer, _ = readers_for("en", threads=1)
    assert len(set(ranker.scores("tea", ["tea is a drink", "a drink"]))) == 2
    assert sum(entailer.read([("tea is a drink", "a drink")])[0]) == pytest.approx(1)


def test_a_reader_by_name_comes_alone(hub):
    assert pull("entailer-multilingual")[0] == shelved_reader("entailer-multilingual")
    assert (installed_models(), installed()) == ([], ["entailer-multilingual"])


def test_a_sample_in_another_language_counts_only_if_it_is_chosen(hub):
    open_library("sample-ja").close()
    pull()
    assert installed() == ENGLISH
    save_settings(Settings("sample-ja"))
    pull()
    assert installed() == ENGLISH + MULTILINGUAL


def test_any_library_in_another_language_brings_the_multilingual_ones(hub):
    open_library("sample-ja").close()
    build(library_path("tea"), {"Tea": "Tea is a drink."})
    library_path("sample-ja").rename(library_path("mine"))
    pull()
    assert installed() == ENGLISH + MULTILINGUAL


def test_so_does_the_users_own_language(hub, monkeypatch):
    monkeypatch.setattr("locale.getlocale", lambda: ("ja_JP", "UTF-8"))
    pull()
    assert installed() == ENGLISH + MULTILINGUAL


def test_a_multilingual_one_serves_english_but_not_the_other_way_round(hub):
    pull("ranker-en"), pull("entailer-multilingual")
    assert missing_readers("en") == missing_readers("simple") == []
    assert [entry.name for entry in missing_readers("ja")] == ["ranker-multilingual"]
    japanese = readers_for("ja")
    assert (japanese.ranker, bool(japanese.entailer)) == (None, True)
    assert japanese.identity != readers_for("en").identity


@pytest.mark.parametrize("name", [None, "smollm2-1.7b"])
@pytest.mark.parametrize("variable", ["WIKITRAIL_OFFLINE", "HF_ENDPOINT"])
def test_with_no_network_an_installed_model_is_kept_with_a_notice(
    hub, gguf_file, monkeypatch, name, variable
):
    kept = finish(import_model(gguf_file, "smollm2-1.7b"))
    monkeypatch.setenv(variable, closed_port_url() if variable == "HF_ENDPOINT" else "1")
    model, notices = pull(name)
    assert (model, installed(), hub.seen) == (kept, [], [])
    assert notices.endswith("Later, run: wikitrail models pull ranker-en entailer-en")


def test_weights_that_are_not_the_pinned_ones_are_refused(hub):
    path = next(path for path in hub.files if "MiniLM-L6" in path and "safetensors" in path)
    hub.files[path] = hub.files[path][:-1] + b"?"
    with pytest.raises(WikitrailError, match="checksum"):
        pull("ranker-en")
    assert installed() == []


def test_a_damaged_one_is_refused_and_a_pull_replaces_it(hub):
    reader, _ = pull("ranker-en")
    reader.path.write_bytes(reader.path.read_bytes()[:-1])
    with pytest.raises(WikitrailError, match="ranker-en is damaged"):
        verify_model(reader)
    with pytest.raises(WikitrailError, match="ranker-en is damaged"):
        readers_for("en").ranker.scores("tea", ["tea"])
    assert "will be replaced" in pull("ranker-en")[1]
    assert verify_model(reader)


def test_a_stopped_pull_is_no_reader_and_keeps_its_download(hub, home):
    job = pull_model("ranker-en")
    stop_at(job, "Converting")
    job.close()
    assert stored(home) == ["config.json", "model.safetensors", "tokenizer.json"]
    hub.seen.clear()
    pull("ranker-en")
    assert (stored(home), hub.seen) == (["ranker-en.onnx", "ranker-en.onnx.sha256"], [])
    remove_model("ranker-en")
    assert stored(home) == []


def test_a_readers_name_is_no_chat_models(gguf_file):
    with pytest.raises(WikitrailError, match="cannot chat"):
        find_model("ranker-en")
    with pytest.raises(WikitrailError, match="name of the entailer"):
        finish(import_model(gguf_file, "entailer-en"))


def test_jobs_pull_verify_and_remove_a_languages_readers(hub):
    remember([job := BackgroundJob("pull readers", "ja")])
    assert load_jobs() == [job]
    assert new_model(job, finish(perform(job))) is None
    assert installed() == MULTILINGUAL
    assert finish(perform(BackgroundJob("verify model", MULTILINGUAL[0]))).is_sure
    finish(perform(BackgroundJob("remove model", MULTILINGUAL[0])))
    assert installed() == MULTILINGUAL[1:]


@pytest.mark.parametrize(
    "job", [BackgroundJob("pull readers", "en"), BackgroundJob("pull", "smollm3-3b")]
)
def test_discarding_a_job_clears_only_what_is_unfinished(hub, home, job):
    unfinished = pull_model("smollm3-3b")
    stop_at(unfinished, "Converting entailer-en")
    unfinished.close()
    finish(perform(Discard(job)))
    assert [name for name in stored(home) if not name.endswith(".sha256")] == [
        "ranker-en.onnx",
        "smollm3-3b.gguf",
    ]
