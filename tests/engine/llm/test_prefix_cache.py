import os

from wikitrail.engine.llm.prefix_cache import PrefixCache


def test_a_state_belongs_to_its_model_and_tokens(tmp_path):
    PrefixCache(tmp_path, "model").save([1, 2], bytearray(b"state"))
    assert PrefixCache(tmp_path, "model").load([1, 2]) == b"state"
    assert PrefixCache(tmp_path, "model").load([1, 3]) is None
    assert PrefixCache(tmp_path, "other").load([1, 2]) is None


def test_a_damaged_state_is_not_used(tmp_path):
    cache = PrefixCache(tmp_path, "model")
    cache.save([1], bytearray(b"state"))
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-1])
    assert cache.load([1]) is None


def test_the_least_used_state_goes_first(tmp_path):
    cache = PrefixCache(tmp_path, "model", limit_bytes=250)
    for token in (1, 2):
        cache.save([token], bytearray(100))
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    cache.load([1])
    cache.save([3], bytearray(100))
    assert [cache.load([token]) is not None for token in (1, 2, 3)] == [True, False, True]
