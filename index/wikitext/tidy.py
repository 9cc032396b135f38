"""Clears the punctuation left behind where something was dropped.

Each pattern starts with one fixed character and then looks behind, which is far quicker to
search for than a pattern that starts with a space or a set of characters.
"""

import re

from wikitrail.index.wikitext.marks import BREAK, HOLE, protect

_QUOTES = re.compile("''+")
_SWITCH = re.compile(r"__[A-ZА-Я぀-ヿ一-鿿]{2,30}(?:_[A-Z]{2,30}){0,3}__")
_SPACES = re.compile("  +")
_SEPARATORS = " ,;、，；" + BREAK
_ASIDE_WITH_HOLE = re.compile(r"[(（](?=[^()（）\n\x05]*+\x05)[^()（）\n]*+[)）]")
_NOTHING_AFTER_LABEL = re.compile(r":(?= [,;)]|[)）])")
_LABEL_IN_BRACKETS = re.compile(r"[(（](?:[^()（）\n]*[;,])?([^()（）\n;,:]*)\Z")
_WHOLE_LINKS = re.compile(r"(?>(?:[^\x01-\x03]++|\x01[^\x01-\x03]*+\x02[^\x01-\x03]*+\x03)*)")
_LONGEST_LABEL = 120
_BRACKETS = [
    (
        opening,
        closing,
        re.compile(rf"[{opening}][{_SEPARATORS}]++"),
        re.compile(rf"[{closing}](?<=[{_SEPARATORS}].)"),
    )
    for opening, closing in ("()", "（）")
]
_EMPTY_BRACKETS = re.compile(r"\(\)(?<![a-zA-Z0-9_]..)")  # but f() is meant
_LOOSE_COMMA = re.compile(r",(?<=[ ,],)")
_LOOSE_WIDE_COMMA = re.compile(r"、(?<=[ ,、]、)")
_LOOSE_SEMICOLON = re.compile(r";(?<= ;)")
_LOOSE_STOP = re.compile(r"\.(?<=[ ,]\.)(?=[ \n])(?<!\. \.)(?! \.)")
_ENDS_A_VALUE = frozenset(",;:!?、，；：。！？/&–—-(（・" + protect("&"))
_SENTENCE_END = re.compile(r"[a-zа-яα-ω]{4}\x03?\.\Z")


def remove_styles(text: str) -> str:
    """Bold, italics, and switches such as __NOTOC__."""
    text = _QUOTES.sub(_apostrophe, text) if "''''" in text else _QUOTES.sub("", text)
    return _SWITCH.sub("", text)


def without_dangling(text: str, words: frozenset[str]) -> str:
    """As in "(pronounced )", once the pronunciation has gone."""
    *pieces, last = text.split(" )")
    for index, piece in enumerate(pieces):
        end = piece[-40:].rstrip(" ")
        for _ in range(2):  # "pronounced or"
            if (word := end.replace("(", " ").rpartition(" ")[2]) in words:
                end = end.removesuffix(word).rstrip(" ")
        pieces[index] = piece[:-40] + end
    return " )".join([*pieces, last])


def tidy(text: str) -> str:
    if HOLE in text:
        text = _ASIDE_WITH_HOLE.sub(_unless_it_cuts_a_link, text).replace("." + HOLE, ".")
    text = _without_bare_labels(_SPACES.sub(" ", text))
    for opening, closing, after_opening, before_closing in _BRACKETS:
        text = _close_up(before_closing, closing, after_opening.sub(opening, text), _SEPARATORS)
    *pieces, last = _EMPTY_BRACKETS.split(text.replace("（）", ""))
    text = "".join([piece.rstrip(" ") for piece in pieces]) + last
    text = _close_up(_LOOSE_COMMA, ",", text, " ,")
    text = _close_up(_LOOSE_WIDE_COMMA, "、", text, " ,、")
    text = _close_up(_LOOSE_SEMICOLON, ";", text, " ,;")
    return _close_up(_LOOSE_STOP, ".", text, " ,")


def join_values(text: str, comma: str, joining_words: frozenset[str] = frozenset()) -> str:
    """Put a comma at each break, unless punctuation or a word such as "of" does its work."""
    joined: list[str] = []
    for piece in text.split(BREAK):
        if not (piece := piece.strip()) or piece in _ENDS_A_VALUE:
            continue
        if joined:
            joined.append(_joint(joined[-1], piece, comma, joining_words))
        joined.append(piece)
    return "".join(joined)


def _joint(before: str, after: str, comma: str, joining_words: frozenset[str]) -> str:
    if after[0] in ",;.、。（" or before[-1] in "、。(（":
        return ""
    if (
        before[-1] in _ENDS_A_VALUE
        or after.startswith(("(", "–", "—", "&", "- "))
        or (before[-1] == "." and _SENTENCE_END.search(before[-6:]))
        or before[-9:].rpartition(" ")[2] in joining_words
        or after[:9].partition(" ")[0] in joining_words
    ):
        return " "
    return comma


def _apostrophe(quotes: re.Match[str]) -> str:
    return "'" if len(quotes[0]) == 4 else ""


def _unless_it_cuts_a_link(aside: re.Match[str]) -> str:
    return "()" if _WHOLE_LINKS.fullmatch(aside[0]) else aside[0]


def _close_up(pattern: re.Pattern[str], mark: str, text: str, debris: str) -> str:
    """Remove the debris before each `mark` that the pattern finds."""
    *pieces, last = pattern.split(text)
    kept = [piece.rstrip(debris) for piece in pieces]
    if mark in debris:  # a run of marks becomes one
        kept = [piece for piece in kept if piece]
    return mark.join([*kept, last])


def _without_bare_labels(text: str) -> str:
    """As in "(French: ; born 1931)", once the pronunciation has gone."""
    *pieces, last = _NOTHING_AFTER_LABEL.split(text)
    for index, piece in enumerate(pieces):
        found = _LABEL_IN_BRACKETS.search(piece, max(len(piece) - _LONGEST_LABEL, 0))
        is_bare = found and _WHOLE_LINKS.fullmatch(found[1])
        pieces[index] = piece[: found.start(1)] if found and is_bare else piece + ":"
    return "".join(pieces) + last
