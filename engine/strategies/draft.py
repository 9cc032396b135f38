"""A reply as the model wrote it, in the parts that are checked one by one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from wikitrail.engine.agent.steps import Citation, ReplySentence
from wikitrail.index.text.analysis import is_unspaced
from wikitrail.index.text.sentences import split_sentences

_MOST_SENTENCES = 5
_ITEM = re.compile(r"(?:[-*] |・ ?|\d{1,2}[.)] )")
_ITEM_NOTE = re.compile(r"(?:, | [-–] |: | \(|（|、).+")
_EMPHASIS = re.compile(r"\*\*(.+?)\*\*")
_ENDED = re.compile(r"""[.!?。！？]["”’)）」]?$""")


class Part(NamedTuple):
    """A sentence, or an item of the list that `lead` opens. `statement` is what it asserts."""

    text: str
    statement: str
    lead: str | None = None


def parts_of(reply: str, language: str, assent: str, *, is_cut: bool) -> list[Part]:
    """If the reply `is_cut` short, its unfinished end is dropped."""
    parts = list(dict.fromkeys(_parts(_EMPHASIS.sub(r"\1", reply), language, assent)))
    if is_cut and len(parts) > 1 and not _ENDED.search(parts[-1].text):
        parts.pop()
    # A question asserts nothing, though an entailer may pass it.
    parts = [part for part in parts if not part.text.endswith(("?", "？"))]
    surplus = [part for part in parts if part.lead is None][_MOST_SENTENCES:]
    return [part for part in parts if part not in surplus]


def _parts(reply: str, language: str, assent: str) -> Iterator[Part]:
    lead = ""
    lines = [line.strip() for line in reply.splitlines() if line.strip("-*・ ")]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if mark := _ITEM.match(line):
            item = line[mark.end() :].strip()
            # The lead is shown too, so it is checked with each item.
            said = f"{lead} {item}" if _ENDED.search(item) else f"{_of_one(lead)} {item}."
            yield Part(item, said if lead else item, lead)
            continue
        opening = re.match(assent, line)
        said = opening[0] if opening and line[opening.end() :] else ""
        sentences = [s.strip() for s in split_sentences(line.removeprefix(said), language)]
        opens_list = _ITEM.match(following) and not _ENDED.search(line)
        lead = sentences.pop() if opens_list else ""
        for place, sentence in enumerate(filter(None, sentences)):
            yield Part(sentence if place else said + sentence, sentence)


def _of_one(lead: str) -> str:
    """An entailer takes "the crew were Roe" to say that there was no one else."""
    return re.sub(r" (?:are|were)$", " include", lead.rstrip(":："))


def shortened(part: Part, afterthought: str) -> Part | None:
    """Without the clause or the bracket at its end, where a model adds what it remembers."""
    is_bare_item = part.lead is not None and not _ENDED.search(part.text)
    found = (_ITEM_NOTE if is_bare_item else re.compile(afterthought)).search(part.text)
    if not found:
        return None
    before, _, after = part.statement.rpartition(found[0])
    text = part.text[: found.start()] + part.text[found.end() :]
    return Part(text, before + after, part.lead)


def assembled(
    sources: Mapping[Part, Sequence[Citation]],
) -> tuple[str, tuple[ReplySentence, ...], tuple[Citation, ...]]:
    """The reply that those parts make, its sentences, and all that they cite."""
    citations = tuple(dict.fromkeys(each for own in sources.values() for each in own))
    sentences = tuple(
        ReplySentence(part.text, tuple(map(citations.index, own)), supported=True)
        for part, own in sources.items()
    )
    reply, lead = "", None
    for part in sources:
        if part.lead is None:
            reply += ("\n" if lead is not None else _gap(reply)) + part.text
        else:
            opening = _gap(reply) + part.lead if part.lead and lead is None else ""
            opening += f"\n{part.lead}" if part.lead and lead not in (None, part.lead) else ""
            reply += f"{opening}\n- {part.text}"
        lead = part.lead
    return reply.strip(), sentences, citations


def _gap(before: str) -> str:
    return "" if before.endswith(("。", "！", "？")) or is_unspaced(before[-1:]) else " "
