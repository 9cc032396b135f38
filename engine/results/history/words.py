"""The text by which a saved run is found."""

from wikitrail.engine.results.as_json import Json
from wikitrail.index.text.analysis import encodable, fold


def searchable(*texts: str | None) -> str:
    return encodable(fold(" ".join(filter(None, texts))))


def words_of_quotes(stored: Json) -> str:
    """Of an answer or a verdict."""
    cited = stored.get("citations", ())
    return searchable(*(citation[name] for citation in cited for name in ("title", "quote")))


def words_of_claim(stored: Json) -> str:
    first, note = stored.get("unedited", {}).get("claim"), stored.get("review", {}).get("note")
    return searchable(stored.get("claim"), first, note, words_of_quotes(stored))
