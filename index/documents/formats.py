"""A document from a file or from pasted text. Content decides the format."""

import re
from pathlib import Path

from wikitrail.index.documents.document import Document, require_short
from wikitrail.index.documents.files import UnreadableError, decode, office_parts
from wikitrail.index.documents.markdown import read_markdown
from wikitrail.index.documents.plain import read_plain
from wikitrail.index.system.errors import WikitrailError

_FORMATS = "Save it as text, Markdown, DOCX or PDF"
# A table's rule, a fence, a link, bold words and front matter, which plain text does not have.
_SURE_MARKS = re.compile(
    r"(?m)^(?=.*\|)[ |:]*+-[- |:]*+\r?$|^```|\w\]\([^\s()]*[./#]|\A---\r?\n\w+:"
    r"|(?<![0-9A-Za-z*)])\*\*[^\s*][^*\n]*+(?<!\s)\*\*"
)
# A heading, and marks around words, which plain text has now and then.
_LIKELY_MARKS = re.compile(
    r"(?m)^#{1,6} (?!of )\S|(?<!\S)~~\w+~~|(?<!\S)([*_`]|~~)\w(?:(?!\1).)*+(?<!\s)\1(?!\w)"
    r"|<!--|\[\^\w+\]"
)


def parse_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    try:
        document = _parse(data, name, encoding)
        require_short(len(document.source))
    except UnreadableError as error:
        raise WikitrailError(f"Cannot read {name}: {error}.") from error
    if not document.paragraphs:
        raise WikitrailError(f"{name} holds no text. Choose another file.")
    return document


def _parse(data: bytes, name: str, encoding: str | None) -> Document:
    # The readers of PDF and DOCX are slow to import.
    if re.match(rb"\s*%PDF-", data):
        from wikitrail.index.documents.pdf.reader import read_pdf

        return read_pdf(name, data)
    parts = office_parts(data)
    if any(part.startswith("word/") for part in parts):
        from wikitrail.index.documents.word.reader import read_word

        return read_word(name, data)
    if any(part.startswith("xl/") for part in parts):
        raise UnreadableError("it is a spreadsheet. Use --file for a list of claims")
    if parts or re.match(rb"(?i)\s*(\{\\rtf|<!doctype html|<html)", data):
        raise UnreadableError(f"this kind of file is not known. {_FORMATS}")
    text = decode(data, encoding)
    require_short(len(text))
    return read_markdown(name, text) if _is_markdown(text, name) else read_plain(name, text)


def _is_markdown(text: str, name: str) -> bool:
    ending = Path(name).suffix.lower()
    if ending in (".md", ".markdown") or _SURE_MARKS.search(text):
        return True
    return ending not in (".txt", ".text") and bool(_LIKELY_MARKS.search(text))
