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
_LAYOUT_VALUE = re.compile(r"\d{2,3}%?|\d%|#?[a-z0-9-]*[a-z]\d*|[a-z-]++ ?:.*")
_COLOUR_VALUE = re.compile(rf"#?(?:[0-9a-fA-F]{{3}}){{1,2}}|{_LAYOUT_VALUE.pattern}")
_POSITION_VALUE = re.compile(r"-?[0-9.]{1,7}%?")
_NUMBER = re.compile(r"[0-9]+")
_GAP = re.compile(r" ?[(（]\{\}[)）]")
_LIST_MARKS = re.compile(r"\n[*#:; ]*+")
_TABLE_MARKUP = re.compile(r"\n(?:(?:\{\||\|[-}])[^\n]*+|[|!](?:[^\n|\[]*+\|)?)")
_LONGEST_LABEL = 200


class _Key(NamedTuple):
    label: str
    label_keys: tuple[str, ...]  # arguments that hold a better label, where they are given
    layout: re.Pattern[str] | None  # the values with which it is layout, as "size" may be
    frame: str  # the label, with {} where such a better label goes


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

    def row(self, call: Call) -> str:
        """The fields as a table of one row, such as an episode in a list of them."""
        pairs = [(label, value) for label, value in self.pairs(call) if FIELD not in value]
        headers = "".join(f"\n! {label}" for label, _ in pairs)
        cells = "".join(f"\n| {_one_line(value)}" for _, value in pairs)
        return f"\n{{|{headers}\n|-{cells}\n|}}\n" if pairs else ""

    def pairs(self, call: Call) -> list[tuple[str, str]]:
        """The label and value of each named argument that a reader would see as text."""
        named = call.named()
        template = " ".join(call.name.replace("_", " ").lower().split())
        if template not in self._language.template_labels:
            template = ""
        used_as_labels = set()
        pairs = []
        for name, value in named.items():
            key = self._key(template, name)
            if key is None or not self._is_text(key, value):
                continue
            labelled = [(key.label, value)]
            for label_key in key.label_keys:
                if 0 < len(written := named.get(label_key, "")) <= _LONGEST_LABEL:
                    used_as_labels.add(label_key)
                    labelled, name = _under(key.frame, written, value), ""  # never dropped
            pairs += [(name, label, part) for label, part in labelled]
        return [(label, value) for name, label, value in pairs if name not in used_as_labels]

    def _is_text(self, key: _Key, value: str) -> bool:
        ending = value[-6:].lower()
        if ending.endswith(_FILE_ENDINGS) or (len(value) <= 6 and ending in self._switches):
            return False
        return not (_STYLE.fullmatch(value) or (key.layout and key.layout.fullmatch(value[:99])))

    def _read_key(self, template: str, name: str) -> _Key | None:
        """None for an argument that is never shown."""
        language = self._language
        label = readable_label(name, language.words["label_words"])
        lowered = label.lower()
        words = lowered.split()
        if not words or len(name) > _LONGEST_LABEL or FIELD in name:
            return None
        better = self._better_label(template, lowered)
        is_unshown = self._unshown.match(lowered) or language.words["unshown_field_words"] & {
            *words
        }
        if better == "" or (better is None and is_unshown):
            return None
        before, number, after = _NUMBERED.findall(name)[0]
        partners = language.label_fields.get(before + after, "").replace("#", number).split()
        if not name.isalpha():
            swaps = (swap.split("=") for swap in sorted(language.words["label_swaps"]))
            partners += [name.replace(old, new) for old, new in swaps if old in name]
        frame = better if better and "{}" in better else "{}"
        layout = None if better else self._layout_values(words)
        return _Key(_GAP.sub("", better or label), (f"{name}_label", *partners), layout, frame)

    def _better_label(self, template: str, label: str) -> str | None:
        """In a rule, # stands for the number that the argument carries."""
        number = _NUMBER.search(label)
        for labels in (self._language.template_labels.get(template, {}), self._language.labels):
            if label in labels:
                return labels[label]
            if number and (found := labels.get(label.replace(number[0], "#", 1))) is not None:
                return found.replace("#", number[0])
        return None

    def _layout_values(self, words: list[str]) -> re.Pattern[str] | None:
        last = (
            words[-2] if len(words) > 1 and words[-1].isdigit() else words[-1].rstrip("0123456789")
        )
        kinds = {
            "layout_field_words": _LAYOUT_VALUE,
            "colour_field_words": _COLOUR_VALUE,
            "position_field_words": _POSITION_VALUE,
        }
        return next((kinds[kind] for kind in kinds if last in self._language.words[kind]), None)


def _under(frame: str, label: str, value: str) -> list[tuple[str, str]]:
    """A label of several lines names the lines of its value one by one, if they are as many."""
    label = _one_line(label).replace(LABEL_END, ":").replace(FIELD, "")
    labels, values = label.split(BREAK), value.split(BREAK)
    if len(labels) != len(values) or FIELD in value or any(map(_is_cut, labels + values)):
        labels, values = [label], [value]
    return [(frame.replace("{}", one), part) for one, part in zip(labels, values, strict=True)]


def _is_cut(line: str) -> bool:
    """Whether it only goes on from the line before, or ends in the middle of a link."""
    text = line.strip(" '")
    return not text or text[0] in "(（" or text[0].islower() or line.count("[[") != line.count("]]")


def _line(label: str, value: str) -> str:
    return f"{FIELD}{label}{LABEL_END}{_one_line(value)}"


def _one_line(value: str) -> str:
    if "\n" not in value and not value.startswith(("* ", "*[", "# ")):
        return value
    return _LIST_MARKS.sub(BREAK, _TABLE_MARKUP.sub("\n", "\n" + value)).replace("||", BREAK)
