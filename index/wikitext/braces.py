"""Finds the outermost templates of a page, in linear time."""

import re
from collections.abc import Callable

_BRACES = re.compile(r"\{\{(?:[^{}]*+\}\})?|\}\}")
_PARAMETER = re.compile(r"\{\{\{[^{}|]*+\|?([^{}]*+)\}\}\}")


def replace_templates(text: str, replacement: Callable[[str, int, int], str]) -> str:
    """Put `replacement(text, start, end)` for each template; unpaired braces are removed."""
    text = _PARAMETER.sub(lambda found: found[1], text)
    pieces: list[str] = []
    position = 0
    for start, end, is_template in _spans(text):
        pieces += (text[position:start], replacement(text, start, end) if is_template else "")
        position = end
    pieces.append(text[position:])
    return "".join(pieces)


def _spans(text: str) -> list[tuple[int, int, bool]]:
    spans: list[tuple[int, int, bool]] = []
    unclosed: list[int] = []  # indexes into spans
    for found in _BRACES.finditer(text):
        start, end = found.span()
        if end - start > 2:
            spans.append((start, end, True))
        elif text[start] == "{":
            unclosed.append(len(spans))
            spans.append((start, end, False))
        elif unclosed:
            index = unclosed.pop()
            spans[index:] = [(spans[index][0], end, True)]
        else:
            spans.append((start, end, False))
    return spans
