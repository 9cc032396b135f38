"""Tells a damaged stretch of a file, which may hide any number of pages, from one bad page."""

import re

# Stands where bytes were lost, and reads as damage in any encoding.
SCAR = bytes(16)
# Someone's slip in a short record harms only it. What a program wrote has no slips.
LONGEST_SLIP_BYTES = 1000

_NO_TEXT = "[\0-\x08\x0b\x0c\x0e-\x1f\udc80-\udcff]"
_NOISE = re.compile(f"{_NO_TEXT}(?:.{{0,4}}?{_NO_TEXT}){{3}}", re.DOTALL)


def is_garbled(data: bytes | bytearray) -> bool:
    """Whether it has a run of zeros, or several bytes close together that are not text."""
    return b"\0\0" in data or bool(_NOISE.search(data.decode(errors="surrogateescape")))
