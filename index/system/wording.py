"""Sizes and counts as messages give them."""


def size_text(size: int) -> str:
    for unit, scale in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if size >= scale:
            return f"{size / scale:,.1f} {unit}"
    return counted(size, "byte")


def counted(count: int, noun: str) -> str:
    """For a noun whose plural ends in s."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
