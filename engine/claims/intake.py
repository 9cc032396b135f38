"""Whatever is pasted or dropped for checking: a list of claims, or else a document."""

import re
from collections.abc import Generator, Sequence

from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.lists.item import Hints
from wikitrail.engine.lists.items import parse_items
from wikitrail.engine.lists.tables import ROWS_ABOVE_HEADER, find_header
from wikitrail.index.documents.files import UnreadableError, decode, office_parts
from wikitrail.index.documents.formats import parse_document
from wikitrail.index.library.protocol import Library
from wikitrail.index.system.jobs import Progress

_COLUMNS = ("claim",)
_OPENING_BYTES = 20_000
# A word processor's list is pasted with a tab after each bullet or number.
_MARKER = re.compile(r"^(?:[^\w\s]|o|\(?\w{1,3}[.)])\t")
# Perhaps under a comment, or in a fence of Markdown.
_JSON = re.compile(r'(?:(?://|```jsonl?\b).*\n)*\s*(?:\[\s*)?\{\s*"')


def checklist_of(
    data: bytes, name: str, library: Library, hints: Hints
) -> Generator[Progress, None, Checklist]:
    if hints.column or hints.sheet or hints.whole_lines or is_list(data, name):
        return Checklist(name, parse_items(data, name, _COLUMNS, hints))
    return (yield from Checklist.of_document(parse_document(data, name, hints.encoding), library))


def is_list(data: bytes, name: str) -> bool:
    """One claim a line reads as a document just as well, so only a table or JSON is a list."""
    try:
        if parts := office_parts(data):
            return any(part.startswith("xl/") for part in parts)
        lines = decode(data[:_OPENING_BYTES]).splitlines()
        return name.lower().endswith((".csv", ".tsv")) or _is_table([*filter(str.strip, lines)])
    except UnreadableError:
        return False


def _is_table(lines: Sequence[str]) -> bool:
    opening = lines[:ROWS_ABOVE_HEADER]
    has_tabs = 2 * sum("\t" in _MARKER.sub("", line.strip()) for line in opening) > max(
        len(opening), 2
    )
    is_json = _JSON.match("\n".join(opening))
    rows = [re.split(r"[\t,;]", line) for line in opening[:3]]
    return bool(has_tabs or is_json or find_header(rows, _COLUMNS))
