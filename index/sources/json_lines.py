"""JSON Lines: one object a line, with `title` and `text`."""

import codecs
import json
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import partial

from wikitrail.index.analysis import encodable
from wikitrail.index.sources.clues import date_in_name, guess_language, is_web_address
from wikitrail.index.sources.cutting import OMISSION, Cutter
from wikitrail.index.sources.markup import PlainText, Wikitext
from wikitrail.index.sources.source import (
    END,
    TOO_LARGE,
    EndsEarlyError,
    Fault,
    NotASourceError,
    Portion,
    Position,
    RawPage,
    Site,
)
from wikitrail.index.sources.stream import Stream

_WIKITEXT_SIGN = re.compile(r"\[\[[^\[\]\n]+\]\]|\{\{[^{}]+\}\}|'''[^'\n]+'''|^==.+==$", re.M)
_TITLE = re.compile(rb'"title"\s*:\s*"([^"]{1,300})"')
_CONTROL_CODE = re.compile(r"\x1b\[[\d;]*m|[\0-\x1f]")


def is_json_lines(head: bytes) -> bool:
    """A bad first line does not make a bad file."""
    return any(line.lstrip().startswith(b"{") for line in head.lstrip().split(b"\n", 5)[:5])


class JsonLines:
    def __init__(self, stream: Stream, head: bytes, language: str | None) -> None:
        lines = [_read_line(line) for line in head.splitlines() if line.strip()]
        texts = [line.text for line in lines if isinstance(line, RawPage)]
        is_first_line_longer = len(lines) == 1 and b'"text"' in head and b"\n" not in head
        if not texts and not is_first_line_longer:
            reason = next(line.reason for line in lines if isinstance(line, Fault))
            raise NotASourceError(
                f"{stream.path} holds no pages. The first is unusable: {reason}. JSON Lines "
                'needs one object a line, such as {"title": "Pear", "text": "A fruit."}'
            )
        texts = texts or [head.decode(errors="replace")]
        self.files = (stream.path,)
        self.site = Site(
            wiki=stream.path.name,
            language=language or guess_language(" ".join(text[:1000] for text in texts)),
            is_language_guessed=not language,
            dump_date=date_in_name(stream.path),
        )
        self.disk_needed = stream.text_size
        self._stream = stream
        self._line_end = b"\r" if b"\r" in head and b"\n" not in head else b"\n"
        # Decided for the whole file: plain text has a stray pair of brackets now and then.
        is_wikitext = 4 * sum(bool(_WIKITEXT_SIGN.search(text)) for text in texts) >= len(texts)
        self._markup = Wikitext(self.site.language) if is_wikitext else PlainText()

    def portions(self, start: Position, threads: int) -> Generator[Portion | None, None, None]:
        make_batch = partial(JsonBatch, self._markup)
        cutter = Cutter(self._line_end, make_batch)
        rest = yield from cutter.portions(self._stream.chunks(start, threads))
        if rest.strip():
            last = _read_line(rest)
            if isinstance(last, Fault) and not rest.rstrip().endswith(b"}"):
                raise EndsEarlyError("ends in the middle of a line")
            size = self._stream.path.stat().st_size
            yield Portion(make_batch(rest), END, size)


@dataclass(frozen=True)
class JsonBatch:
    markup: Wikitext | PlainText
    data: bytes

    def pages(self) -> Iterator[RawPage | Fault]:
        for line in self.data.splitlines():
            if not line.removeprefix(codecs.BOM_UTF8).strip():
                continue
            page = _read_line(line)
            if isinstance(page, RawPage) and isinstance(self.markup, Wikitext):
                target, fragment = self.markup.redirect_target(page.text) or (page.target, None)
                page = page._replace(target=target, fragment=fragment)
            yield page


def _read_line(line: bytes) -> RawPage | Fault:
    if OMISSION in line:
        return Fault(_name_of(line), TOO_LARGE)
    try:
        record = json.loads(line.decode("utf-8-sig").rstrip(", "), strict=False)
    except UnicodeDecodeError:
        return Fault(_name_of(line), "its line is not UTF-8")
    except (ValueError, RecursionError):
        return Fault(_name_of(line), "its line is not valid JSON")
    if not isinstance(record, dict):
        return Fault(_name_of(line), "its line is not a JSON object")
    fields = {key.strip().lower(): value for key, value in record.items()}
    title, redirect = _title(fields.get("title")), fields.get("redirect")
    target = _title(redirect) if isinstance(redirect, str) else None  # Not a flag, such as 0.
    text, url, page_id = (
        fields.get("text"),
        fields.get("url"),
        str(fields.get("id")).removesuffix(".0"),
    )
    if not title:
        return Fault(_name_of(line), 'it has no "title"')
    if target:
        return RawPage(title, target=target)
    if not isinstance(text, str):
        return Fault(title, 'it has no "text"')
    return RawPage(
        title,
        encodable(text),
        page_id=int(page_id) if page_id.isdecimal() and len(page_id) < 19 else None,
        url=encodable(url) if isinstance(url, str) and is_web_address(url) else None,
    )


def _title(value: object) -> str:
    # A spreadsheet exports the title 1984 as a number.
    if type(value) not in (str, int):
        return ""
    return " ".join(_CONTROL_CODE.sub(" ", encodable(str(value))).split())


def _name_of(line: bytes) -> str:
    title = _TITLE.search(line)
    return (title[1] if title else line.strip()[:60]).decode(errors="replace")
