"""What a template with no rule shows, judged by its arguments and by where it stands."""

import re
from typing import Literal

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.fields import Fields
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import FIELD

Place = Literal["line start", "alone", "after a sentence", "inline"]

_COUNTRY_CODE = re.compile(r"([A-Z]{3})(?:[0-9]{4})?")  # a year picks the flag of that time
_LANGUAGE_CODE = re.compile(r"[a-z]{2}(?:-[A-Za-z]{2,8})?")
_SETTING = re.compile(r"[\d.]{1,6}(?:px|em)|#\w{3,6}|left|right|center|https?://\S++|.*\.[a-z]{3}")
_FEWEST_FIELDS = 2
_SHORTEST_STEM = 4
_MANY_FIELDS = 4
_SHORTEST_PASSAGE = 200


def show_unknown(call: Call, place: Place, language: Language, fields: Fields) -> str:
    code = _COUNTRY_CODE.fullmatch(call.name)
    if country := language.countries.get(code[1] if code else call.name):
        return f"[[{country}]]"
    if not call.arguments:
        return code[1] if code and place != "alone" else ""
    keys = {key.lower() for key in call.named()}
    if _is_apparatus(keys, language) or place == "after a sentence":
        return ""
    pairs, words = fields.pairs(call), language.words
    if all(label in words["notice_keys"] or value in words["yes_or_no"] for label, value in pairs):
        pairs = []
    is_block = place in ("alone", "line start")
    if (is_block and len(pairs) >= _FEWEST_FIELDS) or (
        call.is_nested and len(pairs) >= _MANY_FIELDS
    ):
        return fields.lines(call)
    values = [value for value in call.unnamed() if not _SETTING.fullmatch(value)]
    if place == "alone":
        # Hatnotes and banners have short arguments; a wrapper holds a list or a passage.
        values += [value for _, value in pairs]
        return "".join(f"\n{value}\n" for value in values if _is_content(value))
    if len(values) > 1 and _LANGUAGE_CODE.fullmatch(values[0]):
        del values[0]
    if any(value[0] == "*" for value in values):
        return "".join(f"\n{value}\n" for value in values)
    if len(values) == 2 and _is_label_of(*values):
        del values[0]
    shown = " ".join(dict.fromkeys(values))
    return shown or (fields.in_a_line(call) if pairs else "")


def _is_apparatus(keys: set[str], language: Language) -> bool:
    """Citations and navigation boxes are told by the names of their arguments."""
    words = language.words
    if not keys.isdisjoint(words["apparatus_keys"]):
        return True
    return len(keys) >= 2 and keys <= words["citation_keys"]


def _is_label_of(target: str, label: str) -> bool:
    """Whether they are used as in a link: `ferry|ferries`, or `Mercury (planet)|Mercury`."""
    target, label = target.lower(), label.lower()
    stem = target[: max(len(target) - 1, _SHORTEST_STEM)]
    if len(stem) < _SHORTEST_STEM or not stem[0].isalpha():
        return False
    return label.startswith(stem) or target.startswith((f"{label} (", f"{label}, "))


def _is_content(value: str) -> bool:
    return value[0] in "*#" + FIELD or "\n" in value or len(value) >= _SHORTEST_PASSAGE
