"""Templates that show names, lists and conditions, and need more than a format to do it."""

import re

from wikitrail.index.text.analysis import base_language
from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK
from wikitrail.index.wikitext.tags import superscript

_COLUMN_SETTING = re.compile(r"[0-9.]{1,4}(?:em|px|%)?")
_COLUMN_COUNT = re.compile(r"[1-9][0-9]?")
_ACCIDENTALS = {"flat": "♭", "b": "♭", "sharp": "♯", "#": "♯", "natural": "♮", "n": "♮"}
_LONGEST_TITLE = 255
_SUBSCRIPT = re.compile(r"_\{([^{}]*+)\}")


def listed(call: Call, _: Language) -> str:
    """Items given one to an argument, or as a wikitext list inside one."""
    items = call.unnamed()
    if any(item[0] == "*" or "\n" in item for item in items):
        return "".join(f"\n{item}\n" for item in items if not _COLUMN_SETTING.fullmatch(item))
    return BREAK + BREAK.join(items) + BREAK


def grid(call: Call, _: Language) -> str:
    """A table whose cells are given one after another, `cols` to a row."""
    cells = [value for key, value in call.arguments.items() if key.isdigit()]
    written = call.arguments.get("cols", "")
    width = int(written) if _COLUMN_COUNT.fullmatch(written) else 2
    lines = ["", "{|"]
    for at, cell in enumerate(cells):
        is_header = call.arguments.get(f"row{at // width + 1}header")
        lines += ["|-"] * (at % width == 0) + [f"{'!' if is_header else '|'} {cell}"]
    return "\n".join([*lines, "|}", ""])


def music(call: Call, _: Language) -> str:
    name, *numbers = call.unnamed() or [""]
    return "/".join(numbers) if name == "time" else _ACCIDENTALS.get(name, name)


def in_language(call: Call, language: Language) -> str:
    """`{{lang-de|Wort}}` and `{{langx|de|Wort}}` name their language, and may add a reading."""
    words = call.unnamed() or [call.arguments.get("text", "")]
    code = call.name.split("-")[1] if "-" in call.name else words.pop(0)
    text = language.comma.join(words[:2]) or call.arguments.get("text", "")
    name = language.language_names.get(base_language(code))
    return f"{name}: {text}" if name and text and call.arguments.get("label") != "none" else text


def formula(call: Call, _: Language) -> str:
    return _SUBSCRIPT.sub(lambda found: found[1], "".join(call.unnamed()))


def joined(call: Call, _: Language) -> str:
    return "".join(call.unnamed())


def spaced(call: Call, _: Language) -> str:
    return " ".join(call.unnamed())


def exponent(call: Call, _: Language) -> str:
    return superscript(call.arguments.get("1", ""))


def glossed(call: Call, language: Language) -> str:
    """A name, then its other forms in brackets."""
    name, *others = call.unnamed() or [""]
    return name + language.brackets.format(language.comma.join(others)) if others else name


def foreign_link(call: Call, language: Language) -> str:
    """A link to a page that may so far exist only in another language."""
    target = call.arguments.get("1", "")
    if target in language.words["wiki_languages"]:  # the older order of arguments
        target = call.arguments.get("2", "")
    label = call.arguments.get("lt") or call.arguments.get("label")
    return _link(target, label or "")


def person_link(call: Call, _: Language) -> str:
    name = f"{call.arguments.get('1', '')} {call.arguments.get('2', '')}".strip()
    if call.arguments.get("nolink"):
        return name
    if detail := call.arguments.get("dab"):
        return _link(f"{name} ({detail})", name)
    return _link(call.arguments.get("3") or name, name)


def country(call: Call, language: Language) -> str:
    name = call.arguments.get("1", "")
    return _link(language.countries.get(name, name), call.arguments.get("name", ""))


def if_given(call: Call, _: Language) -> str:
    return call.arguments.get("2" if call.arguments.get("1") else "3", "")


def if_equal(call: Call, _: Language) -> str:
    arguments = call.arguments
    return arguments.get("3" if arguments.get("1") == arguments.get("2") else "4", "")


def _link(target: str, label: str) -> str:
    if "[" in target + label or not 0 < len(target) <= _LONGEST_TITLE:
        return label or target
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"
