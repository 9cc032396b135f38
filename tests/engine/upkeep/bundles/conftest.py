import pytest

from tests.desktop.driving import build
from tests.engine.models.conftest import write_gguf
from wikitrail.engine.upkeep.bundles.packing import create_bundle
from wikitrail.engine.upkeep.bundles.plan import Packing
from wikitrail.index.system.jobs import finish


@pytest.fixture(scope="session")
def goods(tmp_path_factory):
    """A library and a model, on the machine that packs."""
    folder = tmp_path_factory.mktemp("near")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIKITRAIL_HOME", str(folder / "home"))
        library = build(folder / "お茶 wiki", {"Tea": "Tea is a drink."})
    return str(library), str(write_gguf(folder / "tiny.gguf"))


@pytest.fixture
def pack(goods, tmp_path, monkeypatch):
    def packed(libraries=goods[:1], models=goods[1:], **options):
        (out := tmp_path / "the stick" / "持ち出し.bundle").parent.mkdir(exist_ok=True)
        with monkeypatch.context() as patch:
            patch.setenv("WIKITRAIL_HOME", str(tmp_path / "near"))
            finish(create_bundle(Packing(out, tuple(libraries), tuple(models), **options)))
        return out

    return packed
