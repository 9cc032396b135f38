"""Characters that carry structure from one pass over a page to the next.

Each pass rewrites the page as one string, which keeps most of the work inside C. What a pass
learns, it leaves behind as a character that no page may contain.
"""

import re
import string

LINK_START, LINK_LABEL, LINK_END = "\x01", "\x02", "\x03"  # start, target, label mark, label, end
BREAK = "\x04"  # between two values on one line: <br>, or the items of a list in a field
HOLE = "\x05"  # a value that the wiki computes or reads from another page
FIELD = "\x06"  # starts the line of an infobox field
CAPTION = "\x07"  # starts the line of a caption
LABEL_END = "\x0e"  # becomes the colon after a label
CELL_END = "\x0f"  # becomes the bar between two cells

# Unicode has 32 noncharacters in a row, and ASCII has 32 punctuation characters.
_STAND_INS = "".join(map(chr, range(0xFDD0, 0xFDF0)))
_PROTECT = str.maketrans(string.punctuation, _STAND_INS)
_RESTORE = dict(zip(_STAND_INS, string.punctuation, strict=True))
_STAND_IN = re.compile("[\ufdd0-\ufdef]")
_RESERVED = re.compile("[\x00-\x08\x0b-\x1f\x85\u2028\u2029\xad\u200b\u200e\u200f\ufeff]")
_LINK_MARKS = re.compile("\x01[^\x01-\x03]*+\x02|[\x01-\x03]")


def without_reserved(text: str) -> str:
    """Remove these marks, invisible characters, and every line break but the plain one."""
    return _RESERVED.sub("", text)


def protect(text: str) -> str:
    """Hide punctuation from the later passes. The length stays the same."""
    return text.translate(_PROTECT)


def restore(text: str) -> str:
    return text if text.isascii() else _STAND_IN.sub(lambda found: _RESTORE[found[0]], text)


def without_links(text: str) -> str:
    """Keep only the labels of marked links."""
    return _LINK_MARKS.sub("", text)
