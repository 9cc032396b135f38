"""A document's sentences as claims to check, or as passages to pass over, with the reason."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wikitrail.engine.documents.document import Document, Paragraph
from wikitrail.engine.documents.grammar import Grammar, grammar_of
from wikitrail.engine.documents.referents import Referents
from wikitrail.engine.question import LONGEST_QUESTION
from wikitrail.index.library import Library
from wikitrail.index.sentences import split_sentences

Reason = Literal[
    "opinion", "question", "heading", "fragment", "code", "unclear subject", "too long"
]

_FRAGMENT_WORDS = 8
_SHORTEST_CLAUSE_WORDS = 4
_ENDS = re.compile(r"""[.!?。！？]["'”’)）」』]*$""")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|『[^』]*』')
_ASIDE = re.compile(rf"{_QUOTED.pattern}|\([^)]*\)")
_FOOTNOTE = re.compile(r"\[\d+(?:[,–-]\s?\d+)*\]|(?<=[.,。]|[a-z](?<=[a-z]{3}))[⁰¹²³⁴-⁹]+")
_EMPHASIS = "*_`~"


class Piece(NamedTuple):
    """`claim` stands alone. The document's `source[start:end]` is what it was made from."""

    claim: str
    start: int
    end: int
    skipped: Reason | None = None


def pieces_of(document: Document, library: Library) -> Iterator[Piece]:
    referents = Referents(library)
    header = ""
    for paragraph in document.paragraphs:
        header = {"header": paragraph.text, "row": header}.get(paragraph.kind, "")
        for claim, start, end, skipped in _pieces(paragraph, header, referents):
            span = _span(document.source, paragraph.places[start], paragraph.places[end - 1] + 1)
            yield Piece(claim, *span, skipped)


def _pieces(paragraph: Paragraph, header: str, referents: Referents) -> Iterator[Piece]:
    """Here a piece's place counts within the paragraph."""
    kind, text, _ = paragraph
    grammar = grammar_of(text)
    if kind in ("code", "header"):
        yield Piece(text, 0, len(text), "code" if kind == "code" else "heading")
        return
    if kind == "row" and (claim := _row_claim(text, header)):
        yield Piece(_as_sentence(claim, grammar), 0, len(text))
        return
    for start, end in _sentences(paragraph, grammar):
        sentence = _tidied(paragraph.text[start:end])
        reason = _reason(sentence, paragraph, grammar)
        if reason == "heading":
            referents.note_heading(sentence, grammar)
        elif reason in ("opinion", "question"):
            referents.standing_alone(sentence, grammar)  # The next sentence may point to it.
        if reason:
            yield Piece(sentence, start, end, reason)
            continue
        for first, last, subject in _clauses(paragraph.text[start:end], grammar):
            clause = _tidied(subject + paragraph.text[start + first : start + last])
            clause = _as_sentence(grammar.hedge.sub("", clause), grammar)
            claim = referents.standing_alone(clause, grammar)
            skipped: Reason | None = None if claim else "unclear subject"
            yield Piece(claim or clause, start + first, start + last, skipped)


def _row_claim(row: str, header: str) -> str | None:
    """Its first cell is the subject, and each other gets its column's name."""
    (subject, *cells), (_, *names) = row.split(" | "), header.split(" | ")
    if (
        not cells
        or len(cells) != len(names)
        or _ENDS.search(subject)
        or len(row) > LONGEST_QUESTION
    ):
        return None
    facts = ", ".join(f"{name.lower()} {cell}" for name, cell in zip(names, cells, strict=True))
    return f"{subject}: {facts}"


def _sentences(paragraph: Paragraph, grammar: Grammar) -> Iterator[tuple[int, int]]:
    # A footnote's number would hide the end of its sentence.
    text = _FOOTNOTE.sub(lambda match: " " * len(match[0]), paragraph.text)
    end = 0
    for part in [text] if paragraph.kind == "row" else split_sentences(text, grammar.language):
        if any(map(str.isalnum, part)) and (start := text.find(part.strip(), end)) >= 0:
            end = start + len(part.strip())
            yield start, end


