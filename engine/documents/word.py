"""DOCX: the body's paragraphs and table rows, as they read with every tracked change accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

import docx

from wikitrail.engine.documents.document import Document, Paragraph, ParagraphKind
from wikitrail.engine.inputs.files import UnreadableError

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ALTERNATIVE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# Deleted text, ruby, a paragraph's settings, and the second copy of a text box.
_UNREAD = {f"{_W}del", f"{_W}moveFrom", f"{_W}rt", f"{_W}pPr", _ALTERNATIVE}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MARKS = {f"{_W}tab": " ", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}


def read_word(name: str, data: bytes) -> Document:
    try:
        file = docx.Document(io.BytesIO(data))
        styles = {style.style_id: style.name or "" for style in file.styles}
        blocks = list(_blocks(file.element.body, styles))
    except Exception as error:  # The reader has no one kind of error for a damaged file.
        raise UnreadableError("the document is damaged. Save it again, or as text") from error
    paragraphs, start = [], 0
    for kind, text in blocks:
        paragraphs.append(Paragraph(kind, text, range(start, start + len(text))))
        start += len(text) + 1
    return Document(name, "\n".join(text for _, text in blocks), tuple(paragraphs))


def _blocks(parent: Any, styles: dict[str, str]) -> Iterator[tuple[ParagraphKind, str]]:
    for element in parent:
        if element.tag == f"{_W}p":
            yield from ((_kind(element, styles), line) for line in _lines(element))
        elif element.tag == f"{_W}tr":
            if row := " | ".join(_lines(element)):
                is_first = element is parent.find(f"{_W}tr")
                yield "header" if is_first and not re.search(r"\d", row) else "row", row
        elif element.tag not in _UNREAD:
            yield from _blocks(element, styles)


def _kind(paragraph: Any, styles: dict[str, str]) -> ParagraphKind:
    style = styles.get(paragraph.style, "").lower()
    if re.match("heading|title|subtitle|toc", style):
        return "heading"
    is_numbered = paragraph.find(f"{_W}pPr/{_W}numPr") is not None
    return "item" if is_numbered or style.startswith("list") else "prose"


def _lines(element: Any) -> list[str]:
    return [line.strip() for line in _text(element).split("\n") if line.strip()]


def _text(element: Any) -> str:
    if element.tag in _UNREAD:
        return ""
    if element.tag == f"{_W}t":
        return element.text or ""
    inner = _MARKS.get(element.tag) or "".join(map(_text, element))
    struck = element.find(f"{_W}rPr/{_W}strike")
    if struck is not None and struck.get(f"{_W}val") not in ("0", "false"):
        return ""
    if element.find(f"{_W}rPr/{_W}vertAlign[@{_W}val='superscript']") is not None:
        return inner.translate(_RAISED)
    return f"\n{inner}\n" if element.tag == f"{_W}p" else inner
