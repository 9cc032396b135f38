"""Whether a line goes on with the one before, as in wrapped prose, or is a claim of its own."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from wikitrail.index.text.analysis import is_unspaced

# Letters differ in width, so a full line may have this much fewer of them than another.
_FULL_LINE = 0.85
_NARROWEST, _WIDEST = 30, 135
_CONTEXT = 200

_ENDED = re.compile(r"""[.!?。！？．｡]["'”’)）」』]*(?:\[\d+\]|[⁰¹²³⁴-⁹])*$""")
_STOP_WITHIN = re.compile(r"[a-z\d)]{2}[.!?] +(?=[A-Z])|[。．](?=.)")
_BREAKS_OFF = re.compile(
    r"(?:[,、，(（「『・–\xad-]|(?<![ぁ-ん])(?:[はがをにのでとへ]|[にでと]は|から)"
    r"|(?<!\S)(?:the|an?|and|or|but|that|which|whose|its|their|his|than|The|In|Mrs?\.|Dr\.))$"
)
_PREPOSITION = re.compile(r"(?<!\S)(?:of|in|on|by|to|at|as|for|from|with|is|was|are|were)$")
_CARRIES_ON = re.compile(r"[a-z]+\b|[、。）」』をんっゃゅょーッャュョン]|[はがにのでと][^ぁ-ん]")
_VERB = (
    r"(?:is|are|was|were|has|have|had|can|did|does|will|won|wrote|became|began|built|made|took|led"
    r"|ran|sang|fell|flew|sank|lost|gave|grew|met|left|[a-z]{2,}ed(?!\sby\b)|[a-z]{2,}[^\Wsui']s(?!\sof\b))"
)
_HAS_PREDICATE = re.compile(rf"\s{_VERB}\s|[^ぁ-ん][はが].|(?:[ただる]|[でま]す|ない)$")
_OPENS_CLAUSE = re.compile(
    rf"(?:(?!(?:and|or|who|which|that|when|to)\s)[^\s,;]*[^\s,;.]\s|[A-Z][a-z]?\.\s|U\.S\.\s){{1,7}}?"
    rf"{_VERB}\s"
    r"|[^、。]{1,25}?(?<![でにと])は[^。]{3}"
)
_JAPANESE_ENDING = re.compile(r"(?:[ぁ-ん][ただる]|[でま]す|ない|しい|いう)$")


class Wrapping:
    """Of lines that stand together. `width` is that of the document's full lines."""

    def __init__(self, texts: Sequence[str], width: int) -> None:
        self._texts = texts
        self._width = width
        self._last_stop = max((i for i, text in enumerate(texts) if _has_stop(text)), default=-1)
        self._widest = max(map(width_of, texts), default=0)
        # Prose shows itself where its lines break in the middle of a phrase, as most of them do.
        unended = [
            (last, following)
            for last, following in pairwise(texts)
            if following and width_of(last) >= self._widest_usual() / 2 and not is_ended(last)
        ]
        wrapped = [width_of(last) for last, following in unended if _shows_wrap(last, following)]
        is_set = len(texts) > 2 and is_ended(texts[-1]) and _has_margin(texts)
        self._is_prose = self._last_stop >= 0 and (4 if is_set else 2) * len(wrapped) > len(unended)
        self._is_list = not wrapped and not is_set and len(texts) > 2
        if self._is_prose:
            self._width = median_high(wrapped)

    def continues(self, index: int) -> bool:
        last, following = self._texts[index - 1 : index + 1]
        if not following:
            return False
        if _BREAKS_OFF.search(last[-10:]):
            return True
        is_joined = bool(_CARRIES_ON.match(following) or _PREPOSITION.search(last[-10:]))
        if self._is_prose:
            return is_joined or _is_full(last, following, self._width)
        width = max(self._widest_usual(), _NARROWEST)
        opens_clause = _OPENS_CLAUSE.match(following[:_CONTEXT])
        if opens_clause and (is_ended(last) or _HAS_PREDICATE.search(_last_sentence(last))):
            is_open = is_joined and self._last_stop >= index
            return is_open and self._is_filled(index, width)
        if is_joined:
            return True
        if self._is_list or index > self._last_stop or _JAPANESE_ENDING.search(last[-3:]):
            return False
        return self._is_filled(index, self._width if opens_clause else width)

    def breaks_off(self, index: int) -> bool:
        """Whether the line before this one ends on a word that no sentence would."""
        end = self._texts[index - 1][-10:]
        return bool(_BREAKS_OFF.search(end) or _PREPOSITION.search(end))

    def _widest_usual(self) -> int:
        return min(self._width, self._widest)

    def _is_filled(self, index: int, width: int) -> bool:
        last, following = self._texts[index - 1 : index + 1]
        return width_of(last) <= _WIDEST and _is_full(last, following, min(width, _WIDEST))


def is_ended(text: str) -> bool:
    return bool(_ENDED.search(text[-20:]))


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def width_of(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(map(is_wide, text)))


def _has_stop(text: str) -> bool:
    return is_ended(text) or bool(_STOP_WITHIN.search(text))


def _last_sentence(text: str) -> str:
    return _STOP_WITHIN.split(text[-_CONTEXT:])[-1]


def _shows_wrap(last: str, following: str) -> bool:
    if _BREAKS_OFF.search(last[-10:]) or last.rfind("(") > last.rfind(")"):
        return True
    if _PREPOSITION.search(last[-10:]) and _has_stop(following):
        return True
    if "。" in last and not _JAPANESE_ENDING.search(last[-3:]):
        return True
    is_begun = _STOP_WITHIN.search(last) and not _HAS_PREDICATE.search(_last_sentence(last))
    is_within = _STOP_WITHIN.search(last + following[:_NARROWEST]) or _CARRIES_ON.match(following)
    return bool(is_begun or (is_within and not _OPENS_CLAUSE.match(following[:_CONTEXT])))


def _has_margin(texts: Sequence[str]) -> bool:
    """Whether every line ends just where one margin would end it, in letters or in columns."""
    return any(
        all(
            measure(f"{last} {_first_word(following)}") >= margin
            for last, following in pairwise(texts)
        )
        for measure in (len, width_of)
        if (margin := max(map(measure, texts)))
    )


def _first_word(text: str) -> str:
    return text[:2] if is_unspaced(text[:2]) else text[:_CONTEXT].partition(" ")[0]


def _is_full(last: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted."""
    return _FULL_LINE * width < width_of(f"{last} {_first_word(following)}")
