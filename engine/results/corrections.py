"""A claim's text with its correction and its edit set in, for whatever draws it."""

import re
from typing import Literal, NamedTuple

from wikitrail.engine.claims.checklist import kind_of
from wikitrail.engine.claims.verdict import Correction, Verdict
from wikitrail.engine.lists.item import Item

# Japanese has no spaces, so only these can show that a match is part of a longer word.
_WORD_LETTER = r"[0-9A-Za-zÀ-ɏ０-９]"


class Piece(NamedTuple):
    """`right` words are the library's. Those that an editor has `replaced` precede the `edit`."""

    text: str
    role: Literal["plain", "wrong", "right", "replaced", "edit"] = "plain"


def standing_correction(item: Item[Verdict]) -> Correction | None:
    """One of a verdict that was overruled no longer marks the claim."""
    return item.result.correction if item.result and kind_of(item) == "refutes" else None


def wrong_span(text: str, correction: Correction | None) -> tuple[int, int] | None:
    """The first place of the wrong words, as whole words if they stand so anywhere."""
    if not (correction and correction.wrong.strip()):
        return None
    words = r"\s+".join(map(re.escape, correction.wrong.split()))
    whole = re.search(f"(?<!{_WORD_LETTER}){words}(?!{_WORD_LETTER})", text)
    found = whole or re.search(words, text)
    return found.span() if found else None


def with_correction(text: str, correction: Correction | None) -> list[Piece]:
    if not (correction and (span := wrong_span(text, correction))):
        return [Piece(text)]
    start, end = span
    wrong, right = text[start:end], " ".join(correction.right.split())
    pieces = Piece(text[:start]), Piece(wrong, "wrong"), Piece(right, "right"), Piece(text[end:])
    return [piece for piece in pieces if piece.text]


def claim_pieces(item: Item[Verdict]) -> list[Piece]:
    return with_correction(" ".join(item.text.split()), standing_correction(item))


def document_pieces(written: str, item: Item[Verdict]) -> list[Piece]:
    """The verdict of an edited claim is on its new words, so those follow the `written` ones."""
    if item.unedited is None:
        return with_correction(written, standing_correction(item))
    edit = (p._replace(role="edit") if p.role == "plain" else p for p in claim_pieces(item))
    return [Piece(written, "replaced"), Piece(" "), *edit]
