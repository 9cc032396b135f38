"""Turns the arguments of an infobox into fields with readable labels."""

import re
from fnmatch import translate
from functools import lru_cache

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, FIELD, LABEL_END

_WORD_BOUNDARY = re.compile(r"(?<=[a-zà-ÿа-я])(?=[A-ZА-Я][a-zа-я])|(?<=[^\W\d]{2})(?<!km)(?=\d+$)")
_NUMBERED = re.compile(r"(\D*+)(\d*+)(.*)", re.DOTALL)
_FILE_NAME = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|mid|mp3|wav)$", re.I)
_STYLE = re.compile(r"\d{1,4}(?:x\d{1,4})? ?(?:px|em)|#[0-9a-fA-F]{3,8}|[a-z-]{4,20}: ?[^ ]*;.*")
_LIST_MARKS = re.compile(r"\n[*#:; ]*+")
_TABLE_MARKUP = re.compile(r"\n *+(?:\{\||\|[-}])[^\n]*+")


class Fields:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._unshown = re.compile("|".join(map(translate, language.words["unshown_fields"])))
        self._unshown_words = language.words["unshown_field_words"]
        self._switches = language.words["switch_values"]
        self._label = lru_cache(maxsize=50_000)(self._read_label)

    def lines(self, call: Call) -> str:
        """A line for each field. An infobox inside a field brings its own lines."""
        lines = []
        for label, value in self.pairs(call):
            own, mark, inner = value.partition("\n" + FIELD)
            if "\n" in own or own.startswith(("*", "#")):
                own = _LIST_MARKS.sub(BREAK, _TABLE_MARKUP.sub("", "\n" + own).replace("\n|", "\n"))
            lines.append(f"\n{FIELD}{label}{LABEL_END}{own}{mark}{inner}")
        return "".join(lines) + "\n" if lines else ""

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The label and value of each named argument that a reader would see as text."""
        named = call.named()
        used_as_labels = set()
        pairs = []
        for key, value in named.items():
            label, label_key = self._label(key)
            if label is None or not self._is_text(value):
                continue
            if label_key in named and "\n" not in named[label_key]:
                used_as_labels.add(label_key)
                label = named[label_key]
            if value[0] == FIELD:
                value = "\n" + value
            pairs.append((key, label, value))
        return [(label, value) for key, label, value in pairs if key not in used_as_labels]

    def _is_text(self, value: str) -> bool:
        if len(value) <= 6 and value.lower() in self._switches:
            return False
        return not (_FILE_NAME.search(value[-6:]) or _STYLE.fullmatch(value))

    def _read_label(self, key: str) -> tuple[str | None, str | None]:
        """The label (None to drop the field), and the key of an argument that may replace it."""
        words = _WORD_BOUNDARY.sub(" ", key).replace("_", " ").replace("-", " ").split()
        label = " ".join(word if word.isupper() else word.lower() for word in words)
        before, number, after = _NUMBERED.findall(key)[0]
        label_key = self._language.label_fields.get(before + after)
        if label_key is not None:
            label_key = label_key.replace("#", number)
        lowered = label.lower()
        if lowered in self._language.labels:
            return self._language.labels[lowered], label_key
        if self._unshown.match(lowered) or not self._unshown_words.isdisjoint(lowered.split()):
            return None, None
        return label, label_key
