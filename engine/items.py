"""Many questions from one file: text with one a line, a table, or JSON Lines."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wikitrail.index.errors import WikitrailError

LARGEST_FILE_BYTES = 20_000_000

_SEPARATORS = ",\t;|"
_LINES_ABOVE_HEADER = 10
_MOST_LINES_IN_A_ROW = 20
_LONGEST_HEADER = 200
# UTF-32 comes first, since its mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


@dataclass(frozen=True, slots=True)
class Item:
    """`error` says why a row could not be read; its `text` is then empty.

    `fields` is the whole row, by lower-case header or key.
    """

    id: str | int | float | None
    text: str = ""
    error: str | None = None
    fields: Mapping[str, object] = field(default_factory=dict, compare=False)


def read_items(path: Path, *columns: str) -> list[Item]:
    """Content decides the format. The header or key of an item's text is one of `columns`."""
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
        items = list(_parse(list(io.StringIO(text, newline=None)), columns))
    except LookupError as error:
        raise WikitrailError(f"Cannot read {path}: {error}.") from error
    if not items:
        raise WikitrailError(f"{path} holds no {columns[0]}. Write one a line.")
    return items


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    try:
        text = data.decode("cp932")
    except UnicodeDecodeError:
        text = ""
    # Accented Latin letters can pass for kanji, but hardly for kana.
    is_japanese = any("\u3041" <= character <= "\u30ff" for character in text)
    return text if is_japanese else data.decode("cp1252", errors="replace")


def _parse(lines: list[str], columns: Sequence[str]) -> Iterator[Item]:
    lines = [line for line in lines if not line.startswith("```")]  # Copied from Markdown.
    filled = _array_elements("".join(lines)) or [line.strip() for line in lines if line.strip()]
    if any(line.startswith("{") for line in filled[:2]):
        return (_json_item(line, columns) for line in filled)
    for start, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        for separator in _SEPARATORS:
            header = _header(line, separator)
            if column := next((name for name in columns if name in header), None):
                return _table_items(lines[start + 1 :], separator, header, column)
    if filled and any("id" in _header(filled[0], separator) for separator in _SEPARATORS):
        raise LookupError(f'the table has no "{columns[0]}" column. Give one that header')
    return (Item(None, line) for line in filled)


def _array_elements(text: str) -> list[str]:
    """One JSON array of objects, as JSON Lines."""
    try:
        array = json.loads(text) if re.match(r"\s*\[\s*\{", text) else []
    except (ValueError, RecursionError):
        return []
    return [json.dumps(element) for element in array]


def _header(line: str, separator: str) -> list[str]:
    """The names of the columns, or none if the line reads as a sentence."""
    if len(line) > _LONGEST_HEADER or line.rstrip().endswith(("?", "？", ".", "。")):
        return []
    return [_name(cell) for cell in next(csv.reader([line], delimiter=separator), [])]


def _name(cell: str) -> str:
    return cell.strip().strip('"').casefold()


def _table_items(
    lines: list[str], separator: str, header: list[str], column: str
) -> Iterator[Item]:
    for row in _rows(lines, separator):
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
            yield Item(cells.get("id") or None, cells.get(column, ""), fields=cells)


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    """A line whose quotation marks do not pair up is taken as it is, and swallows no others."""
    place = 0
    while place < len(lines):
        ahead = lines[place : place + _MOST_LINES_IN_A_ROW]
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row, taken = next(reader), reader.line_num
        except csv.Error:
            row, taken = ahead[0].split(separator), 1
        yield row
        place += taken


def _json_item(line: str, columns: Sequence[str]) -> Item:
    try:
        record = json.loads(line.removesuffix(","))
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return Item(None, error=f"This line is not a JSON object: {line[:60]}")
    fields = {_name(key): value for key, value in record.items()}
    text = next((fields[name] for name in columns if name in fields), None)
    if not isinstance(text, str):
        return Item(fields.get("id"), error=f'The object has no text under "{columns[0]}".')
    return Item(fields.get("id"), text, fields=fields)
