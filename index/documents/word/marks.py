"""The marks that open and close each comment in the main part. A run is split where one falls."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import pairwise

from wikitrail.index.documents.word.anchors import Anchor, Cut
from wikitrail.index.documents.word.part import Edit, Element, Part

_CHANGE_ID = re.compile(r"""(rPrChange\s(?:[^>]*?\s)?[\w.-]+:id\s*=\s*["'])[^"']*""")
_SPACE = " \t\r\n"


def with_marks(part: Part, anchors: Mapping[int, Anchor], free_ids: Iterator[int]) -> bytes:
    """The anchors are by their comment's id."""
    edits = []
    within: defaultdict[Element, dict[int, str]] = defaultdict(dict)
    for cut, marks in _marks(anchors, part.binding).items():
        xml = _parting(part, cut.run, marks, free_ids) if cut.run else marks
        if cut.text:
            within[cut.text][cut.characters] = xml
        else:
            edits.append(Edit(cut.offset, cut.offset, xml))
    edits += (Edit(t.start, t.end, _split(part, t, partings)) for t, partings in within.items())
    return part.edited(edits)


def _marks(anchors: Mapping[int, Anchor], binding: str) -> dict[Cut, str]:
    """Where one comment ends and another begins, the end comes first."""
    marks: defaultdict[Cut, str] = defaultdict(str)
    for number, (start, end, _) in anchors.items():
        if start == end:
            marks[end] += f'<w:commentRangeStart{binding} w:id="{number}"/>'
        marks[end] += f'<w:commentRangeEnd{binding} w:id="{number}"/>'
        marks[end] += f'<w:r{binding}><w:commentReference w:id="{number}"/></w:r>'
    for number, (start, end, _) in anchors.items():
        if start != end:
            marks[start] += f'<w:commentRangeStart{binding} w:id="{number}"/>'
    return marks


def _parting(part: Part, run: Element, marks: str, free_ids: Iterator[int]) -> str:
    """It ends the run, and begins one like it. A tracked change of format needs its own id."""
    settings = run.child("rPr")
    look = part.between(settings.start, settings.end) if settings else ""
    look = _CHANGE_ID.sub(lambda match: f"{match[1]}{next(free_ids)}", look)
    return part.between(run.closing, run.end) + marks + part.between(run.start, run.opened) + look


def _split(part: Part, element: Element, partings: Mapping[int, str]) -> str:
    """Spaces at a cut must show, and those at its ends only if they did."""
    text, name = element.text, part.name_of(element)
    first, last = 0, len(text)
    if element.attributes.get("space") != "preserve":
        first, last = len(text) - len(text.lstrip(_SPACE)), len(text.rstrip(_SPACE))
    pieces = []
    for start, end in pairwise(sorted({0, first, *partings, last, len(text)})):
        tag = part.between(element.start, element.opened)
        if first <= start < last and "space" not in element.attributes:
            tag = f'{tag[:-1]} xml:space="preserve">'
        elif first <= start < last:
            tag = re.sub(r"""(xml:space\s*=\s*["'])\w*""", r"\1preserve", tag)
        shown = escape(text[start:end], quote=False).replace("\r", "&#13;")
        pieces.append(f"{partings.get(start, '')}{tag}{shown}</{name}>")
    return "".join(pieces)
