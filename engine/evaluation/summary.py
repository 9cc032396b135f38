"""Results for questions and claims with known answers, one by one and summed up."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wikitrail.engine.agent.steps import Answer
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.evaluation.scores import mean, mean_interval, score_answer, share_interval
from wikitrail.engine.evaluation.verdicts import (
    are_claims,
    labelled,
    score_verdict,
    verdict_figures,
)
from wikitrail.engine.lists.item import Hints, Item
from wikitrail.engine.lists.items import read_items
from wikitrail.engine.results.as_json import Json, item_json
from wikitrail.engine.results.outputs import Kind
from wikitrail.index.system.errors import WikitrailError

_RIGHT_F1 = 0.5
# Those of a question, a claim and a game.
_RESULT_FIELDS = ({"steps", "usage", "em"}, {"steps", "usage", "right"}, {"game", "actions", "won"})


def _are_results(text: str) -> bool:
    """A kill may have cut the last line short."""
    lines = text.split("\n")[:-1] or [text]
    return all(
        isinstance(result, dict)
        and (
            result.keys() == {"id", "error"} or any(result.keys() >= due for due in _RESULT_FIELDS)
        )
        for result in map(json.loads, lines)
    )


RESULTS = Kind("file of results", '{"(id|game)": ', _are_results)


def read_cases(path: Path, limit: int | None, hints: Hints | None = None) -> list[Item]:
    """Questions with answers, or claims with labels."""
    items = read_items(path, "question", "claim", hints=hints)[:limit]
    if are_claims(items):
        return labelled(items, path)
    if not any(map(_accepted, items)):
        raise WikitrailError(f'{path} has no known answers. Give each question an "answer".')
    return [
        item if item.error or _accepted(item) else Item(item.id, error='It has no "answer".')
        for item in items
    ]


class AnswerScore(NamedTuple):
    accepted: list[str]
    em: bool
    f1: float
    needed_pages_seen: bool | None


def scored(item: Item[Answer], language: str) -> Json:
    """A line of the results."""
    if isinstance(item.result, Verdict):
        return item_json(item) | score_verdict(item, item.result)._asdict()
    return item_json(item) | (_score(item, item.result, language)._asdict() if item.result else {})


def summarize(strategy: str, items: Sequence[Item], language: str) -> Json:
    """Items that could not be asked are counted apart, and not scored."""
    answers: list[Answer] = [item.result for item in items if item.result]
    if not answers:
        raise WikitrailError(f"No item could be run. The first: {items[0].error}")
    is_of_claims = isinstance(answers[0], Verdict)
    return {
        "strategy": strategy,
        "n": len(answers),
        "errors": len(items) - len(answers),
        **(verdict_figures(items) if is_of_claims else _answer_figures(items, language)),
        "grounded": mean([answer.grounded for answer in answers]),
        "steps_per_item": mean([len(answer.steps) for answer in answers]),
        **{
            f"{name}_per_item": mean([getattr(answer.usage, name) for answer in answers])
            for name in ("prompt_tokens", "generated_tokens", "seconds")
        },
    }


def _score(item: Item, answer: Answer, language: str) -> AnswerScore:
    needed = item.fields.get("gold_titles")
    seen = all(t in answer.pages_seen for t in needed) if isinstance(needed, list) else None
    return AnswerScore(_accepted(item), *score_answer(answer.text, _accepted(item), language), seen)


def _answer_figures(items: Sequence[Item[Answer]], language: str) -> Json:
    pairs = [(item.result, _score(item, item.result, language)) for item in items if item.result]
    seen = [score.needed_pages_seen for _, score in pairs if score.needed_pages_seen is not None]
    matches, f1s = [score.em for _, score in pairs], [score.f1 for _, score in pairs]
    return {
        "em": mean(matches),
        "em_interval": share_interval(sum(matches), len(matches)),
        "f1": mean(f1s),
        "f1_interval": mean_interval(f1s),
        "needed_pages_seen": mean(seen),
        "grounded_when_right": mean([a.grounded for a, score in pairs if score.f1 >= _RIGHT_F1]),
        "right_when_grounded": mean([score.f1 >= _RIGHT_F1 for a, score in pairs if a.grounded]),
    }


def _accepted(item: Item) -> list[str]:
    answers = item.fields.get("answers", item.fields.get("answer"))
    answers = answers if isinstance(answers, list) else [answers]
    return [str(answer) for answer in answers if answer not in (None, "")]
