import pytest

from wikitrail.engine.settings import Settings, load_settings, save_settings
from wikitrail.index.errors import WikitrailError


def test_settings_last():
    assert load_settings() == Settings("sample", None)
    save_settings(Settings("日本語", "/models/a b.gguf"))
    assert load_settings() == Settings("日本語", "/models/a b.gguf")


@pytest.mark.parametrize(
    ("content", "cause"),
    [("{", "damaged"), ('{"format": 1, "library": 3}', "damaged"), ('{"format": 99}', "newer")],
)
def test_a_file_that_cannot_be_read_is_never_overwritten(home, content, cause):
    home.mkdir()
    (home / "settings.json").write_text(content)
    with pytest.raises(WikitrailError, match=cause):
        save_settings(Settings())
    assert (home / "settings.json").read_text() == content
