import pytest

from tests.desktop.driving import build
from tests.engine.models.conftest import pull, stop_at, stored
from tests.file_server import closed_port_url
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.install import import_model, remove_model, verify_model, work_folder
from wikitrail.engine.models.pull import pull_model, pull_readers
from wikitrail.engine.models.readers.shelf import installed_readers, missing_readers, shelved_reader
from wikitrail.engine.models.shelf import find_model, installed_models
from wikitrail.engine.upkeep.jobs.job import BackgroundJob, Discard, new_model
from wikitrail.engine.upkeep.jobs.unfinished import load_jobs, remember
from wikitrail.engine.upkeep.jobs.work import perform
from wikitrail.engine.user.settings import Settings, save_settings
from wikitrail.index.shelf.libraries import library_path, open_library
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.jobs import finish
from wikitrail.index.system.transfer import exclusive

LARGE, SMALL = "entailer-en-large", "entailer-en"
ENGLISH = ["ranker-en", LARGE]
MULTILINGUAL = ["ranker-multilingual", "entailer-multilingual"]


def installed():
    return [reader.name for reader in installed_readers()]


def withhold_large(hub, file=""):
    for path in [path for path in hub.files if "v3-large" in path and path.endswith(file)]:
        del hub.files[path]


@pytest.mark.parametrize("name", [None, "smollm2-1.7b"])
def test_a_chat_model_comes_with_readers_that_run(hub, name):
    model, notices = pull(name)
    assert (installed_models(), installed()) == ([model], ENGLISH)
    assert "entailer-en-large (MIT)" in notices
    ranker, entailer, _ = readers_for("en", threads=1)
    assert len(set(ranker.scores("tea", ["tea is a drink", "a drink"]))) == 2
    assert sum(entailer.read([("tea is a drink", "a drink")])[0]) == pytest.approx(1)


@pytest.mark.parametrize("name", [LARGE, SMALL, "entailer-multilingual"])
def test_a_reader_by_name_comes_alone(hub, name):
    assert pull(name)[0] == shelved_reader(name)
    assert (installed_models(), installed()) == ([], [name])


def test_the_small_entailer_is_taken_if_the_large_cannot_be_had_unless_that_is_named(hub):
    withhold_large(hub)
    with pytest.raises(WikitrailError):
        pull(LARGE)
    assert installed() == []
    _, notices = pull()
    assert installed() == ["ranker-en", SMALL]
    assert f"Taking the fallback, {SMALL}." in notices and "Could not get" not in notices
    remove_model(SMALL)
    finish(perform(BackgroundJob("pull readers", "en")))
    assert installed() == ["ranker-en", SMALL]


def test_nor_is_it_taken_if_the_large_is_busy_or_has_begun(hub):
    with exclusive(work_folder(LARGE), LARGE), pytest.raises(BusyError):
        finish(pull_readers("en"))
    withhold_large(hub, "model.safetensors")
    assert pull()[1].endswith(f"Later, run: wikitrail models pull {LARGE}")
    assert installed() == ["ranker-en"]


def test_a_damaged_large_one_is_not_passed_over_in_silence(hub):
    pull(SMALL), pull(LARGE)[0].path.write_bytes(b"changed since")
    withhold_large(hub)
    assert pull()[1].endswith(f"Later, run: wikitrail models pull {LARGE}")


def test_only_a_pull_with_no_name_adds_the_large_to_the_small_and_then_it_is_used(hub):
    """The checks rely on this, to do without the large one."""
    pull(SMALL), pull("smollm2-1.7b"), finish(pull_readers("en"))
    assert (installed(), missing_readers("en")) == (["ranker-en", SMALL], [])
    assert f" {SMALL}:" in readers_for("en").identity
    pull()
    assert installed() == [*ENGLISH, SMALL]
    assert f" {LARGE}:" in readers_for("en").identity


@pytest.mark.parametrize("entailer", [LARGE, SMALL])
@pytest.mark.parametrize("variable", ["WIKITRAIL_OFFLINE", "HF_ENDPOINT"])
def test_with_no_network_either_entailer_will_do(hub, monkeypatch, entailer, variable):
    pull(entailer), pull("smollm2-1.7b")
    monkeypatch.setenv(variable, closed_port_url() if variable == "HF_ENDPOINT" else "1")
    assert pull("smollm2-1.7b")[1] == ""
    assert "Could not get" not in (notices := pull()[1])
    assert notices.endswith(f"Keeping {SMALL}.") == (entailer == SMALL)
    save_settings(Settings("sample-ja"))
    open_library("sample-ja").close()
    assert pull()[1].endswith(f"Later, run: wikitrail models pull {' '.join(MULTILINGUAL)}")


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
    assert notices.endswith("Later, run: wikitrail models pull ranker-en entailer-en-large")
    assert f"fallback, {SMALL}" not in notices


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
    for name in ("smollm3-3b", SMALL):
        unfinished = pull_model(name)
        stop_at(unfinished, "Converting entailer-en")
        unfinished.close()
    assert work_folder(LARGE).exists() and work_folder(SMALL).exists()
    finish(perform(Discard(job)))
    assert [name for name in stored(home) if not name.endswith(".sha256")] == [
        "ranker-en.onnx",
        "smollm3-3b.gguf",
    ]
