"""The small notation in which rule files say what a template shows.

`{text|1}` is the first of those arguments that is given, and `{last}` the last unnamed one.
`{1|=Yes}` falls back on the word Yes. `{pairs}` lists the unnamed arguments two by two,
or those that are named by a year.
A part in angle brackets, as in `{1}< ({2})>`, is left out unless all its arguments are given.
After a leading backslash, the rest is plain text even where it looks like markup.
"""

import re

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.marks import BREAK, protect

_OPTIONAL = re.compile(r"<([^<>]*)>")
_ARGUMENT = re.compile(r"\{([^{}]+)\}")


class Format:
    def __init__(self, notation: str) -> None:
        if notation.startswith("\\"):
            notation = protect(notation[1:])
        self._parts = [
            (index % 2 == 1, _ARGUMENT.split(part))
            for index, part in enumerate(_OPTIONAL.split(notation))
            if part
        ]

    def __call__(self, call: Call) -> str:
        shown: list[str] = []
        for is_optional, pieces in self._parts:
            values = [_argument(call, names) for names in pieces[1::2]]
            if all(values) or not is_optional:
                filled = pieces.copy()
                filled[1::2] = values
                shown += filled
        return "".join(shown)


def _argument(call: Call, names: str) -> str:
    for name in names.split("|"):
        if name.startswith("="):
            return name[1:]
        if name == "pairs":
            return _pairs(call)
        if value := "".join(call.unnamed()[-1:]) if name == "last" else call.arguments.get(name):
            return value
    return ""


def _pairs(call: Call) -> str:
    by_year = [
        (key, v) for key, v in call.arguments.items() if v and len(key) == 4 and key.isdigit()
    ]
    values = call.unnamed()
    pairs = by_year or zip(values[::2], values[1::2], strict=False)
    return "".join(f"{BREAK}{name}: {value}" for name, value in pairs) + BREAK
