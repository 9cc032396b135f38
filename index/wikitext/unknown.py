"""What a template with no rule shows, judged by its arguments and by where it stands."""

import re
from typing import Literal

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.fields import Fields
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import FIELD

Place = Literal["line start", "alone", "after a sentence", "inline"]

_COUNTRY_CODE = re.compile(r"[A-Z]{3}")
_LANGUAGE_CODE = re.compile(r"[a-z]{2}(?:-[A-Za-z]{2,8})?")
_SETTING = re.compile(r"[\d.]{1,6}(?:px|em)|#\w{3,6}|left|right|center|https?://\S++|.*\.[a-z]{3}")
_FEWEST_FIELDS = 2
_SHORTEST_PASSAGE = 200


def show_unknown(call: Call, place: Place, language: Language, fields: Fields) -> str:
    if not call.arguments or call.name in language.countries:
        if country := language.countries.get(call.name):
            return f"[[{country}]]"
        return call.name if place != "alone" and _COUNTRY_CODE.fullmatch(call.name) else ""
    keys = {key.lower() for key in call.named()}
    if _is_apparatus(keys, language) or place == "after a sentence":
        return ""
    pairs = fields.pairs(call)
    pairs = [
        pair for pair in pairs if len(pairs) > 3 or pair[0] not in language.words["notice_keys"]
    ]
    is_block = place in ("alone", "line start")
    if len(pairs) >= (_FEWEST_FIELDS if is_block else 2 * _FEWEST_FIELDS):
        return fields.lines(call)
    values = [value for value in call.unnamed() if not _SETTING.fullmatch(value)]
    if place == "alone":
        # Hatnotes and banners have short arguments; a wrapper holds a list or a passage.
        values += [value for _, value in pairs]
        return "".join(f"\n{value}\n" for value in values if _is_content(value))
    if len(values) > 1 and _LANGUAGE_CODE.fullmatch(values[0]):
        del values[0]
    return " ".join(dict.fromkeys(values)) or language.comma.join(value for _, value in pairs)


def _is_apparatus(keys: set[str], language: Language) -> bool:
    """Citations and navigation boxes are told by the names of their arguments."""
    words = language.words
    if not keys.isdisjoint(words["apparatus_keys"]):
        return True
    return len(keys) >= 2 and keys <= words["citation_keys"]


def _is_content(value: str) -> bool:
    return value[0] in "*#" + FIELD or "\n" in value or len(value) >= _SHORTEST_PASSAGE
