"""Turns the arguments of an infobox into fields with readable labels."""

import re
from fnmatch import translate
from functools import lru_cache
from typing import NamedTuple

from wikitrail.index.wikitext.calls import Call
from wikitrail.index.wikitext.labels import readable_label
from wikitrail.index.wikitext.language import Language
from wikitrail.index.wikitext.marks import BREAK, FIELD, LABEL_END

_NUMBERED = re.compile(r"(\D*+)(\d*+)(.*)", re.DOTALL)
_FILE_ENDINGS = (".jpg", ".jpeg", ".png", ".svg", ".gif", ".tif", ".webp", ".ogg", ".webm", ".mp3")
_STYLE = re.compile(r"\d{1,4}(?:x\d{1,4})? ?(?:px|em)|#[0-9a-fA-F]{6}|[a-z-]{4,20}: ?[^ ;]*+;.*")
_LAYOUT_VALUE = re.compile(r"\d{2,3}%?|#?[a-z0-9]*[a-z]\d*|[a-z-]++ ?:.*")
_LIST_MARKS = re.compile(r"\n[*#:; ]*+")
_TABLE_MARKUP = re.compile(r"\n(?:(?:\{\||\|[-}])[^\n]*+|[|!](?:[^\n|\[]*+\|)?)")
_LONGEST_LABEL = 200


class _Key(NamedTuple):
    label: str
    label_keys: tuple[str, ...]  # arguments that hold a better label, where they are given
    may_be_layout: bool  # as "size" is: its value tells


class Fields:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._unshown = re.compile("|".join(map(translate, language.words["unshown_fields"])))
        self._switches = language.words["switch_values"]
        self._key = lru_cache(maxsize=50_000)(self._read_key)

    def lines(self, call: Call) -> str:
        """A line for each field. An infobox inside a field brings its own lines."""
        lines = []
        for label, value in self.pairs(call):
            if FIELD not in value:
                lines.append(_line(label, value))
                continue
            own, *inner = value.split(FIELD)
            rest = [own, *(line.partition("\n")[2] for line in inner)]
            lines.append(_line(label, "\n".join(rest)))
            lines += (FIELD + line.partition("\n")[0] for line in inner)
        return "\n".join(["", *lines, ""]) if lines else ""

    def in_a_line(self, call: Call) -> str:
        """The fields as one phrase, such as an entry in a list of sights."""
        pairs = self.pairs(call)
        names = self._language.words["name_fields"]
        phrases = (value if label in names else f"{label}: {value}" for label, value in pairs)
        return BREAK.join(_one_line(phrase) for phrase in phrases if FIELD not in phrase)

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The label and value of each named argument that a reader would see as text."""
        named = call.named()
        used_as_labels = set()
        pairs = []
        for name, value in named.items():
            key = self._key(name)
            if key is None or not self._is_text(key, value):
                continue
            label = key.label
            for label_key in key.label_keys:
                if 0 < len(written := named.get(label_key, "")) <= _LONGEST_LABEL:
                    used_as_labels.add(label_key)
                    label = _one_line(written).replace(LABEL_END, ":").replace(FIELD, "")
            pairs.append((name, label, value))
        return [(label, value) for name, label, value in pairs if name not in used_as_labels]

    def _is_text(self, key: _Key, value: str) -> bool:
        ending = value[-6:].lower()
        if ending.endswith(_FILE_ENDINGS) or (len(value) <= 6 and ending in self._switches):
            return False
        return not (
            _STYLE.fullmatch(value) or (key.may_be_layout and _LAYOUT_VALUE.fullmatch(value[:99]))
        )

    def _read_key(self, name: str) -> _Key | None:
        """None for an argument that is never shown."""
        language = self._language
        label = readable_label(name, language.words["label_words"])
        lowered = label.lower()
        words = lowered.split()
        if not words or len(name) > _LONGEST_LABEL or FIELD in name:
            return None
        if lowered in language.labels:
            label = language.labels[lowered]
        elif self._unshown.match(lowered) or language.words["unshown_field_words"].intersection(
            words
        ):
            return None
        before, number, after = _NUMBERED.findall(name)[0]
        partners = language.label_fields.get(before + after, "").replace("#", number).split()
        may_be_layout = not language.words["layout_field_words"].isdisjoint(words[-1:])
        return _Key(label, (f"{name}_label", *partners), may_be_layout)


def _line(label: str, value: str) -> str:
    return f"{FIELD}{label}{LABEL_END}{_one_line(value)}"


def _one_line(value: str) -> str:
    if "\n" not in value and not value.startswith(("* ", "*[", "# ")):
        return value
    return _LIST_MARKS.sub(BREAK, _TABLE_MARKUP.sub("\n", "\n" + value)).replace("||", BREAK)
