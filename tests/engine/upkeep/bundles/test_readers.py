import json

import pytest

from tests.engine.models.conftest import install_tiny_reader
from tests.engine.upkeep.bundles.test_bundles import forged, refusal
from wikitrail.engine.meaning.readers import readers_for
from wikitrail.engine.models.readers.shelf import is_whole_reader
from wikitrail.engine.upkeep.bundles.installing import install_bundle
from wikitrail.engine.upkeep.bundles.writing import Entry
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import finish


@pytest.fixture
def near_readers(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(tmp_path / "near"))
        return [install_tiny_reader(name) for name in ("ranker-en", "entailer-en")]


def test_the_installed_readers_go_with_a_chat_model(near_readers, pack, wikitrail):
    done = wikitrail("bundle", "install", pack(), "--json")
    told = json.loads(done.stdout)
    assert (told["models"], told["readers"]) == (["tiny"], ["ranker-en", "entailer-en"])
    assert len(readers_for("en", threads=1).ranker.scores("tea", ["a drink"])) == 1


def test_both_entailers_go_and_the_large_one_is_used(near_readers, pack, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(tmp_path / "near"))
        install_tiny_reader("entailer-en-large")
    assert {"entailer-en-large", "entailer-en"} < set(finish(install_bundle(pack())).readers)
    assert "entailer-en-large:" in readers_for("en").identity


@pytest.mark.parametrize("named", [[], ["entailer-en"]])
def test_without_a_chat_model_only_those_named_go(near_readers, pack, named):
    contents = finish(install_bundle(pack(models=named)))
    assert (contents.models, contents.readers) == ([], named)


def test_a_missing_or_damaged_reader_is_not_packed(near_readers, pack):
    with pytest.raises(WikitrailError, match="models pull ranker-multilingual"):
        pack(models=["ranker-multilingual"])
    near_readers[0].path.write_bytes(b"damaged")
    with pytest.raises(WikitrailError, match=r"ranker-en\.onnx has changed"):
        pack()


def test_an_installed_reader_is_replaced_only_if_damaged_or_by_force(tmp_path):
    reader = install_tiny_reader("ranker-en")
    bundle = forged(tmp_path / "b", Entry("readers/ranker-en.onnx", b"another"))
    own = reader.path.read_bytes()
    finish(install_bundle(bundle))
    assert reader.path.read_bytes() == own
    finish(install_bundle(bundle, force=True))
    assert reader.path.read_bytes() == b"another"
    reader.path.write_bytes(b"damaged")
    finish(install_bundle(bundle))
    assert is_whole_reader(reader)


def test_an_unknown_reader_is_refused(tmp_path, home):
    bundle = forged(tmp_path / "b", Entry("readers/ranker-next.onnx", b"x"))
    assert "Update wikitrail" in refusal(bundle, home)
