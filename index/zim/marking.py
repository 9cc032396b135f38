"""Writes HTML elements as the marked lines that the wikitext passes leave behind."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from wikitrail.index.wikitext.marks import (
    BREAK,
    CAPTION,
    FIELD,
    LABEL_END,
    LINK_END,
    LINK_LABEL,
    LINK_START,
    protect,
    restore,
    without_links,
    without_reserved,
)
from wikitrail.index.wikitext.tags import superscript
from wikitrail.index.zim.links import link_target

_BLOCK_NAMES = (
    "p div section details summary blockquote center figure article main aside header hr ul ol dl"
    " table tbody thead tfoot tr td th li dd dt pre caption figcaption h1 h2 h3 h4 h5 h6"
)
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_DEEPEST = 100
_WHITESPACE = re.compile(r"[ \t\r\n\f\xa0]+")
_MARKUP = re.compile(r"[|!=*#]|\A ?[:;-]")
_HIDDEN = re.compile(r"display: ?none")
_FOLDED = re.compile(r"NavContent|collapsible")
_INFOBOX = re.compile(r"infobox|sinottico|taxobox", re.IGNORECASE)
_CAPTION = re.compile(r"\b(?:thumbcaption|gallerytext|infobox-caption)\b")
_FORMULA = re.compile(r"\bmwe-math-element\b")
_FORMULA_PICTURE = re.compile(r"\b(?:tex|mwe-math-fallback-image-\w+)\b")
_STYLED_FORMULA = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)


class _Place(NamedTuple):
    """Where an element stands: how deep in the page, how deep in lists, and if within one line."""

    depth: int = 0
    list_depth: int = 0
    is_one_line: bool = False


class Marker:
    def __init__(self, title: str) -> None:
        self._title = title
        self._block_writers: dict[str, Callable[[LexborNode, _Place], str]] = {
            **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), self._heading),
            **dict.fromkeys(("li", "dd", "dt"), self._item),
            **dict.fromkeys(("caption", "figcaption"), self._caption),
            "table": self._table,
            "pre": _preformatted,
        }

    def contents(self, node: LexborNode, place: _Place | None = None) -> str:
        depth, list_depth, is_one_line = place or _Place()
        if depth > _DEEPEST:
            return _literal(node.text(separator=" "))
        inner = _Place(depth + 1, list_depth, is_one_line)
        return "".join([self._node(child, inner) for child in node.iter(include_text=True)])

    def _node(self, node: LexborNode, place: _Place) -> str:
        tag = node.tag
        if tag == "-text":
            return _literal(node.text_content or "")
        if not node.is_element_node:
            return ""
        attributes = node.attributes
        classes = attributes.get("class") or ""
        if tag == "math" or (classes and _is_formula(tag, classes)):
            return _formula(node)
        if _HIDDEN.search(attributes.get("style") or "") and not _FOLDED.search(classes):
            return ""
        if tag not in _BLOCKS:
            return self._inline(node, classes, place)
        if place.is_one_line:
            return f"{BREAK}{self.contents(node, place)}{BREAK}"
        if _CAPTION.search(classes):
            return self._caption(node, place)
        return self._block_writers.get(tag, self._block)(node, place)

    def _inline(self, node: LexborNode, classes: str, place: _Place) -> str:
        tag = node.tag
        if tag == "br":
            return BREAK
        if "frac" in classes and (fraction := _fraction(node)):
            return fraction
        text = self.contents(node, place)
        if tag == "a":
            return _linked(text, link_target(node.attributes, self._title))
        if tag == "sup":
            return _literal(superscript(restore(without_links(text).replace(BREAK, " "))))
        if tag == "rt":
            return f"({text})"
        return f"“{text}”" if tag == "q" else text

    def _block(self, node: LexborNode, place: _Place) -> str:
        text = self.contents(node, place)
        if place.list_depth and "\n" not in text:
            return f"{BREAK}{text}{BREAK}"
        return f"\n\n{text}\n\n"

    def _line(self, node: LexborNode, place: _Place) -> str:
        return self.contents(node, place._replace(is_one_line=True)).strip(" " + BREAK)

    def _heading(self, node: LexborNode, place: _Place) -> str:
        marks = "=" * max(int((node.tag or "h2")[1]), 2)
        text = self._line(node, place)
        return f"\n{marks}{text}{marks}\n" if text else ""

    def _item(self, node: LexborNode, place: _Place) -> str:
        depth = place.list_depth + 1
        return f"\n{'*' * depth} {self.contents(node, place._replace(list_depth=depth))}\n"

    def _caption(self, node: LexborNode, place: _Place) -> str:
        return f"\n{CAPTION}{self._line(node, place)}\n"

    def _table(self, node: LexborNode, place: _Place) -> str:
        place = _Place(place.depth + 1)
        if _INFOBOX.search(node.attributes.get("class") or ""):
            return "\n".join(["", *self._fields(node, place), ""])
        rows = _rows(node)
        has_headers = any(cell.tag == "th" for row in rows for cell in row)
        if node.css_first("h2, h3, h4") or (not has_headers and _only_lays_out(node)):
            return self._block(node, place)
        lines = ["", "{|", *(f"|+{self._line(caption, place)}" for caption in _captions(node))]
        for row in rows:
            lines += ["|-", *(_cell_start(cell) + self._line(cell, place) for cell in row)]
        return "\n".join([*lines, "|}", ""])

    def _fields(self, table: LexborNode, place: _Place) -> Iterator[str]:
        yield from (CAPTION + self._line(caption, place) for caption in _captions(table))
        heading = ""  # It labels the row after it, if that has no label of its own.
        for row in _rows(table):
            first, *rest = row
            inner = None if rest or place.depth > _DEEPEST else first.css_first("td table")
            if inner and inner.text().split() == first.text().split():
                lines = list(self._fields(inner, _Place(place.depth + 1)))
            elif rest:
                label, *values = (self._line(cell, place) for cell in row)
                if first.tag != "th" and len(values) > 1:
                    label, values = "", [label, *values]
                lines = [f"{FIELD}{label}{LABEL_END}{BREAK.join(values)}"]
            elif first.tag == "th":
                yield CAPTION + heading
                heading = self._line(first, place)
                continue
            elif first.css_first("img") or not (value := self._line(first, place)):
                lines = [CAPTION + self._line(first, place)]
            else:
                lines, heading = [f"{FIELD}{heading}{LABEL_END}{value}"], ""
            yield from (CAPTION + heading, *lines)
            heading = ""
        yield CAPTION + heading


def _literal(text: str) -> str:
    """Text that no later pass can take for markup."""
    text = without_reserved(_WHITESPACE.sub(" ", text))
    return _MARKUP.sub(lambda found: protect(found[0]), text)


def _linked(text: str, target: str | None) -> str:
    label = without_links(text).strip(" " + BREAK)
    if not target or not label or "\n" in text or BREAK in label:
        return text
    before, _, after = without_links(text).partition(label)
    target = protect(without_reserved(target))
    return f"{before}{LINK_START}{target}{LINK_LABEL}{label}{LINK_END}{after}"


def _is_formula(tag: str | None, classes: str) -> bool:
    return bool((_FORMULA_PICTURE if tag == "img" else _FORMULA).search(classes))


def _formula(node: LexborNode) -> str:
    """Its source. MathML and the picture beside it each hold a copy."""
    holder = node.css_first("[alttext], img[alt]")
    source = holder and (holder.attributes.get("alttext") or holder.attributes.get("alt"))
    source = source or (node.css_first("annotation") or node).text()
    styled = _STYLED_FORMULA.fullmatch(source.strip())
    return protect(_literal(styled[1] if styled else source).strip())


def _fraction(node: LexborNode) -> str | None:
    """A raised numerator is no exponent, and must not run into the whole number before it."""
    above, below = node.css(".num, sup"), node.css(".den, sub")
    if not above or not below:
        return None
    numerator, denominator = above[-1].text(), below[-1].text()
    whole = node.text().rpartition(denominator)[0].rpartition(numerator)[0].strip()
    return _literal(f"{whole} {numerator}/{denominator}".lstrip())


def _preformatted(node: LexborNode, _place: _Place) -> str:
    return "".join(f"\n\n{protect(_literal(line))}\n\n" for line in node.text().splitlines())


def _captions(table: LexborNode) -> list[LexborNode]:
    return [child for child in table.iter() if child.tag == "caption"]


def _rows(table: LexborNode) -> list[list[LexborNode]]:
    """The table's own cells, and not those of a table inside it."""
    rows = (row for group in table.iter() for row in group.iter() if row.tag == "tr")
    cells = ([cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows)
    return [row for row in cells if row]


def _only_lays_out(table: LexborNode) -> bool:
    inner = table.css("table, li, dd, blockquote")
    return len(inner) > 1 or table.attributes.get("role") == "presentation"


def _cell_start(cell: LexborNode) -> str:
    spans = (
        f"{name}={count}"
        for name in ("rowspan", "colspan")
        if (count := (cell.attributes.get(name) or "").strip()).isdecimal()
    )
    return f"{'!' if cell.tag == 'th' else '|'} {' '.join(spans)}| "
