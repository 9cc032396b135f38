"""The encoding of bytes that do not name one."""

import re
from collections.abc import Sequence

UNICODE = (
    *("ascii", "utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
CODE_PAGES = ("cp932", "euc-jp", "mac-roman", "cp874", *(f"cp{page}" for page in range(1250, 1258)))

# chardet weighs only the first 16 kB, and ASCII lines are the same in every code page.
_ASCII_OPENING = re.compile(rb"\A[\t-\r -~]{1000,}\n")


def encoding_of(data: bytes, among: Sequence[str]) -> str:
    import chardet  # Slow to import.

    found = chardet.detect(
        _ASCII_OPENING.sub(b"", data),
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding=None,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"
