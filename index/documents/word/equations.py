"""A Word equation on one line, as it would be typed."""

import re
from collections import defaultdict
from collections.abc import Callable

from wikitrail.index.documents.lines import raised
from wikitrail.index.documents.word.xml import Node, Properties, value

_ROOTS = {"": "√", "2": "√", "3": "∛", "4": "∜"}
_SEPARATORS = {"m:m": "; ", "m:mr": ", ", "m:eqArr": "; ", "m:oMathPara": "; "}


def equation_text(node: Node, run_text: Callable[[Node], str]) -> str:
    if node.tag in ("m:r", "r"):
        return run_text(node)
    texts: list[str] = []
    parts: defaultdict[str, str] = defaultdict(str)
    settings: Properties = {}
    for child in node:
        if child.tag.endswith("Pr"):
            settings = child.properties()
        elif child.tag not in ("", "del", "moveFrom") and (text := equation_text(child, run_text)):
            # One and a half is not eleven halves.
            is_mixed = child.tag == "m:f" and texts and texts[-1][-1].isdigit()
            texts.append(f" {text}" if is_mixed else text)
            parts[child.tag.removeprefix("m:")] = text
    return _written(node.tag, texts, parts, settings) if texts else ""


def _written(tag: str, texts: list[str], parts: defaultdict[str, str], settings: Properties) -> str:
    def sign(name: str, usual: str) -> str:
        return value(settings, name) if name in settings else usual

    scripts = _lowered(parts["sub"]) + _power(parts["sup"])
    match tag:
        case "m:f":
            return f"{_grouped(parts['num'])}/{_grouped(parts['den'])}"
        case "m:sSup" | "m:sSub" | "m:sSubSup":
            return parts["e"] + scripts
        case "m:sPre":
            return scripts + parts["e"]
        case "m:rad":
            return _ROOTS.get(parts["deg"], f"{_power(parts['deg'])}√") + _grouped(parts["e"])
        case "m:d":
            return sign("m:begChr", "(") + sign("m:sepChr", "|").join(texts) + sign("m:endChr", ")")
        case "m:nary":
            return f"{sign('m:chr', '∫')}{scripts} {parts['e']}"
        case "m:func" | "m:limLow" | "m:limUpp":
            return " ".join(texts)
    return _SEPARATORS.get(tag, "").join(texts)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.,]+|\w|\([^()]*\)", text) else f"({text})"


def _power(text: str) -> str:
    return raised(text) if re.fullmatch(r"[−+-]?\d*|n", text) else f"^{_grouped(text)}"


def _lowered(text: str) -> str:
    return text if not text or text.isdigit() else f"_{_grouped(text)}"
