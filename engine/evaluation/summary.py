"""Results for questions with known answers, one by one and summed up."""

import statistics
from collections.abc import Sequence
from pathlib import Path

from wikitrail.engine.evaluation.scores import mean_interval, score_answer, share_interval
from wikitrail.engine.items import Item, read_items
from wikitrail.engine.records import Record
from wikitrail.index.errors import WikitrailError

_RIGHT_F1 = 0.5


def read_cases(path: Path, limit: int | None) -> list[Item]:
    items = read_items(path, "question")[:limit]
    if not any(map(_accepted, items)):
        raise WikitrailError(f'{path} has no known answers. Give each question an "answer".')
    return [
        item if item.error or _accepted(item) else Item(item.id, error='It has no "answer".')
        for item in items
    ]


def scored(item: Item, record: Record, language: str) -> Record:
    if "error" in record:
        return record
    em, f1 = score_answer(record["answer"], _accepted(item), language)
    needed = item.fields.get("gold_titles")
    seen = all(t in record["pages_seen"] for t in needed) if isinstance(needed, list) else None
    return record | {"accepted": _accepted(item), "em": em, "f1": f1, "needed_pages_seen": seen}


def summarize(strategy: str, records: Sequence[Record]) -> Record:
    """Items that could not be asked are counted apart, and not scored."""
    results = [record for record in records if "error" not in record]
    if not results:
        raise WikitrailError(f"No question could be asked. The first: {records[0]['error']}")
    right = [result for result in results if result["f1"] >= _RIGHT_F1]
    grounded = [result for result in results if result["grounded"]]
    seen = [r["needed_pages_seen"] for r in results if r["needed_pages_seen"] is not None]
    matches, f1s = [r["em"] for r in results], [r["f1"] for r in results]
    return {
        "strategy": strategy,
        "n": len(results),
        "errors": len(records) - len(results),
        "em": _mean(matches),
        "em_interval": [round(end, 4) for end in share_interval(sum(matches), len(matches))],
        "f1": _mean(f1s),
        "f1_interval": [round(end, 4) for end in mean_interval(f1s)],
        "needed_pages_seen": _mean(seen),
        "grounded": _mean([result["grounded"] for result in results]),
        "grounded_when_right": _mean([result["grounded"] for result in right]),
        "right_when_grounded": _mean([result["f1"] >= _RIGHT_F1 for result in grounded]),
        "steps_per_item": _mean([len(result["steps"]) for result in results]),
        **{
            f"{name}_per_item": _mean([result["usage"][name] for result in results])
            for name in ("prompt_tokens", "generated_tokens", "seconds")
        },
    }


def _accepted(item: Item) -> list[str]:
    answers = item.fields.get("answers", item.fields.get("answer"))
    answers = answers if isinstance(answers, list) else [answers]
    return [str(answer) for answer in answers if answer not in (None, "")]


def _mean(values: Sequence[float]) -> float | None:
    return round(statistics.fmean(values), 4) if values else None
