"""Where a comment on some words may begin and end.

Word ignores a comment's range in a note or a text box (MS-OI29500, 2.1.315), and a plain text
control may hold only one run. There the comment goes around the mark, the box or the control.
"""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from wikitrail.index.documents.word.part import Element, Part
from wikitrail.index.documents.word.xml import TEXT_BOXES

_ASIDES = {"footnoteReference", "endnoteReference", *TEXT_BOXES}
# What may lie around runs, and hold a comment's marks too.
_WRAPPERS = {
    *("hyperlink", "fldSimple", "ins", "moveTo", "smartTag", "customXml", "sdt", "sdtContent"),
    *("bdo", "dir"),
}
_NO_CONTENT = {
    *("pPr", "rPr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr", "fldData"),
    *("lastRenderedPageBreak", "proofErr"),
}
_PLAIN_CONTROLS = {"text", "date", "comboBox", "dropDownList", "other:checkbox"}
_BOUND_CONTROLS = {"dataBinding", "other:dataBinding"}


class Cut(NamedTuple):
    """It stands at `offset`, or if there is a `text`, that many `characters` into it.

    A `run` that it falls in must be split there.
    """

    offset: int
    run: Element | None = None
    text: Element | None = None
    characters: int = 0


class Anchor(NamedTuple):
    start: Cut
    end: Cut
    is_on_its_words: bool


class Anchors:
    """Of the main part. Each span is the places of some words, as `text_in_xml` gives them."""

    def __init__(self, xml: bytes, spans: Sequence[Sequence[int]]) -> None:
        self._spans = spans
        self._wanted = sorted({place for span in spans for place in span})
        self.part = Part(xml, self._trim)

    def __iter__(self) -> Iterator[Anchor]:
        return map(self._anchor, self._spans)

    def _trim(self, element: Element) -> None:
        """A paragraph with no comment is kept as a shell, since a book has many."""
        if element.tag == "p":
            first, last = (bisect_left(self._wanted, at) for at in (element.start, element.end))
            if first == last:
                element.children = [child for child in element.children if child.tag == "pPr"]

    def _anchor(self, span: Sequence[int]) -> Anchor:
        tail = self._atom_at(last := max(span))
        # A row's claim borrows from cells that are merged with those above.
        row_start = next((each.start for each in tail.ancestors() if each.tag == "tr"), 0)
        head = self._atom_at(first := min(place for place in span if place >= row_start))
        start, end = _start_at(head, first), _end_at(tail, last)
        is_moved = any(_is_aside(atom) or _control_around(atom) for atom in (head, tail))
        if not _is_inline(block := _control_around(tail) or tail):
            start, end = self._around_block(block, start, tail)
        return Anchor(start, end, not is_moved and first == min(span))

    def _atom_at(self, place: int) -> Element:
        """The child of a run that holds it, or something else that cannot be parted."""
        element, is_inline = self.part.root, False
        while not (_is_in_run(element) or element.tag.startswith("m:")):
            if is_inline and element.tag not in (*_WRAPPERS, "r"):
                break
            is_inline |= element.tag == "p"
            index = bisect_right(element.children, place, key=lambda child: child.start) - 1
            if index < 0:
                break
            element = element.children[index]
        return element

    def _around_block(self, block: Element, start: Cut, tail: Element) -> tuple[Cut, Cut]:
        """A comment must end in a paragraph, so that is the nearest one outside the block."""
        paragraphs = self._free_paragraphs
        index = bisect_left(paragraphs, block.end, key=lambda paragraph: paragraph.start)
        if index < len(paragraphs):
            settings = paragraphs[index].child("pPr")
            return start, Cut(settings.end if settings else paragraphs[index].opened)
        own = next((each for each in tail.ancestors() if each.tag == "p"), block)
        before = Cut((paragraphs[-1] if paragraphs else own).closing)
        return before, before

    @cached_property
    def _free_paragraphs(self) -> list[Element]:
        return [*_free_paragraphs(self.part.root)]


def _free_paragraphs(parent: Element) -> Iterator[Element]:
    for child in parent.children:
        if child.tag == "p":
            if child.opened < child.end:  # Not `<w:p/>`
                yield child
        elif not (_is_sealed(child) or child.tag.startswith("other:")):
            yield from _free_paragraphs(child)


def _start_at(atom: Element, place: int) -> Cut:
    characters = place - atom.start if atom.tag == "t" else 0
    if not characters:
        atom = _with_field_code(atom)
    if control := _control_around(atom):
        return _before(control)
    return Cut(atom.start, atom.parent, atom, characters) if characters else _before(atom)


