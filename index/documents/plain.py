"""Plain text: every character stands for itself, but for rules and the marks that open a line."""

import re
from collections.abc import Iterator

from wikitrail.index.documents.document import Document, Paragraph, ParagraphKind
from wikitrail.index.documents.lines import Line, full_width, joined

NARROWEST = 64

_LINE = re.compile(r"([^\r\n\f\v\x85\u2028\u2029]*)(?:\r\n|(?s:.)|\Z)")
_RULE = re.compile(r"\s*+([-=~_*#^+─━═＝])(?: ?\1){2,}+\s*")
_HEADING = re.compile(r"#{1,6}\s+(?!of\s)")
# As in a quoted e-mail. Before a figure it means "more than".
_QUOTING = re.compile(r"(?:>\s?)++(?!\d[\d.,]*\s?(?:%|[a-z]+\sof\s))")


def read_plain(name: str, source: str) -> Document:
    blocks = list(_blocks(source))
    width = full_width((line.text for _, lines in blocks for line in lines), NARROWEST)
    paragraphs: list[Paragraph] = []
    for kind, lines in blocks:
        paragraphs += joined(lines, kind, width)
    return Document(name, source, tuple(paragraphs))


def _blocks(source: str) -> Iterator[tuple[ParagraphKind, list[Line]]]:
    lines: list[Line] = []
    is_quoted = False
    for match in _LINE.finditer(source):
        line = Line(match[1], range(*match.span(1)))
        quoting = _QUOTING.match(line.text) if is_quoted or not lines or _is_mail(line) else None
        is_quoted = bool(quoting)
        line = line.after(quoting.end()) if quoting else line
        is_rule, heading = _RULE.fullmatch(line.text), _HEADING.match(line.text)
        if line.text.strip() and not is_rule and not heading:
            lines.append(line)
            continue
        if lines:
            yield "heading" if is_rule and _is_title(lines) else "prose", lines
        if heading and not is_rule:
            yield "heading", [line.after(heading.end())]
        lines = []
    if lines:
        yield "prose", lines


def _is_mail(line: Line) -> bool:
    return bool(re.match(r">[>\s]*[^\s\d]", line.text))


def _is_title(lines: list[Line]) -> bool:
    return len(lines) == 1 and lines[0].text.lstrip()[0].isalpha()
