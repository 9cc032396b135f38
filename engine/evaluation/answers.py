"""Scores for questions whose answer is known, or is known not to be in the library."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from wikitrail.engine.agent.steps import Answer, Exchange
from wikitrail.engine.evaluation.replies import holds_answer, rouge_l
from wikitrail.engine.evaluation.scores import mean, mean_interval, score_answer, share_interval
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import Json
from wikitrail.index.system.errors import WikitrailError

_RIGHT_F1 = 0.5


def with_answers(items: Sequence[Item], path: Path) -> list[Item]:
    if not any(map(_is_known, items)):
        raise WikitrailError(f'{path} has no known answers. Give each question an "answer".')
    return [item if item.error else _case(item) for item in items]


class AnswerScore(NamedTuple):
    """A question that has no answer has none `accepted`, and no score."""

    accepted: list[str]
    em: bool | None
    f1: float | None
    needed_pages_seen: bool | None
    reply_holds_answer: bool | None = None
    rouge_l: float | None = None

    @property
    def is_right(self) -> bool:
        return bool(self.em) or (self.f1 or 0) >= _RIGHT_F1


def score_question(item: Item, answer: Answer, language: str) -> AnswerScore:
    accepted, needed = _accepted(item), item.fields.get("gold_titles")
    if not accepted:
        return AnswerScore([], None, None, None)
    reply = "" if answer.declined else answer.reply
    return AnswerScore(
        accepted,
        *score_answer(answer.text, accepted, language),
        all(t in answer.pages_seen for t in needed) if isinstance(needed, list) else None,
        holds_answer(reply, accepted, language),
        rouge_l(reply, accepted, language),
    )


def answer_figures(items: Sequence[Item[Answer]], language: str) -> Json:
    """A grounded reply to a question that has no answer counts as wrong."""
    pairs = [(i.result, score_question(i, i.result, language)) for i in items if i.result]
    scores = [score for _, score in pairs if score.accepted]
    grounded = [score for answer, score in pairs if answer.grounded]
    seen = [score.needed_pages_seen for score in scores if score.needed_pages_seen is not None]
    return {
        "unanswerable": len(pairs) - len(scores),
        **_share("em", [bool(score.em) for score in scores]),
        **_mean("f1", [score.f1 or 0.0 for score in scores]),
        **_share("reply_holds_answer", [bool(score.reply_holds_answer) for score in scores]),
        **_mean("rouge_l", [score.rouge_l or 0.0 for score in scores]),
        "declined_when_answerable": mean([a.declined for a, score in pairs if score.accepted]),
        "declined_when_unanswerable": mean([a.declined for a, s in pairs if not s.accepted]),
        "needed_pages_seen": mean(seen),
        "grounded_when_right": mean([a.grounded for a, score in pairs if score.is_right]),
        "right_when_grounded": mean([score.is_right for score in grounded]),
        "reply_holds_answer_when_grounded": mean([bool(s.reply_holds_answer) for s in grounded]),
        "grounded_and_wrong": mean([a.grounded and not s.reply_holds_answer for a, s in pairs]),
    }


def _share(name: str, hits: Sequence[bool]) -> Json:
    interval = share_interval(sum(hits), len(hits)) if hits else None
    return {name: mean(hits), f"{name}_interval": interval}


def _mean(name: str, values: Sequence[float]) -> Json:
    return {name: mean(values), f"{name}_interval": mean_interval(values) if values else None}


def _case(item: Item) -> Item:
    if not _is_known(item):
        return Item(item.id, error='It has no "answer".')
    try:
        earlier = msgspec.convert(item.fields.get("earlier") or (), tuple[Exchange, ...])
    except msgspec.ValidationError:
        problem = 'Its "earlier" must be a list of objects, each with a "question" and a "reply".'
        return Item(item.id, error=problem)
    return replace(item, earlier=earlier)


def _is_known(item: Item) -> bool:
    return bool(_accepted(item)) or item.fields.get("answers") == []


def _accepted(item: Item) -> list[str]:
    answers = item.fields.get("answers", item.fields.get("answer"))
    answers = answers if isinstance(answers, list) else [answers]
    return [str(answer) for answer in answers if answer not in (None, "")]
