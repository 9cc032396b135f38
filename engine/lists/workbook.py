"""The items of an XLSX workbook."""

import contextlib
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import openpyxl

from wikitrail.engine.lists.item import MOST_ITEMS, Item
from wikitrail.engine.lists.tables import find_header, no_column, numbered_layout, table_items
from wikitrail.index.documents.files import UnreadableError, require_small

_MOST_COLUMNS = 200
_PORTION_BYTES = 1_000_000
# A cell that names its place and has no value, though it may have a style or a formula.
_EMPTY_CELL = re.compile(
    rb"<(?:\w+:)?c (?:[^<>]* )?r=[^<>]*+>(?:(?<=/>)|"
    rb"(?:<f[^<>]*/>|<f[^<>]*>[^<]*</f>)?"
    rb"(?:<v ?/>|<v></v>|<is><t ?(?:/>|></t>)</is>)?</(?:\w+:)?c>)"
)
_EMPTY_ROW = re.compile(rb"<(?:\w+:)?row\b[^<>]*+>(?:(?<=/>)|\s*</(?:\w+:)?row>)")
_VALUE = re.compile(rb"</(?<!<[vt]></)(?:\w+:)?[vt]>")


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
        return table_items(rows[layout.start :], layout)
    filled = [[cell for cell in row if cell] for row in rows]
    if any(len(row) > 1 for row in filled):
        raise UnreadableError(no_column(rows, wanted[0]))
    return (Item(None, row[0]) for row in filled)


def _sheets(data: bytes, chosen: str | None) -> dict[str, list[list[str]]]:
    """The filled rows of the chosen sheet, or of each one that is shown and has any."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(
                _without_empty_cells(data), read_only=True, data_only=True
            )
            with contextlib.closing(book):
                names, sheets = book.sheetnames, {}
                for sheet in book.worksheets:
                    if sheet.title == chosen or (not chosen and sheet.sheet_state == "visible"):
                        sheet.reset_dimensions()  # They may lie.
                        sheets[sheet.title] = _filled(sheet.iter_rows(values_only=True))
    except UnreadableError:
        raise
    except Exception as error:  # The reader has no one kind of error for a damaged file.
        raise UnreadableError("the workbook is damaged. Save it again, or as CSV") from error
    if chosen and not sheets:
        raise UnreadableError(
            f'it has no sheet "{chosen}". Give --sheet one of: {", ".join(names)}'
        )
    return {name: rows for name, rows in sheets.items() if rows}


def _without_empty_cells(data: bytes) -> io.BytesIO:
    """Formatting may reach a sheet's millionth row, and openpyxl is slow with each cell."""
    lean = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as book, zipfile.ZipFile(lean, "w") as copy:
        for name in book.namelist():
            with book.open(name) as source, copy.open(name, "w") as target:
                # The few that two portions share stay, which does no harm.
                while portion := source.read(_PORTION_BYTES):
                    target.write(_lean(portion) if "worksheets/" in name else portion)
                    require_small(lean.tell())
    return lean


def _lean(xml: bytes) -> bytes:
    first, last = xml.find(b"<row "), xml.rfind(b"<row ")
    if first < last and not _VALUE.search(xml, first, last):
        xml = xml[:first] + xml[last:]
    return _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", xml))


def _filled(rows: Iterable[Sequence[object]]) -> list[list[str]]:
    texts = ([_text(value) for value in row[:_MOST_COLUMNS]] for row in rows if row)
    return list(islice(filter(any, texts), 2 * MOST_ITEMS))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "").strip()
