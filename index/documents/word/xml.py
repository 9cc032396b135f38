"""The XML parts of a Word file, read as they are unpacked, so that little is ever in memory."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from xml.parsers import expat

from wikitrail.index.documents.files import UnreadableError

Properties = dict[str, dict[str, str]]

# In a Strict file, Word gives a text box a namespace of its own.
TEXT_BOXES = ("txbxContent", "other:txbxContent")

_CHUNK_BYTES = 1 << 16
_DAMAGE = (expat.ExpatError, zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError)
_END = "/"
_TEXT = re.compile(r"<w:t(?: [^<>]*)?>([^<]+)")


@dataclass(slots=True)
class Node:
    """Its children can be gone through once, and only before its next sibling is asked for.

    Word's own tags have no prefix, whether the file is Strict or not, and an equation's have "m:".
    A piece of text is a child with no tag. An element begins `offset` bytes into its part.
    """

    tag: str
    attributes: dict[str, str]
    text: str
    depth: int
    following: Iterator["Node"]
    offset: int = 0

    def __iter__(self) -> Iterator["Node"]:
        for node in self.following if self.tag else ():
            if node.depth <= self.depth:
                return
            if node.depth == self.depth + 1 and node.tag != _END:
                yield node

    def properties(self) -> Properties:
        """Its children's attributes. Those of theirs are named like "numPr/numId"."""
        found: Properties = {}
        for child in self:
            found[child.tag] = child.attributes
            found |= {f"{child.tag}/{each.tag}": each.attributes for each in child}
        return found


def value(properties: Properties, name: str) -> str:
    return properties.get(name, {}).get("val", "")


def is_on(properties: Properties, name: str) -> bool:
    return name in properties and value(properties, name) not in ("0", "false", "off")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, RuntimeError) as error:
        raise UnreadableError("the document is damaged. Save it again, or as text") from error


def main_part(archive: zipfile.ZipFile) -> str:
    return related_parts(archive, "").get("officeDocument", "word/document.xml")


def related_parts(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts that one refers to, by their kind. The file's own are those of ""."""
    listing, names, parts = listing_of(part), set(archive.namelist()), {}
    for node in root_of(archive, listing) if listing in names else ():
        if (path := target_of(part, node.attributes)) in names:
            parts[posixpath.basename(node.attributes["Type"])] = path
    return parts


def listing_of(part: str) -> str:
    """The part that lists its relationships."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def target_of(part: str, relationship: dict[str, str]) -> str:
    target = posixpath.join("/", posixpath.dirname(part), relationship.get("Target", ""))
    return posixpath.normpath(target).lstrip("/")


def rough_lengths(archive: zipfile.ZipFile, part: str) -> Iterator[int]:
    """About how much text it has had so far, hidden or not. This is far quicker than parsing."""
    length = 0
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK_BYTES).decode(errors="ignore"):
            texts = _TEXT.findall(chunk)
            length += sum(map(len, texts)) + min(len(texts), chunk.count("</w:p>"))
            yield length


def root_of(archive: zipfile.ZipFile, part: str) -> Node:
    depth = 0

    def nodes() -> Iterator[Node]:
        with archive.open(part) as file:
            while True:
                chunk = file.read(_CHUNK_BYTES)
                parser.Parse(chunk, not chunk)
                yield from parsed
                parsed.clear()
                if not chunk:
                    return

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        offset = parser.CurrentByteIndex
        parsed.append(Node(tag_of(name), unprefixed(attributes), "", depth, following, offset))

    def end(_: str) -> None:
        nonlocal depth
        parsed.append(Node(_END, {}, "", depth, following))
        depth -= 1

    following = nodes()
    parsed: list[Node] = []
    parser = new_parser()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda t: parsed.append(Node("", {}, t, depth + 1, following))
    return next(following)


def new_parser() -> expat.XMLParserType:
    def refuse(*_: object) -> None:
        raise expat.ExpatError("Entities could make a small file endless.")

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartDoctypeDeclHandler = refuse
    return parser


def unprefixed(attributes: dict[str, str]) -> dict[str, str]:
    return {key.rpartition(" ")[2]: text for key, text in attributes.items()}


def tag_of(name: str) -> str:
    space, _, tag = name.rpartition(" ")
    if space.endswith(("wordprocessingml/2006/main", "wordprocessingml/main")):
        return tag
    return f"m:{tag}" if space.endswith("/math") else f"other:{tag}"
