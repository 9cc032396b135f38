"""Many questions from one file: text with one a line, a table, or JSON Lines."""

import codecs
import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wikitrail.index.errors import WikitrailError

LARGEST_FILE_BYTES = 20_000_000

_SEPARATORS = ",\t;|"
_LINES_ABOVE_HEADER = 10


@dataclass(frozen=True, slots=True)
class Item:
    """`error` says why a row could not be read; its `text` is then empty."""

    id: str | int | float | None
    text: str = ""
    error: str | None = None


def read_items(path: Path, column: str) -> list[Item]:
    """Content decides the format. `column` is the header or key that holds each item's text."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise WikitrailError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > LARGEST_FILE_BYTES:
        raise WikitrailError(
            f"{path} is over {LARGEST_FILE_BYTES // 10**6} MB. Split it into smaller files."
        )
    text = _decode(data)
    if "\0" in text:
        raise WikitrailError(f"{path} is not a text file. Save it as CSV, text or JSON Lines.")
    try:
        items = list(_parse(list(io.StringIO(text, newline=None)), column))
    except (csv.Error, LookupError) as error:
        raise WikitrailError(f"Cannot read {path}: {error}.") from error
    if not items:
        raise WikitrailError(f"{path} holds no {column}. Write one a line.")
    return items


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError:
        text = ""
    # Accented Latin letters can pass for kanji, but hardly for kana.
    is_japanese = any("\u3041" <= character <= "\u30ff" for character in text)
    return text if is_japanese else data.decode("cp1252", errors="replace")


def _parse(lines: list[str], column: str) -> Iterator[Item]:
    filled = [line.strip() for line in lines if line.strip()]
    if any(line.startswith('{"') for line in filled[:2]) or (filled[:1] and filled[0][0] == "{"):
        return (_json_item(line, column) for line in filled)
    for start, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        splits = {
            s: [_name(cell) for cell in next(csv.reader([line], delimiter=s), [])]
            for s in _SEPARATORS
        }
        for separator, header in splits.items():
            if column in header:
                return _table_items(lines[start + 1 :], separator, header, column)
    if filled and any("id" in map(_name, filled[0].split(s)) for s in _SEPARATORS):
        raise LookupError(f'the table has no "{column}" column. Give one that header')
    return (Item(None, line) for line in filled)


def _name(cell: str) -> str:
    return cell.strip().strip('"').casefold()


def _table_items(
    lines: list[str], separator: str, header: list[str], column: str
) -> Iterator[Item]:
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
        if not any(cell.strip() for cell in row):
            continue
        if len(header) == 1:
            row = [f"{separator} ".join(row)]
        cells = dict(zip(header, (cell.strip() for cell in row), strict=False))
        if any(cell.strip() for cell in row[len(header) :]):
            problem = (
                f"The row has more cells than the header. Quote text that holds {separator!r}."
            )
            yield Item(cells.get("id") or None, error=problem)
        else:
            yield Item(cells.get("id") or None, cells.get(column, ""))


def _json_item(line: str, column: str) -> Item:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return Item(None, error=f"This line is not a JSON object: {line[:60]}")
    fields = {_name(key): value for key, value in record.items()}
    identity, text = fields.get("id"), fields.get(column)
    if not isinstance(text, str):
        return Item(identity, error=f'The object has no text under "{column}".')
    return Item(identity, text)
