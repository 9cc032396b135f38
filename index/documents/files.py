"""A user's file as bytes, as text, or as the archive that an office program writes."""

import codecs
import io
import re
import zipfile
from pathlib import Path

from wikitrail.index.system.errors import WikitrailError

LARGEST_FILE_BYTES = 20_000_000
LARGEST_UNPACKED_BYTES = 100_000_000

# UTF-32 comes first, since its mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
# Accented Latin letters can pass for a kanji or two, but hardly for kana.
_JAPANESE = re.compile("[\u3041-\u30ff]|[\u4e00-\u9fff]{3}")


class UnreadableError(Exception):
    """The cause and the way out, for one who knows the file's name to tell."""


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise WikitrailError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > LARGEST_FILE_BYTES:
        raise WikitrailError(
            f"{path} is over {LARGEST_FILE_BYTES // 10**6} MB. Split it into smaller files."
        )
    return data


def office_parts(data: bytes) -> set[str]:
    """The names within a DOCX or XLSX file; none for a file that is no archive."""
    if data.startswith(_OLD_OFFICE_MARK):
        raise UnreadableError(
            "it has a password, or an old Office format. Save it as XLSX or DOCX, with no password"
        )
    if not data.startswith(b"PK\x03\x04"):
        return set()
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UnreadableError("it is cut short or damaged. Save or copy it again") from None
    # Most of a sheet may be empty cells, which its reader drops before it counts again.
    require_small(sum(p.file_size // (10 if "worksheets/" in p.filename else 1) for p in parts))
    return {part.filename for part in parts}


def require_small(unpacked_bytes: int) -> None:
    if unpacked_bytes > LARGEST_UNPACKED_BYTES:
        raise UnreadableError(
            f"it unpacks to over {LARGEST_UNPACKED_BYTES // 10**6} MB. Split it into smaller files"
        )


def decode(data: bytes, encoding: str | None = None) -> str:
    text = _guess(data) if encoding is None else _decode_as(data, encoding)
    if re.match("([^\0]\0){3}|(\0[^\0]){3}", text):
        order = "be" if text[0] == "\0" else "le"
        raise UnreadableError(
            f"it seems to be UTF-16 with no byte order mark. Give --encoding utf-16-{order}"
        )
    if "\0" in text:
        raise UnreadableError("it is not a text file. Save it as text, CSV, XLSX, DOCX or PDF")
    return text


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        raise UnreadableError(
            f"it is not in an encoding called {encoding}. Give another --encoding, such as cp932"
        ) from None


def _guess(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    text = data.decode("utf-8", errors="replace")
    if _is_mostly_whole(text):
        return text
    text = data.decode("cp932", errors="replace")
    is_japanese = _JAPANESE.search(text) and _is_mostly_whole(text)
    return text if is_japanese else data.decode("cp1252", errors="replace")


def _is_mostly_whole(text: str) -> bool:
    """The wrong encoding spoils most letters beyond ASCII, so a few among many are damage."""
    return 8 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", errors="ignore"))
