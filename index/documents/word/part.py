"""An XML part whose elements know their bytes, so that it can be changed in those alone.

Writing a parsed tree out again would rename prefixes and drop those that only `mc:Ignorable` uses.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wikitrail.index.documents.word.xml import new_parser, tag_of, unprefixed

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")


@dataclass(slots=True, eq=False)
class Element:
    """It lies from `start` to `end`, and its content from `opened` to `closing`.

    Tags are named as a `Node`'s are. Only Word's `t` has a `text`.
    """

    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    opened: int = 0
    closing: int = 0
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def ancestors(self) -> Iterator["Element"]:
        """The nearest first."""
        element = self
        while element.parent:
            yield (element := element.parent)

    def descendants(self) -> Iterator["Element"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def child(self, tag: str) -> "Element | None":
        return next((child for child in self.children if child.tag == tag), None)


class Edit(NamedTuple):
    start: int
    end: int
    xml: str


class Part:
    """`trim` is given each element as it ends, and may drop children that will not be needed."""

    def __init__(self, data: bytes, trim: Callable[[Element], None] = lambda _: None) -> None:
        self._data, self._encoding = data, encoding_of_xml(data)
        builder = _Builder(data, trim)
        self.root, self.namespace, self._prefixes = builder.root, builder.space, builder.prefixes

    def between(self, start: int, end: int) -> str:
        return self._data[start:end].decode(self._encoding)

    def name_of(self, element: Element) -> str:
        """Its tag as it is written."""
        return re.split(r"[\s/>]", self.between(element.start, element.opened))[0][1:]

    @property
    def binding(self) -> str:
        """What a new element must declare for "w:" to mean the root's namespace, if anything."""
        return "" if self._prefixes.get("w") == self.namespace else f' xmlns:w="{self.namespace}"'

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """They may not overlap. Those at one place keep their order."""
        pieces, done = [], 0
        for start, end, xml in sorted(edits, key=lambda edit: edit[:2]):
            pieces += [self._data[done:start], xml.encode(self._encoding, "xmlcharrefreplace")]
            done = end
        return b"".join([*pieces, self._data[done:]])

    def extended(self, xml: str) -> bytes:
        """With that as the root's last content."""
        root = self.root
        if root.opened < root.end:
            return self.edited([Edit(root.closing, root.closing, xml)])
        opening = self.between(root.start, root.end).removesuffix("/>")
        return self.edited([Edit(root.start, root.end, f"{opening}>{xml}</{self.name_of(root)}>")])


def encoding_of_xml(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"<\0")):
        return "utf-16-le"
    if data.startswith((b"\xfe\xff", b"\0<")):
        return "utf-16-be"
    return declared[1].decode() if (declared := _DECLARED_ENCODING.match(data)) else "utf-8"


class _Builder:
    """The parser tells only where a thing begins, so a tag ends where the next thing does."""

    def __init__(self, data: bytes, trim: Callable[[Element], None]) -> None:
        self.space = ""
        self.prefixes: dict[str | None, str] = {}
        self._trim = trim
        self._open: list[Element] = []
        self._texts: list[str] = []
        self._just_opened: Element | None = None
        self._just_closed: Element | None = None
        self._parser = parser = new_parser()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.DefaultHandlerExpand = lambda _: self._reach(parser.CurrentByteIndex)
        parser.StartNamespaceDeclHandler = self._declare
        parser.Parse(data, True)
        self._reach(len(data))

    def _declare(self, prefix: str | None, space: str) -> None:
        if not self._open:
            self.prefixes[prefix] = space

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._reach(offset := self._parser.CurrentByteIndex)
        parent = self._open[-1] if self._open else None
        self._just_opened = element = Element(tag_of(name), unprefixed(attributes), parent, offset)
        if parent:
            parent.children.append(element)
        else:
            self.root, self.space = element, name.rpartition(" ")[0]
        self._open.append(element)
        self._texts = []

    def _text(self, text: str) -> None:
        self._reach(self._parser.CurrentByteIndex)
        self._texts.append(text)

    def _end(self, _: str) -> None:
        self._reach(offset := self._parser.CurrentByteIndex)
        self._just_closed = element = self._open.pop()
        element.closing = offset
        if element.tag == "t":
            element.text = "".join(self._texts)

    def _reach(self, offset: int) -> None:
        if self._just_opened:
            self._just_opened.opened = offset
        if self._just_closed:
            self._just_closed.end = offset
            self._trim(self._just_closed)
        self._just_opened = self._just_closed = None
