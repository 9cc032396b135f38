"""Clears the punctuation left behind where something was dropped."""

import re

from wikitrail.index.wikitext.marks import BREAK, HOLE, protect

_QUOTES = re.compile("''+")
_SWITCH = re.compile(r"__[A-ZА-Я぀-ヿ一-鿿]{2,30}(?:_[A-Z]{2,30}){0,3}__")
_SPACES = re.compile("  +")
_BRACKETS = re.compile(r"[(（][^()（）\n]*+[)）]")
_SUSPECT = re.compile(r"[ ,;:、，；：\x04\x05](?:[,;、，；)）]|(?<=[(（].)|(?<=\x05))")
_CLAUSE = re.compile(r"([;,、，；] ?)(?![^\x01\x03]{0,255}+\x03)")
_EDGES = " ,;、，；" + BREAK
_PUNCTUATION = frozenset(",;:.!?、，；：。！？/&–—-(（・" + protect("&"))
_LEFT_BEHIND = ((" ,", ","), (",,", ","), (", ;", ";"), (" . ", ". "), (" .\n", ".\n"), (",.", "."))


def remove_styles(text: str) -> str:
    """Bold, italics, and switches such as __NOTOC__."""
    return _SWITCH.sub("", _QUOTES.sub(_apostrophe, text))


def tidy(text: str) -> str:
    text = _SPACES.sub(" ", text)
    text = _BRACKETS.sub(_tidy_brackets, text)
    for debris, clean in _LEFT_BEHIND:
        text = text.replace(debris, clean)
    return text.replace("  ", " ")


def join_values(text: str, comma: str) -> str:
    """Put a comma at each break, unless punctuation already keeps the two sides apart."""
    if BREAK not in text:
        return text
    joined: list[str] = []
    for piece in text.split(BREAK):
        if not (piece := piece.strip()) or piece in _PUNCTUATION:
            continue
        if joined:
            last = joined[-1][-1]
            apart = last in _PUNCTUATION or piece[0] in "(（–—&"
            joined.append("" if piece[0] in ",;、。" or last in "、。" else " " if apart else comma)
        joined.append(piece)
    return "".join(joined)


def _apostrophe(quotes: re.Match[str]) -> str:
    return "'" if len(quotes[0]) == 4 else ""


def _tidy_brackets(found: re.Match[str]) -> str:
    whole = found[0]
    if len(whole) == 2:
        is_call = whole == "()" and found.string[found.start() - 1].isalnum()
        return whole if is_call else ""
    if not _SUSPECT.search(whole):
        return whole
    pieces = [*_CLAUSE.split(whole[1:-1]), ""]
    inside = "".join(
        clause.strip() + separator
        for clause, separator in zip(pieces[::2], pieces[1::2], strict=True)
        if clause.strip() and HOLE not in clause and not clause.rstrip().endswith((":", "："))
    ).strip(_EDGES)
    return whole[0] + inside + whole[-1] if inside else ""
