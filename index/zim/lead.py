"""Finds what stands before a page's lead, by its form alone, so in any language."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from wikitrail.index.text.analysis import name_key, phrase_key
from wikitrail.index.zim.cells import is_hidden
from wikitrail.index.zim.infobox import is_infobox

_BOXES = frozenset(("table", "figure", "blockquote", "center", "aside", "dl", "ul", "ol"))
_ASIDES = _BOXES - {"ul", "ol"} | {"div", "p"}
_SET_APART = re.compile(r"float: ?(?:left|right)|position: ?absolute|border(?:-left)?: ?\d")
_SENTENCE_END = re.compile(r"[.!?؟۔।։።။។](?:[\s\"'”’»)]|\Z)|[。！？]|[:：]\Z")
_COORDINATES = re.compile(
    r"(?:[^\d.。:：]{1,30}[:：]|[^\d\s]{1,30}\s)?[^\d.。]{0,4}(\d[\d.,]*\s*[°度][^°度]*[°度].*)",
    re.DOTALL,
)
_LONGEST_COORDINATES = 200
_LETTERS_OF_DIRECTIONS = 10
_SHORTEST_UNFINISHED_LEAD = 60
_MOST_PARAGRAPHS = 6
_DEEPEST = 12


def before_the_lead(body: LexborNode, title: str) -> set[int]:
    """The `mem_id` of each element that would otherwise be taken for the page's first words."""
    opening = takewhile(lambda node: node.tag == "p", _paragraphs_and_headings(body, 0))
    paragraphs = list(islice((p for p in opening if p.text().strip()), _MOST_PARAGRAPHS))
    asides = {p.mem_id for p in paragraphs if _is_coordinates(p.text())}
    node = _lead([p for p in paragraphs if p.mem_id not in asides], title)
    while node and node.parent and node.mem_id != body.mem_id:
        earlier = list(_earlier_siblings(node))
        loose = [each for each in earlier if each.tag not in _ASIDES | _BOXES]
        text = "".join(each.text() for each in loose)
        # After a template, the lead itself can be left outside any paragraph.
        if _SENTENCE_END.search(text.strip()) and not _is_coordinates(text):
            earlier = [each for each in earlier if each.tag in _ASIDES]
        asides.update(each.mem_id for each in earlier if each.tag not in ("ul", "ol"))
        node = node.parent
    return asides


def _paragraphs_and_headings(node: LexborNode, depth: int) -> Iterator[LexborNode]:
    """Those of the running text, and not of the boxes in it."""
    for child in node.iter():
        if not child.is_element_node or child.tag in _BOXES or is_hidden(child):
            continue
        if child.tag in ("p", "h1", "h2", "h3", "h4"):
            yield child
        elif depth < _DEEPEST and not _is_set_apart(child):
            yield from _paragraphs_and_headings(child, depth + 1)


def _is_set_apart(node: LexborNode) -> bool:
    return is_infobox(node) or bool(_SET_APART.search(node.attributes.get("style") or ""))


def _lead(paragraphs: list[LexborNode], title: str) -> LexborNode | None:
    """The first prose; but a lead has its subject in bold, so that beats prose with none."""
    prose = [p for p in paragraphs if _is_prose(p)]
    bold = next((p for p in prose if p.css_first("b")), None)
    name = name_key(title)
    is_named = bold and name_key(bold.css("b")[0].text()) == name
    if is_named and not phrase_key(prose[0].text()).startswith(name):
        return bold
    return prose[0] if prose else None


def _is_prose(paragraph: LexborNode) -> bool:
    """A note in italics is none, nor is a title in bold, a row of links, or a few loose words."""
    text = paragraph.text().strip()
    has_bold = paragraph.css_first("b") is not None
    marked = ("i", "em", "small", "b") if has_bold else ("i", "em", "small", "a")
    plain = "".join(n.text() for n in paragraph.iter(include_text=True) if n.tag not in marked)
    if "italic" in (paragraph.attributes.get("style") or "") or not any(map(str.isalnum, plain)):
        return False
    return has_bold or len(text) >= _SHORTEST_UNFINISHED_LEAD or bool(_SENTENCE_END.search(text))


def _is_coordinates(text: str) -> bool:
    found = len(text) <= _LONGEST_COORDINATES and _COORDINATES.match(text.strip())
    if not found:
        return False
    digits = sum(map(str.isdigit, found[1]))
    return sum(map(str.isalpha, found[1])) <= digits + _LETTERS_OF_DIRECTIONS


def _earlier_siblings(node: LexborNode) -> Iterator[LexborNode]:
    siblings = node.parent.iter(include_text=True) if node.parent else ()
    earlier = takewhile(lambda each: each.mem_id != node.mem_id, siblings)
    return (each for each in earlier if each.is_element_node or each.is_text_node)
