"""The items of an XLSX workbook."""

import contextlib
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import openpyxl

from wikitrail.engine.inputs.files import UnreadableError
from wikitrail.engine.inputs.item import MOST_ITEMS, Item
from wikitrail.engine.inputs.tables import find_header, no_column, numbered_layout, table_items

_MOST_COLUMNS = 200


def workbook_items(
    data: bytes, wanted: Sequence[str], number: int | None, sheet: str | None
) -> Iterator[Item]:
    sheets = _sheets(data, sheet)
    if number is None:
        sheets = {
            name: rows for name, rows in sheets.items() if find_header(rows, wanted)
        } or sheets
    if len(sheets) > 1:
        raise UnreadableError(
            f"several sheets could be meant ({', '.join(sheets)}). Choose one, as in --sheet "
            f'"{next(iter(sheets))}"'
        )
    rows = next(iter(sheets.values()), [])
    layout = find_header(rows, wanted) if number is None else numbered_layout(rows, number)
    if layout:
        return table_items(rows[layout.start :], layout, "")
    filled = [[cell for cell in row if cell] for row in rows]
    if any(len(row) > 1 for row in filled):
        raise UnreadableError(no_column(rows, wanted[0]))
    return (Item(None, row[0]) for row in filled)


def _sheets(data: bytes, chosen: str | None) -> dict[str, list[list[str]]]:
    """The filled rows of the chosen sheet, or of each one that is shown and has any."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with contextlib.closing(book):
                names, sheets = book.sheetnames, {}
                for sheet in book.worksheets:
                    if sheet.title == chosen or (not chosen and sheet.sheet_state == "visible"):
                        sheet.reset_dimensions()  # They may lie.
                        sheets[sheet.title] = _filled(sheet.iter_rows(values_only=True))
    except Exception as error:  # The reader has no one kind of error for a damaged file.
        raise UnreadableError("the workbook is damaged. Save it again, or as CSV") from error
    if chosen and not sheets:
        raise UnreadableError(
            f'it has no sheet "{chosen}". Give --sheet one of: {", ".join(names)}'
        )
    return {name: rows for name, rows in sheets.items() if rows}


def _filled(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    texts = ([_text(value) for value in row[:_MOST_COLUMNS]] for row in rows)
    return list(islice(filter(any, texts), 2 * MOST_ITEMS))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "").strip()
