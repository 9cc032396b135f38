"""An answer's reply cut into what is drawn: lines, their sentences, and each one's marks."""

from collections.abc import Iterator
from typing import NamedTuple

from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.verdict import Verdict

_BULLET = "- "


class Part(NamedTuple):
    """A sentence, or the text between two. Its `marks` number the answer's citations from 1."""

    text: str
    marks: tuple[int, ...] = ()
    is_sentence: bool = False
    supported: bool = False


class Line(NamedTuple):
    """A paragraph, or a list's item without its bullet."""

    parts: tuple[Part, ...]
    is_item: bool = False


def reply_lines(answer: Answer) -> list[Line]:
    lines: list[list[Part]] = [[]]
    for part in _parts(answer):
        if part.is_sentence:
            lines[-1].append(part)
        else:
            same_line, *later = part.text.split("\n")
            lines[-1].append(Part(same_line))
            lines += [[Part(text)] for text in later]
    return [_line(parts) for parts in lines if any(part.text.strip() for part in parts)]


def has_sources(answer: Answer) -> bool:
    """Or else its citations are only the closest passages."""
    is_disputed = isinstance(answer, Verdict) and answer.disputed
    return answer.grounded or is_disputed or any(each.citations for each in answer.sentences)


def _parts(answer: Answer) -> Iterator[Part]:
    if not (answer.reply or answer.declined):  # A run of release 1 has only its few words.
        marks = range(1, len(answer.citations) + 1) if answer.grounded else ()
        yield Part(answer.text or "", tuple(marks), True, answer.grounded)
        return
    rest = answer.reply
    for sentence in answer.sentences:
        if sentence.text and sentence.text in rest:
            start = _start_of(sentence.text, rest)
            yield Part(rest[:start])
            rest = rest[start + len(sentence.text) :]
            marks_of_sentence = tuple(sorted({place + 1 for place in sentence.citations}))
            yield Part(sentence.text, marks_of_sentence, True, sentence.supported)
    yield Part(rest)


def _start_of(sentence: str, text: str) -> int:
    """A short item may also stand inside the words that lead to its list."""
    if not text.lstrip().removeprefix(_BULLET).startswith(sentence):
        before, item, _ = text.partition(f"\n{_BULLET}{sentence}")
        if item:
            return len(before + item) - len(sentence)
    return text.index(sentence)


def _line(parts: list[Part]) -> Line:
    first, *others = parts
    is_item = not first.is_sentence and first.text.startswith(_BULLET)
    if is_item:
        first = Part(first.text.removeprefix(_BULLET))
    return Line(tuple(part for part in (first, *others) if part.text), is_item)
