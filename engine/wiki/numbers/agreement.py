"""Whether evidence bears out a claim's numbers and dates. A small model takes 1974 for 1947."""

import re
from collections.abc import Sequence
from typing import Literal

from wikitrail.engine.wiki.numbers.quantities import Quantity, quantities

Agreement = Literal["none", "same", "differs", "absent"]

_BIRTH = re.compile(r"\bborn\b|生まれ|誕生")
_DEATH = re.compile(r"\bdied\b|死去|亡くな|没し")
_LIFE = re.compile(
    r"(?<=\d{3})((?:年(?:[^-–－。]{0,40}日[^-–－。]{0,20})?| BC)?) ?[-–－] ?"
    r"([^()。]{0,25}\d{3,4}[^。]{0,60}?)(?=[)）])"
)


def compare(claim: str, evidence: str) -> Agreement:
    """How the claim's quantities fare.

    One `differs` if the evidence rules it out, by having only others of its kind.
    """
    claimed = list(quantities(claim))
    shown = list(quantities(_without_other_end(claim, evidence), is_evidence=True))
    missing = [q for q in claimed if not any(_bears_out(other, q) for other in shown)]
    if any(_is_ruled_out(quantity, shown, claimed) for quantity in missing):
        return "differs"
    # "The first" and "one" are often said in other words.
    if any(not (q.low <= 1 <= q.high < 2) for q in missing):
        return "absent"
    return "same" if len(missing) < len(claimed) else "none"


def _bears_out(shown: Quantity, claimed: Quantity) -> bool:
    if shown.kind != claimed.kind:  # 41 tongues may be 41 languages, but no metre is a foot.
        is_same = abs(shown.low - claimed.low) < 0.5 and abs(shown.high - claimed.high) < 0.5
        # A bare number, such as a field's or a sum, may be rounded.
        is_inside = not claimed.is_vague and claimed.low <= shown.low <= shown.high <= claimed.high
        is_same |= shown.kind == "number" and is_inside and not claimed.has_known_unit
        return is_same and not (shown.has_known_unit and claimed.has_known_unit)
    if shown.is_vague:
        return claimed.low <= shown.low and shown.high <= claimed.high
    return shown.overlaps(claimed)


def _is_ruled_out(
    missing: Quantity, shown: Sequence[Quantity], claimed: Sequence[Quantity]
) -> bool:
    rivals = [other for other in shown if other.kind == missing.kind]
    is_unclaimed = any(not any(map(rival.overlaps, claimed)) for rival in rivals)
    return is_unclaimed and not any(map(missing.overlaps, rivals))


def _without_other_end(claim: str, evidence: str) -> str:
    """In "(1879 – 1955)", only one year can bear out a birth, and only the other a death."""
    is_birth, is_death = bool(_BIRTH.search(claim)), bool(_DEATH.search(claim))

    def kept(life: re.Match[str]) -> str:
        return life[1] if is_birth else f"\0{life[2]}"

    if is_birth == is_death:
        return _LIFE.sub(r"\1; \2", evidence)  # A life's years are two dates, and no range.
    return re.sub(r"[(（][^(（\0]{0,200}(?:[(（][^\0]{0,40})?\0", "(", _LIFE.sub(kept, evidence))