def _reason(sentence: str, paragraph: Paragraph, grammar: Grammar) -> Reason | None:
    if len(sentence) > LONGEST_QUESTION:
        return "too long"
    if grammar.question.search(sentence):
        return "question"
    own_words = grammar.reported.sub(" ", _QUOTED.sub("“”", sentence))
    if grammar.hedge.match(own_words):  # A hedged date can be checked all the same.
        return None if re.search(r"\d", own_words) else "opinion"
    is_judged = grammar.judging.search(own_words) and not grammar.attributed.search(own_words)
    if is_judged or grammar.personal.search(own_words):
        return "opinion"
    words = len(sentence) // 3 if grammar.language == "ja" else len(sentence.split())
    is_ended = bool(_ENDS.search(sentence))
    if is_ended and words > (grammar.language != "ja") + 1:
        return None
    has_verb = (
        grammar.verb.search(sentence) if paragraph.kind == "heading" else grammar.has_verb(sentence)
    )
    if has_verb and not sentence.endswith(":") and words > 2:
        return None
    if paragraph.kind == "heading" or (paragraph.kind == "prose" and sentence == paragraph.text):
        return "heading" if words <= 2 * _FRAGMENT_WORDS else None
    is_fact = paragraph.kind != "prose" and re.search(r"[^\W\d].*\d|\d.*[^\W\d]", sentence)
    return None if is_fact or words > _FRAGMENT_WORDS else "fragment"


def _clauses(sentence: str, grammar: Grammar) -> Iterator[tuple[int, int, str]]:
    """Where each claim of a sentence lies, and the subject that it borrows from the one before."""
    outer = _ASIDE.sub(lambda match: "_" * len(match[0]), sentence)
    joints = [*grammar.clauses.finditer(outer), *grammar.verbs.finditer(outer)]
    start, borrowed = 0, ""
    for joint in sorted(joints, key=re.Match.start):
        before = borrowed + outer[start : joint.start()]
        subject = grammar.subject(borrowed + sentence[start : joint.start()])
        if len(before.split()) < _SHORTEST_CLAUSE_WORDS or not grammar.has_verb(before):
            continue
        if grammar.governing.search(before):
            break
        is_lent = joint.re is grammar.verbs
        if is_lent and not _lends_subject(before, subject, outer[joint.end() :], grammar):
            continue
        yield start, joint.start(), borrowed
        start, borrowed = joint.end(), f"{subject} " if is_lent else ""
    yield start, len(sentence), borrowed


def _lends_subject(clause: str, subject: str, following: str, grammar: Grammar) -> bool:
    """Not where the second verb may share a clause, an object or a "was" with the first."""
    rest = clause.partition(subject)[2] if subject else ""
    is_passive = re.match(r"\s(?:is|was|are|were|has|have|had)\s(?!born)\w+(?:ed|en|t)\b", rest)
    is_plain = rest.startswith(" ") and not grammar.subordinate.search(rest)
    # After "holds paintings and", "printed" is no verb.
    is_present = grammar.present.match(rest.lstrip()) or re.match(r"\s(?:is|are|has|have)\s", rest)
    if is_present and not re.match(r"(?:also\s)?(?:is|are|has|have|was|were)\s", following):
        return False
    return is_plain and not is_passive and not grammar.verb.fullmatch(rest.split()[-1])


def _tidied(text: str) -> str:
    return " ".join(_FOOTNOTE.sub("", text).replace("\xad", "").split()).replace(" .", ".")


def _as_sentence(clause: str, grammar: Grammar) -> str:
    stop = "" if _ENDS.search(clause) else "。" if grammar.language == "ja" else "."
    return f"{clause[:1].upper()}{clause[1:]}{stop}"


def _span(source: str, start: int, end: int) -> tuple[int, int]:
    """With the Markdown marks that touch it."""
    while start and source[start - 1] in f"{_EMPHASIS}[":
        start -= 1
    while end < len(source) and source[end] in _EMPHASIS:
        end += 1
    return start, end
