"""Results for questions and claims with known answers, one by one and summed up."""

import json
from collections.abc import Sequence
from pathlib import Path

from wikitrail.engine.evaluation.scores import mean, mean_interval, score_answer, share_interval
from wikitrail.engine.evaluation.verdicts import (
    are_claims,
    labelled,
    scored_verdict,
    verdict_figures,
)
from wikitrail.engine.lists.item import Hints, Item
from wikitrail.engine.lists.items import read_items
from wikitrail.engine.results.as_json import Record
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


def scored(item: Item, record: Record, language: str) -> Record:
    if "error" in record:
        return record
    if "verdict" in record:
        return scored_verdict(item, record)
    em, f1 = score_answer(record["answer"], _accepted(item), language)
    needed = item.fields.get("gold_titles")
    seen = all(t in record["pages_seen"] for t in needed) if isinstance(needed, list) else None
    return record | {"accepted": _accepted(item), "em": em, "f1": f1, "needed_pages_seen": seen}


def summarize(strategy: str, records: Sequence[Record]) -> Record:
    """Items that could not be asked are counted apart, and not scored."""
    results = [record for record in records if "error" not in record]
    if not results:
        raise WikitrailError(f"No item could be run. The first: {records[0]['error']}")
    return {
        "strategy": strategy,
        "n": len(results),
        "errors": len(records) - len(results),
        **(verdict_figures if "verdict" in results[0] else _answer_figures)(results),
        "grounded": mean([result["grounded"] for result in results]),
        "steps_per_item": mean([len(result["steps"]) for result in results]),
        **{
            f"{name}_per_item": mean([result["usage"][name] for result in results])
            for name in ("prompt_tokens", "generated_tokens", "seconds")
        },
    }


def _answer_figures(results: Sequence[Record]) -> Record:
    right = [result for result in results if result["f1"] >= _RIGHT_F1]
    grounded = [result for result in results if result["grounded"]]
    seen = [r["needed_pages_seen"] for r in results if r["needed_pages_seen"] is not None]
    matches, f1s = [r["em"] for r in results], [r["f1"] for r in results]
    return {
        "em": mean(matches),
        "em_interval": [round(end, 4) for end in share_interval(sum(matches), len(matches))],
        "f1": mean(f1s),
        "f1_interval": [round(end, 4) for end in mean_interval(f1s)],
        "needed_pages_seen": mean(seen),
        "grounded_when_right": mean([result["grounded"] for result in right]),
        "right_when_grounded": mean([result["f1"] >= _RIGHT_F1 for result in grounded]),
    }


def _accepted(item: Item) -> list[str]:
    answers = item.fields.get("answers", item.fields.get("answer"))
    answers = answers if isinstance(answers, list) else [answers]
    return [str(answer) for answer in answers if answer not in (None, "")]
