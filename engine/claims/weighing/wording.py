"""How the words of a claim compare with the sentences that a run was shown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.claims.weighing.claim import Claim
from wikitrail.engine.wiki.numbers.agreement import Agreement, compare
from wikitrail.index.text.analysis import is_unspaced, without_qualifier

_MOST_CITATIONS = 3
_LEAST_OF_SUBJECT = 0.7
_LEAST_WITHOUT_SUBJECT = 0.5
_LEAST_LIKENESS = 88
_DESCRIPTION = re.compile(r"(?:There|(?:The|An?|One|Some)(?: [a-z\d]\S*)+)$")
_MANY_TERMS = 3
# A negation bears on the few words after it; in Japanese, on the few characters before it.
_NEGATED_WORDS = 3
_NEGATED_CHARACTERS = 5


class Wording(NamedTuple):
    """`signs` each run from 0 to 1, and have their weights in weights.toml."""

    deciding: tuple[Citation, ...]
    is_on_subject: bool
    quantities: Agreement
    signs: dict[str, float]

    @property
    def allows_support(self) -> bool:
        return self.quantities in ("none", "same")


def wording_of(claim: Claim, shown: Sequence[Citation]) -> Wording:
    if not shown:
        return Wording((), False, "none", {})
    held = _held(claim, shown)
    deciding = _deciding(claim, held)
    best, share = deciding[0], claim.query.share
    said = claim.said_of(best.title)
    missing = said.difference(*held.values())
    covered = 1 - share(missing) / share(said) if said else 1.0
    absent = missing.difference(*(claim.query.terms_in(citation.quote) for citation in shown))
    words = missing - claim.names - claim.numbers
    quantities, deciding = _quantities(claim, said, held, deciding)
    own_words = claim.text.replace(without_qualifier(best.title), " ")
    is_negated = bool(claim.known.negation.search(own_words))
    is_restricted = claim.known.exclusion.search(own_words)
    negation_differs = is_negated != _negates(claim, best.quote, said, is_negated)
    signs = {
        "covered": covered,
        "covered_by_one": share(held[best] & said) / share(said) if said else 1.0,
        "all_covered": not missing,
        "words_missing": min(len(words), _MANY_TERMS) / _MANY_TERMS,
        "name_missing": bool(missing & claim.names),
        "only_a_name_missing": bool(absent & claim.names) and not words and covered > 0,
        # Where the sentences do not speak of the matter, its negation is as open as it is.
        "negation_differs": negation_differs * (covered > 0) * (1 if is_negated else 0.5),
        "restricted": bool(is_restricted) and not claim.known.exclusion.search(best.quote),
        **{f"quantity_{each}": quantities == each for each in ("same", "differs", "absent")},
    }
    if missing & claim.values:  # The true value is in a sentence on the same matter.
        rivals = [c for c in held if claim.matter and claim.is_on_the_matter(held[c])]
        deciding = [*dict.fromkeys([*deciding, *rivals])][: max(_MOST_CITATIONS, len(deciding))]
    in_order = tuple(citation for citation in held if citation in deciding)
    numbers = {name: float(sign) for name, sign in signs.items()}
    return Wording(in_order, _is_on_subject(claim, held), quantities, numbers)


def _held(claim: Claim, shown: Sequence[Citation]) -> dict[Citation, frozenset[str]]:
    """The claim's terms in each sentence, but for names and numbers that stand beside the point."""
    held = {citation: claim.held_by(citation.title, citation.quote) for citation in shown}
    best = max(held, key=lambda citation: claim.worth(held[citation]))
    first = next(citation for citation in held if citation.title == best.title)
    for citation, terms in held.items():
        is_further = citation.title == best.title and citation not in (best, first)
        if is_further and not claim.is_on_the_matter(terms):
            held[citation] = terms - claim.values
    return held


def _deciding(claim: Claim, held: dict[Citation, frozenset[str]]) -> list[Citation]:
    """The sentence that holds most of the claim, then those that add to it."""
    chosen: list[Citation] = []
    covered: frozenset[str] = frozenset()
    while len(chosen) < _MOST_CITATIONS:
        best = max(held, key=lambda citation: claim.worth(held[citation], covered))
        if chosen and held[best] <= covered:
            break
        chosen.append(best)
        covered |= held[best]
    return chosen


def _quantities(
    claim: Claim,
    said: frozenset[str],
    held: dict[Citation, frozenset[str]],
    deciding: list[Citation],
) -> tuple[Agreement, list[Citation]]:
    """Only a page's first sentence, or one with other words of the claim, can bear a number out.

    If that settles it, it joins the deciding ones.
    """
    title = deciding[0].title
    matter = said - claim.numbers
    firsts = {citation.title: citation for citation in reversed(held)}.values()
    bearing = [c for c in held if c is deciding[0] or c in firsts or held[c] & matter or not matter]
    near = " ".join(citation.quote for citation in deciding if citation in bearing)
    whole = " ".join(f"{citation.title}: {citation.quote}" for citation in bearing)
    agreement = compare(claim.text, whole, title)
    if agreement != compare(claim.text, near, title):
        settling = (c for c in bearing if compare(claim.text, c.quote, title) == agreement)
        deciding = [*deciding, *list(settling)[:1]]
    return agreement, deciding


def _negates(claim: Claim, sentence: str, said: frozenset[str], is_negated: bool) -> bool:
    """A long sentence may negate something else, unless the claim is negated too."""
    for cue in claim.known.negation.finditer(sentence):
        if is_unspaced(cue[0]):
            scope = sentence[max(cue.start() - _NEGATED_CHARACTERS, 0) : cue.end()]
        else:
            clause = re.split(r"[,;:(]| but ", sentence[cue.end() :])[0]
            scope = clause if is_negated else " ".join(clause.split()[:_NEGATED_WORDS])
        if claim.query.terms_in(scope) & said:
            return True
    return False


def _is_on_subject(claim: Claim, held: dict[Citation, frozenset[str]]) -> bool:
    """A page on Paris says nothing about someone unknown who is said to be born there."""
    share = claim.query.share
    subject = claim.subject_terms
    if not subject or _DESCRIPTION.match(claim.subject):
        return max(map(share, held.values())) >= _LEAST_WITHOUT_SUBJECT
    titles = {citation.title for citation in held}
    mentioned = max(share(terms & subject) for terms in held.values()) / share(subject)
    is_misspelt = any(fuzz.ratio(claim.subject, title) >= _LEAST_LIKENESS for title in titles)
    return mentioned >= _LEAST_OF_SUBJECT or is_misspelt or bool(claim.subject_pages & titles)
