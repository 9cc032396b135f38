"""Pages, drafts and questions are not trusted to drive a terminal or to reorder what is shown."""

import json
import re

# C0 and C1 less tab and line feed, the marks that set the direction of text, and non-characters.
_CONTROL = r"[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
_SEQUENCE = r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
_UNSEEN = re.compile(f"{_SEQUENCE}|{_CONTROL}")
_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def without_controls(text: str) -> str:
    """An escape sequence goes whole, and each kind of line break becomes a line feed."""
    return _UNSEEN.sub("", _BREAK.sub("\n", text))


def json_text(value: object, *, indent: int | None = None, is_ascii: bool = False) -> str:
    """Controls are escaped, not dropped, so that places in a text still hold."""
    text = json.dumps(value, ensure_ascii=is_ascii, indent=indent)
    return re.sub(_CONTROL, lambda match: f"\\u{ord(match[0]):04x}", text)
