"""JSON Lines: one object a line, with `title` and `text`."""

import json
import re
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from wikitrail.index.sources.clues import date_in_name, guess_language, is_web_address
from wikitrail.index.sources.cutting import OMISSION, Cutter
from wikitrail.index.sources.damage import LONGEST_SLIP_BYTES, is_garbled
from wikitrail.index.sources.markup import PlainText, Wikitext
from wikitrail.index.sources.source import (
    DAMAGED_HERE,
    END,
    TOO_LARGE,
    Damage,
    EndsEarlyError,
    Fault,
    NotASourceError,
    Portion,
    Position,
    RawPage,
    Site,
)
from wikitrail.index.sources.stream import Stream, hides_damage
from wikitrail.index.text.analysis import encodable

_WIKITEXT_SIGN = re.compile(r"\[\[[^\[\]\n]+\]\]|\{\{[^{}]+\}\}|'''[^'\n]+'''|^==.+==$", re.M)
_TITLE = re.compile(rb'"title"\s*:\s*"([^"]{1,300})"')
_CONTROL_CODE = re.compile(r"\x1b\[[\d;]*m|[\0-\x1f]")
_ZEROS = re.compile(rb"(\0{2,})")
# A blank line, a comment, or the fence around text that was pasted from Markdown.
_NO_ROW = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:(?://|#) [ -~]{0,200}|```\w*)?\s*\Z")
_LAST_COMMA = re.compile(r",\s*\}\Z")
_NOT_JSON, _NOT_UTF_8 = "its line is not valid JSON", "its line is not UTF-8"
# What tables and their exports put in a column of flags, beside the text.
_YES = {"true", "t", "yes", "y", "1", "1.0", "on", "はい"}
_NO = {"false", "f", "no", "n", "0", "0.0", "off", "いいえ", "-"}
_NO |= {"none", "null", "nil", "nan", "na", "n/a", "<na>", "\\n"}
_REDIRECT = re.compile(
    r"\s*(?:[#＃](?:redirect|転送|リダイレクト)|(?-i:REDIRECT))[\s:]*(?:\[\[:?)?([^\[\]|#\n]+)",
    re.IGNORECASE,
)
_ONLY_A_TITLE = re.compile(r"\s*(?:\[\[)?([^\[\]\n]{1,100}?)(?<![.。!?])(?:\]\])?\s*\Z")


def is_json_lines(head: bytes) -> bool:
    """A bad first line does not make a bad file."""
    if any(line.lstrip().startswith(b"{") for line in head.lstrip().split(b"\n", 5)[:5]):
        return True
    return is_garbled(head[:64]) and re.search(rb'\n\{"[^\n]*"text"', head) is not None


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
        make_batch = partial(JsonBatch, self._markup, hides_damage(self._stream.path))
        cutter = Cutter(self._line_end, make_batch)
        rest = yield from cutter.portions(self._stream.chunks(start, threads))
        if not _NO_ROW.match(rest):
            last = _read_line(rest)
            if isinstance(last, Fault) and not rest.rstrip().endswith((b"}", b"\0\0")):
                raise EndsEarlyError("ends in the middle of a line")
            size = self._stream.path.stat().st_size
            yield Portion(make_batch(rest), END, size)


@dataclass(frozen=True)
class JsonBatch:
    markup: Wikitext | PlainText
    is_any_fault_damage: bool
    data: bytes

    def pages(self) -> Iterator[RawPage | Fault]:
        # Zeros may begin in the text of one line and end in that of another.
        pieces = _ZEROS.split(self.data) if b"\0\0" in self.data else [self.data]
        lines = (line for piece in pieces for line in piece.splitlines())
        read = ((line, _read_line(line)) for line in lines if not _NO_ROW.match(line))
        for is_unreadable, run in groupby(read, lambda pair: _is_unreadable(pair[1])):
            written, pages = zip(*run, strict=True)
            if is_unreadable and (self.is_any_fault_damage or _is_damage(written, pages)):
                name = _TITLE.search(written[0])
                yield Damage(_name_of(written[0]) if name else "some lines", DAMAGED_HERE)
            else:
                yield from map(self._with_target, pages)

    def _with_target(self, page: RawPage | Fault) -> RawPage | Fault:
        if isinstance(page, RawPage) and isinstance(self.markup, Wikitext):
            target, fragment = self.markup.redirect_target(page.text) or (page.target, None)
            return page._replace(target=target, fragment=fragment)
        return page


def _is_unreadable(page: RawPage | Fault) -> bool:
    return isinstance(page, Fault) and page.reason in (_NOT_JSON, _NOT_UTF_8, TOO_LARGE)


def _is_damage(lines: Sequence[bytes], faults: Sequence[Fault]) -> bool:
    broken = [line for line, f in zip(lines, faults, strict=True) if f.reason == _NOT_JSON]
    return (
        is_garbled(b"\n".join(lines))
        or sum(map(len, broken)) > LONGEST_SLIP_BYTES
        or any(len(_TITLE.findall(line)) > 1 for line in broken)
    )


def _read_line(line: bytes) -> RawPage | Fault:
    if OMISSION in line:
        return Fault(_name_of(line), TOO_LARGE)
    try:
        written = line.decode("utf-8-sig").rstrip(", ")
        record = json.loads(written[:-9] + _LAST_COMMA.sub("}", written[-9:]), strict=False)
    except UnicodeDecodeError:
        return Fault(_name_of(line), _NOT_UTF_8)
    except ValueError:
        return Fault(_name_of(line), _NOT_JSON)
    except RecursionError:
        return Fault(_name_of(line), "its line is nested too deeply")
    if not isinstance(record, dict):
        return Fault(_name_of(line), "its line is not a JSON object")
    fields = {key.strip().lower(): value for key, value in record.items()}
    title, text, url = _title(fields.get("title")), fields.get("text"), fields.get("url")
    page_id = str(fields.get("id")).removesuffix(".0")
    if not title:
        return Fault(_name_of(line), 'it has no "title"')
    target = _target(fields.get("redirect"), text)
    if target and target != title:
        return RawPage(title, target=target)
    if target == "":
        return Fault(title, 'its "redirect" names no page')
    if not isinstance(text, str):
        return Fault(title, 'it has no "text"')
    return RawPage(
        title,
        encodable(text),
        page_id=int(page_id) if page_id.isdecimal() and len(page_id) < 19 else None,
        url=encodable(url) if isinstance(url, str) and is_web_address(url) else None,
    )


def _target(redirect: object, text: object) -> str | None:
    """`redirect` is a title, or a flag that leaves it to the text. Empty if neither has one."""
    named = _title(redirect)
    word = str(redirect).strip().lower()
    if not isinstance(text, str):
        # With no text to flag, No and 0 are titles.
        return "" if redirect is True else named or None
    if named and word not in _YES and word not in _NO:
        return named
    if word not in _YES:
        return None
    found = _REDIRECT.match(text) or _ONLY_A_TITLE.match(text)
    return _title(found[1].replace("_", " ")) if found else None if text.strip() else ""


def _title(value: object) -> str:
    # A spreadsheet exports the title 1984 as a number.
    if type(value) not in (str, int):
        return ""
    return " ".join(_CONTROL_CODE.sub(" ", encodable(str(value))).split())


def _name_of(line: bytes) -> str:
    title = _TITLE.search(line)
    return (title[1] if title else line.strip()[:60]).decode(errors="replace")
