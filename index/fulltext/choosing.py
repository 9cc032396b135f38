"""The choice between the two search libraries. Each is imported only when it is used."""

from wikitrail.index.fulltext.backend import Backend

BACKENDS = ("whoosh", "tantivy")
_MOST_TEXT_BYTES_FOR_WHOOSH = 50_000_000


def choose_backend(wanted: str, text_bytes: int) -> str:
    if wanted != "auto":
        return wanted
    return "whoosh" if text_bytes <= _MOST_TEXT_BYTES_FOR_WHOOSH else "tantivy"


def load_backend(name: str) -> Backend:
    if name == "whoosh":
        from wikitrail.index.fulltext.whoosh_index import WhooshBackend

        return WhooshBackend()
    from wikitrail.index.fulltext.tantivy_index import TantivyBackend

    return TantivyBackend()
