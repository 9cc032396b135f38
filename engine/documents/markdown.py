"""Markdown and plain text, which is Markdown with no marks."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from wikitrail.engine.documents.document import Document, Paragraph, ParagraphKind
from wikitrail.engine.documents.lines import Line, full_width, joined

_NARROWEST, _WIDEST = 64, 1000
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_SHOWN = re.compile(
    r"(?s)\A---\r?\n\w+:.*?\n---(?=\s)|<!--.{0,5000}?-->|~~[^~\n]+~~|\[\^\w+\](?!:)"
)
_LINK_TARGET = re.compile(r"\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?")
_KINDS: dict[str, ParagraphKind] = {
    "heading_open": "heading",
    "td_open": "row",
    "th_open": "header",
}


def read_markdown(name: str, source: str) -> Document:
    # In plain text an indented paragraph is no code, and a tag is no markup.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.disable(["code", "text_join"])
    shown = _NOT_SHOWN.sub(lambda match: re.sub(r"[^\r\n]", " ", match[0]), source)
    starts = [0, *(end.end() for end in _LINE_END.finditer(shown)), len(shown)]
    blocks = list(_blocks(parser.parse(shown), shown, starts))
    texts = [line.text for kind, lines in blocks if kind != "code" for line in lines]
    # Where no line ends as a sentence does, each is an entry of a list.
    is_list = not any(re.search(r"[.。!?！？](?:\s|$)|。", text) for text in texts)
    width = _WIDEST if is_list else full_width(texts, _NARROWEST)
    paragraphs: list[Paragraph] = []
    for kind, lines in blocks:
        paragraphs += joined(lines, kind, 0 if kind == "code" else width)
    return Document(name, source, tuple(paragraphs))


def _blocks(
    tokens: Sequence[Token], source: str, starts: Sequence[int]
) -> Iterator[tuple[ParagraphKind, list[Line]]]:
    cursor = depth = 0
    kind: ParagraphKind = "prose"
    cells: list[Line] = []
    for token in tokens:
        depth += token.nesting * token.type.startswith("list_item")
        if token.map:
            cursor = max(cursor, starts[token.map[0]])
        if token.type == "fence" and token.map:
            end = starts[token.map[1]]
            yield "code", [Line(re.sub(r"\s", " ", source[cursor:end]), range(cursor, end))]
        elif token.type == "inline" and token.map:
            lines, cursor = _lines(token, source, cursor, starts[token.map[1]])
            if kind in ("row", "header"):
                cells += (line for line in lines if line.text)
            else:
                yield kind, lines
        elif token.type == "tr_close" and cells:
            places = [p for cell in cells for p in (*cell.places, *[cell.places[-1]] * 3)]
            yield kind, [Line(" | ".join(cell.text for cell in cells), places[:-3])]
            cells = []
        elif token.nesting == 1:
            kind = _KINDS.get(token.type, "item" if depth else "prose")


def _lines(inline: Token, source: str, cursor: int, end: int) -> tuple[list[Line], int]:
    """Tokens carry no positions, so each piece of text is looked for after the one before."""
    lines = [Line("", [])]
    for token in inline.children or ():
        if token.type in ("softbreak", "hardbreak"):
            lines.append(Line("", []))
        elif token.type in ("link_close", "image") and token.markup != "autolink":
            target = _LINK_TARGET.search(source, cursor, end)
            cursor = target.end() if target else cursor
        elif token.content:
            written = token.markup if token.type == "text_special" else token.content
            start = source.find(written, cursor, end)
            if start >= 0:
                cursor = start + len(written)
            else:
                start = cursor
            places = [min(start + offset, end - 1) for offset in range(len(token.content))]
            lines[-1] = Line(lines[-1].text + token.content, [*lines[-1].places, *places])
    return lines, cursor
