import pytest

from wikitrail.engine.user.settings import Settings, load_settings, save_settings
from wikitrail.index.system.errors import WikitrailError


def test_settings_last():
    assert load_settings() == Settings("sample", None)
    save_settings(Settings("日本語", "/models/a b.gguf"))
    assert load_settings() == Settings("日本語", "/models/a b.gguf")


@pytest.mark.parametrize(
    ("content", "salvaged"),
    [
        (b"", Settings()),
        (b"\xff\x00" * 9, Settings()),
        (b"[" * 100_000, Settings()),
        (b'{"format": 1, "library": 3, "private": true}', Settings(private=True)),
        (b'{"format": 1, "offline": true,, "library": "tea", "mod', Settings("tea", offline=True)),
        (b'{"format": 1, "private": 1, "offline": True}', Settings(private=True, offline=True)),
    ],
    ids=range(6),
)
def test_damaged_settings_are_told_once_and_set_aside(home, content, salvaged):
    home.mkdir()
    (home / "settings.json").write_bytes(content)
    with pytest.raises(WikitrailError, match=r"set aside as .*settings.json.damaged-"):
        save_settings(Settings("other"))
    assert [path.read_bytes() for path in home.glob("*.damaged-*")] == [content]
    assert load_settings() == salvaged


@pytest.mark.parametrize("content", ['{"format": 99}', '{"format": 99, "library": '])
def test_newer_settings_are_refused_untouched(home, content):
    home.mkdir()
    (home / "settings.json").write_text(content)
    with pytest.raises(WikitrailError, match="newer"):
        save_settings(Settings())
    assert [path.read_text() for path in home.iterdir()] == [content]
