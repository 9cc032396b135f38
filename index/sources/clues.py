"""What a file's name, address and text tell about it when it does not say so itself."""

import re
from datetime import date
from pathlib import Path
from urllib.parse import urlsplit

_SCRIPTS = {
    "en": "A-Za-z",
    "zh": "\u4e00-\u9fff",
    "ko": "\uac00-\ud7a3",
    "ru": "\u0400-\u04ff",
    "el": "\u0370-\u03ff",
    "ar": "\u0600-\u06ff",
    "he": "\u05d0-\u05ea",
    "hi": "\u0900-\u097f",
    "ta": "\u0b80-\u0bff",
    "th": "\u0e01-\u0e5b",
}
_KANA = re.compile("[\u3041-\u30fa]")
_SAMPLE_CHARACTERS = 100_000
_DATE = re.compile(r"(?<![\dp])(20\d\d)-?(\d\d)-?(\d\d)(?!\d)")
_NUMBER = re.compile(r"((?<![a-z])v\d+|(?<!p)(?:19|20)\d\d(?:-?\d\d){0,2}(?!\d))|\d+")
_SHARE_ALIKE_HOST = re.compile(
    r"(^|\.)(wik(ipedia|tionary)|wiki(books|quote|source|versity|voyage))\.org$"
)


def guess_language(text: str) -> str:
    """The most written language of the text's main script."""
    text = text[:_SAMPLE_CHARACTERS]
    counts = {code: len(re.findall(f"[{letters}]", text)) for code, letters in _SCRIPTS.items()}
    kana = len(_KANA.findall(text))
    if kana * 5 > counts["zh"]:
        counts["ja"] = kana + counts.pop("zh")
    # Text in every script quotes Latin names, and they take more letters.
    counts["en"] //= 3
    return max(counts, key=counts.__getitem__)


def date_in_name(path: Path) -> str | None:
    found = _DATE.search(path.name)
    try:
        return date(*map(int, found.groups())).isoformat() if found else None
    except ValueError:
        return None


def series_of(path: Path) -> Path:
    """The same for files that differ only in their part numbers, and not in a date or version."""
    return path.with_name(_NUMBER.sub(lambda number: number[1] or "#", path.name))


def is_web_address(url: str) -> bool:
    return re.match(r"https?://[^\s\[\]]+\Z", url) is not None


def licence_of(url: str | None) -> str | None:
    """Known only for Wikimedia's own sites. The version depends on the page's age."""
    host = urlsplit(url).hostname if url else None
    return "CC BY-SA" if host and _SHARE_ALIKE_HOST.search(host) else None