def _end_at(atom: Element, place: int) -> Cut:
    characters = _letter_end(atom.text, place - atom.start) if atom.tag == "t" else 0
    is_within = characters < len(atom.text)
    if not is_within:
        atom = _with_field_ends(atom)
    if control := _control_around(atom):
        return _after(control)
    if atom.parent and atom.attributes.get("customMarkFollows") in ("1", "true"):
        return _after(atom.parent)
    return Cut(atom.start, atom.parent, atom, characters) if is_within else _after(atom)


def _letter_end(text: str, index: int) -> int:
    """Past its accents, which the reader has composed with it."""
    end = index + 1
    while end < len(text) and (
        unicodedata.combining(text[end]) or "\u1161" <= text[end] <= "\u11c2"
    ):
        end += 1
    return end


def _before(element: Element) -> Cut:
    """Outside all that begins with it, so that a link or a tracked change stays as it is."""
    while _is_wrapped(element) and element.parent:
        if previous := _sibling(element, -1):
            return _cut_after(previous)  # The very place at which a comment on that would end.
        element = element.parent
    return Cut(element.start)


def _after(element: Element) -> Cut:
    while _is_wrapped(element) and element.parent and not _sibling(element, 1):
        element = element.parent
    return _cut_after(element)


def _cut_after(element: Element) -> Cut:
    return Cut(element.end, element.parent if _is_in_run(element) else None)


def _with_field_code(atom: Element) -> Element:
    """The beginning of the fields that open with it. A comment within is lost at an update."""
    is_end = _field_step(atom) == "end"  # Such a field has no result, and is drawn from its code.
    depth = int(is_end)
    for earlier in _neighbours(atom, -1):
        step = _field_step(earlier)
        if not depth and step != "separate":
            break
        depth += (step == "end" or not depth) - (step == "begin")
        if not depth:
            atom = earlier
    return atom


def _with_field_ends(atom: Element) -> Element:
    for later in _neighbours(atom, 1):
        if _field_step(later) != "end":
            break
        atom = later
    return atom


def _field_step(atom: Element) -> str:
    return atom.attributes.get("fldCharType", "")


def _neighbours(element: Element, step: int) -> Iterator[Element]:
    """The atoms of its paragraph that follow it, or with a step of -1 lead up to it."""
    while element.parent and element.tag != "p":
        for sibling in _siblings(element, step):
            yield from _atoms(sibling)[::step]
        element = element.parent


def _atoms(element: Element) -> list[Element]:
    if element.tag in (*_WRAPPERS, "r"):
        return [atom for child in element.children for atom in _atoms(child)]
    is_atom = _is_in_run(element) or element.tag.startswith(("m:", "other:"))
    return [element] if is_atom and element.tag not in _NO_CONTENT else []


def _siblings(element: Element, step: int) -> Iterator[Element]:
    """Those that are content, from the nearest on."""
    family = element.parent.children if element.parent else []
    index = bisect_left(family, element.start, key=lambda each: each.start) + step
    while 0 <= index < len(family):
        if family[index].tag not in _NO_CONTENT:
            yield family[index]
        index += step


def _sibling(element: Element, step: int) -> Element | None:
    """A control has no place for a run beside its content."""
    return None if element.tag == "sdtContent" else next(_siblings(element, step), None)


def _is_in_run(element: Element) -> bool:
    return element.parent is not None and element.parent.tag == "r"


def _is_wrapped(element: Element) -> bool:
    parent = element.parent
    return _is_in_run(element) or bool(parent and parent.tag in _WRAPPERS and _is_inline(parent))


def _is_inline(element: Element) -> bool:
    return any(each.tag == "p" for each in element.ancestors())


def _is_aside(atom: Element) -> bool:
    return any(each.tag in _ASIDES for each in (atom, *atom.descendants()))


def _control_around(atom: Element) -> Element | None:
    """The outermost that can hold no comment."""
    return next(filter(_is_sealed, reversed([*atom.ancestors()])), None)


def _is_sealed(element: Element) -> bool:
    """Word fills a bound control anew when it opens the file, unless that repeats others."""
    settings = element.child("sdtPr") if element.tag == "sdt" else None
    tags = {child.tag for child in settings.children} if settings else set()
    return bool(tags & (_PLAIN_CONTROLS | _BOUND_CONTROLS)) and "other:repeatingSection" not in tags
