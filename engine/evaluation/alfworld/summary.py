"""Success over many games, in all and by type of task."""

from collections.abc import Sequence

from wikitrail.engine.evaluation.alfworld.games import TASK_TYPES
from wikitrail.engine.evaluation.scores import mean, share_interval
from wikitrail.engine.results.as_json import Record


def summarize_games(strategy: str, records: Sequence[Record]) -> Record:
    """A game that could not be played counts as lost."""
    by_type = {name: [r for r in records if r["type"] == name] for name in TASK_TYPES}
    played = [record for record in records if "error" not in record]
    thoughts = [sum(step["kind"] == "thought" for step in record["steps"]) for record in played]
    return {
        "strategy": strategy,
        **_success(records),
        "by_type": {name: _success(games) for name, games in by_type.items() if games},
        "actions_per_game": mean([len(record["actions"]) for record in played]),
        "thoughts_per_game": mean(thoughts),
        "seconds_per_item": mean([record["usage"]["seconds"] for record in played]),
        "errors": len(records) - len(played),
    }


def _success(records: Sequence[Record]) -> Record:
    won, count = sum(record["won"] for record in records), len(records)
    interval = [round(end, 4) for end in share_interval(won, count)]
    return {"n": count, "won": won, "success": round(won / count, 4), "success_interval": interval}
