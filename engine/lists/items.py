"""Many questions or claims from one file: text with one a line, a table, or JSON Lines."""

import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from wikitrail.engine.lists.delimited import delimited_items
from wikitrail.engine.lists.item import MOST_ITEMS, Hints, Item
from wikitrail.engine.lists.tables import column_name
from wikitrail.index.documents.files import UnreadableError, decode, office_parts, read_file
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.text.controls import without_controls


def read_items(path: Path, *columns: str, hints: Hints | None = None) -> list[Item]:
    """Content decides the format. The header or key of an item's text is one of `columns`."""
    return parse_items(read_file(path), str(path), columns, hints or Hints())


def parse_items(data: bytes, name: str, columns: Sequence[str], hints: Hints) -> list[Item]:
    try:
        items = list(islice(_parse(data, columns, hints), MOST_ITEMS + 1))
    except UnreadableError as error:
        raise WikitrailError(f"Cannot read {name}: {error}.") from error
    if not items:
        raise WikitrailError(f"{name} holds no {columns[0]}. Write one a line.")
    if len(items) > MOST_ITEMS:
        raise WikitrailError(f"{name} has over {MOST_ITEMS:,} rows. Split it into smaller files.")
    # Text that was copied from a terminal has its colour codes, which are no part of its words.
    return [
        item if item.text.isprintable() else replace(item, text=without_controls(item.text))
        for item in items
    ]


def _parse(data: bytes, columns: Sequence[str], hints: Hints) -> Iterator[Item]:
    number = int(hints.column) if hints.column and hints.column.isdecimal() else None
    wanted = [column_name(hints.column)] if hints.column and number is None else columns
    parts = office_parts(data)
    if any(part.startswith("xl/") for part in parts):
        from wikitrail.engine.lists.workbook import workbook_items  # Slow to import.

        return workbook_items(data, wanted, number, hints.sheet)
    if "word/document.xml" in parts or data.startswith(b"%PDF-"):
        raise UnreadableError("it is a document, not a list. Use `check --document` for it")
    if parts:
        raise UnreadableError("this kind of file is not known. Save it as XLSX or CSV")
    lines = list(io.StringIO(decode(data, hints.encoding), newline=None))
    if hints.whole_lines:
        return (Item(None, line.strip()) for line in lines if line.strip())
    lines = ["\n" if line.startswith("```") else line for line in lines]  # Copied from Markdown.
    filled = _json_elements("".join(lines), wanted[0]) or [
        line.strip() for line in lines if line.strip()
    ]
    records = [line for line in filled if not line.startswith(("//", "#"))]
    if any(line.startswith("{") for line in records[:2]):
        return (_json_item(line, wanted) for line in records)
    return delimited_items(lines, wanted, number)


def _json_elements(text: str, key: str) -> list[str]:
    """One JSON array of objects or texts, or one object, as JSON Lines."""
    try:
        value = json.loads(text) if re.match(r'\s*(\{|\[\s*[{"])', text) else []
    except (ValueError, RecursionError):
        return []
    elements = value if isinstance(value, list) else [value]
    return [json.dumps({key: each} if isinstance(each, str) else each) for each in elements]


def _json_item(line: str, columns: Sequence[str]) -> Item:
    try:
        record = json.loads(re.sub(r",\s*\}$", "}", line.removesuffix(",")))
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return Item(None, error=f"This line is not a JSON object: {line[:60]}")
    fields = {column_name(key): value for key, value in record.items()}
    text = next((fields[name] for name in columns if name in fields), None)
    if not isinstance(text, str):
        problem = f'The object has no text under "{columns[0]}". Name its key with --column.'
        return Item(fields.get("id"), error=problem)
    return Item(fields.get("id"), text, fields=fields)
