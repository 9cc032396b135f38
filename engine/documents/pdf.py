"""PDF: the text layer, less page numbers and running heads."""

import io
import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError

from wikitrail.engine.documents.document import Document
from wikitrail.engine.documents.lines import Line, full_width, joined
from wikitrail.engine.inputs.files import UnreadableError
from wikitrail.index.analysis import encodable

MOST_PAGES = 500

# Ligatures, and the radicals that some fonts give in place of common kanji.
_LOOKALIKES = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")
_PAGE_NUMBER = re.compile(r"(?i)[\s–-]*(page\s)?\d+(\s?(of|/)\s?\d+)?[\s–-]*")
_LONGEST_RUNNING_HEAD = 80
_NARROWEST = 30


def read_pdf(name: str, data: bytes) -> Document:
    pages = [f"{text}\n" for text in _page_texts(data)]
    if not any(text.strip() for text in pages):
        raise UnreadableError(
            "it has no text layer, as a scan has none. Run OCR on it, or save it as text"
        )
    starts = tuple(accumulate(map(len, pages[:-1]), initial=0))
    lines = list(_body_lines(pages, starts))
    paragraphs = joined(lines, "prose", full_width((line.text for line in lines), _NARROWEST))
    return Document(name, "".join(pages), tuple(paragraphs), starts)


def _page_texts(data: bytes) -> list[str]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It reports faults that it mends.
    try:
        pages = pypdf.PdfReader(io.BytesIO(data)).pages
        texts = [page.extract_text() for page in pages] if len(pages) <= MOST_PAGES else None
    except (FileNotDecryptedError, DependencyError) as error:
        raise UnreadableError("it is encrypted. Print it to a new PDF, or save as text") from error
    except Exception as error:  # The reader has no one kind of error for a damaged file.
        raise UnreadableError("the PDF is damaged. Save it again, or as text") from error
    if texts is None:
        raise UnreadableError(f"it has over {MOST_PAGES} pages. Split it into smaller files")
    texts = [encodable(text) for text in texts]
    return [_LOOKALIKES.sub(lambda m: unicodedata.normalize("NFKC", m[0]), t) for t in texts]


def _body_lines(pages: Sequence[str], starts: Sequence[int]) -> Iterator[Line]:
    rows = [list(re.finditer(r"\S.*", page)) for page in pages]
    edges = [{*lines[:1], *lines[-1:]} for lines in rows]
    repeats = Counter(key for edge in edges for key in {_without_digits(m[0]) for m in edge})
    for lines, edge, start in zip(rows, edges, starts, strict=True):
        for line in lines:
            is_running = (
                repeats[_without_digits(line[0])] > max(len(pages) // 2, 1)
                and len(line[0]) < _LONGEST_RUNNING_HEAD
                and not line[0].rstrip().endswith((".", "。"))
            )
            if not (line in edge and (is_running or _PAGE_NUMBER.fullmatch(line[0]))):
                yield Line(line[0], range(start + line.start(), start + line.end()))


def _without_digits(text: str) -> str:
    return re.sub(r"\d+", "", text).strip()
