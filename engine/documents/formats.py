"""A document from a file or from pasted text. Content decides the format."""

import re
from pathlib import Path

from wikitrail.engine.documents.document import Document
from wikitrail.engine.documents.markdown import read_markdown
from wikitrail.engine.inputs.files import UnreadableError, decode, office_parts, read_file
from wikitrail.index.errors import WikitrailError

LONGEST_DOCUMENT = 1_000_000

_FORMATS = "Save it as text, Markdown, DOCX or PDF"


def read_document(path: Path, encoding: str | None = None) -> Document:
    return parse_document(read_file(path), path.name, encoding)


def parse_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    try:
        document = _parse(data, name, encoding)
        _require_short(document.source)
    except UnreadableError as error:
        raise WikitrailError(f"Cannot read {name}: {error}.") from error
    if not document.paragraphs:
        raise WikitrailError(f"{name} holds no text. Choose another file.")
    return document


def _parse(data: bytes, name: str, encoding: str | None) -> Document:
    # The readers of PDF and DOCX are slow to import.
    if re.match(rb"\s*%PDF-", data):
        from wikitrail.engine.documents.pdf import read_pdf

        return read_pdf(name, data)
    parts = office_parts(data)
    if any(part.startswith("word/") for part in parts):
        from wikitrail.engine.documents.word import read_word

        return read_word(name, data)
    if any(part.startswith("xl/") for part in parts):
        raise UnreadableError("it is a spreadsheet. Use --file for a list of claims")
    if parts or re.match(rb"(?i)\s*(\{\\rtf|<!doctype html|<html)", data):
        raise UnreadableError(f"this kind of file is not known. {_FORMATS}")
    text = decode(data, encoding)
    _require_short(text)
    return read_markdown(name, text)


def _require_short(text: str) -> None:
    if len(text) > LONGEST_DOCUMENT:
        raise UnreadableError(
            f"it has over {LONGEST_DOCUMENT:,} characters. Split it into smaller files"
        )
