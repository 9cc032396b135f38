"""Templates that show names, lists and conditions, and need more than a format to do it."""

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK
from wikitrail.index.wikitext.tags import superscript


def listed(call: Call, language: Language) -> str:
    """Items given one to an argument, or as a wikitext list inside one."""
    items = [item for item in call.unnamed() if item.strip("0123456789.em%px") or len(item) > 4]
    items = [item for item in items if not item.endswith(("em", "px")) or not item[0].isdigit()]
    if any(item[0] in "*#;" or "\n" in item for item in items):
        return "".join(f"\n{item}\n" for item in items)
    return BREAK.join(call.unnamed())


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


def foreign_link(call: Call, _: Language) -> str:
    """A link to a page that may so far exist only in another language."""
    target = call.arguments.get("1", "")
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
    if "[" in target + label or not target:
        return label or target
    return f"[[{target}|{label}]]" if label else f"[[{target}]]"
