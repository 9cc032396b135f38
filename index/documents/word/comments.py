"""A copy of a Word file with comments on some of its words, and nothing else changed."""

from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from wikitrail.index.documents.files import UnreadableError, office_parts
from wikitrail.index.documents.word.anchors import Anchors
from wikitrail.index.documents.word.marks import with_marks
from wikitrail.index.documents.word.package import Package
from wikitrail.index.documents.word.part import Part
from wikitrail.index.documents.word.reader import text_in_xml
from wikitrail.index.documents.word.xml import refusing_damage
from wikitrail.index.text.analysis import encodable
from wikitrail.index.text.controls import without_controls

# Word will not open a file with more.
MOST_COMMENTS = 32_767

_AUTHOR = 'w:author="wikitrail" w:initials="wt"'


class Phrase(NamedTuple):
    text: str
    is_bold: bool = False
    link: str | None = None


class Comment(NamedTuple):
    """On the document's `source[start:end]`.

    If it cannot be on those very words, `quotation` follows its first paragraph.
    """

    start: int
    end: int
    paragraphs: Sequence[Sequence[Phrase]]
    quotation: Sequence[Phrase] = ()


class ChangedTextError(Exception):
    """The file does not have the text that the comments are on."""


def word_ending(data: bytes) -> str | None:
    """The ending that a copy needs, or None if it is no Word file. What is damaged is refused."""
    if not any(part.startswith("word/") for part in office_parts(data)):
        return None
    with refusing_damage():
        package = Package(data)
        Part(package.parts[package.provide_comments_part("urn:any")])
        return package.ending()


def with_comments(data: bytes, source: str, comments: Sequence[Comment]) -> bytes:
    text, places = text_in_xml(data)
    if text != source:
        raise ChangedTextError
    spans = [[places[i] for i in range(c.start, c.end) if not text[i].isspace()] for c in comments]
    with refusing_damage():
        package = Package(data)
        free_ids, anchors = package.free_ids(), Anchors(package.parts[package.main], spans)
        numbered = {next(free_ids): anchor for anchor in anchors}
        package.parts[package.main] = with_marks(anchors.part, numbered, free_ids)
        name = package.provide_comments_part(anchors.part.namespace)
        earlier = Part(package.parts[name])
    if len(earlier.root.children) + len(comments) > MOST_COMMENTS:
        raise UnreadableError(
            f"Word opens no file with over {MOST_COMMENTS:,} comments. Choose a report in .html"
        )
    written = (
        f'<w:comment{earlier.binding} w:id="{number}" {_AUTHOR}>'
        f"{_content(comment, anchor.is_on_its_words)}</w:comment>"
        for (number, anchor), comment in zip(numbered.items(), comments, strict=True)
    )
    package.parts[name] = earlier.extended("".join(written))
    package.seal(name)
    return package.packed()


def is_untouched_copy(data: bytes) -> bool:
    """Whether `with_comments` made it, and nobody has worked on it since."""
    with suppress(UnreadableError), refusing_damage():
        if office_parts(data) and (name := (package := Package(data)).comments_part()):
            return package.is_sealed(name)
    return False


def _content(comment: Comment, is_on_its_words: bool) -> str:
    first, *rest = comment.paragraphs
    if comment.quotation and not is_on_its_words:
        rest.insert(0, comment.quotation)
    opening = f"<w:p><w:r><w:annotationRef/></w:r>{''.join(map(_runs, first))}</w:p>"
    return opening + "".join(f"<w:p>{''.join(map(_runs, each))}</w:p>" for each in rest)


def _runs(phrase: Phrase) -> str:
    lines = without_controls(encodable(phrase.text)).replace("\t", " ").split("\n")
    text = "<w:br/>".join(f'<w:t xml:space="preserve">{escape(line)}</w:t>' for line in lines)
    look = "<w:b/>" * phrase.is_bold + '<w:u w:val="single"/>' * bool(phrase.link)
    run = f"<w:r>{look and f'<w:rPr>{look}</w:rPr>'}{text}</w:r>"
    if not phrase.link:
        return run
    # Quoted, so that it cannot end the field's argument and add a switch.
    address = escape(quote(phrase.link, safe=":/%?=&#", errors="replace"))
    code = f'<w:r><w:instrText xml:space="preserve"> HYPERLINK "{address}" </w:instrText></w:r>'
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return step("begin") + code + step("separate") + run + step("end")
