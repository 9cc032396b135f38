"""Success over many games, in all and by type of task."""

from collections.abc import Sequence

from wikitrail.engine.evaluation.alfworld.games import TASK_TYPES
from wikitrail.engine.evaluation.alfworld.playing import Played
from wikitrail.engine.evaluation.scores import mean, share_interval
from wikitrail.engine.results.as_json import Json


def summarize_games(strategy: str, games: Sequence[Played]) -> Json:
    """A game that could not be played counts as lost."""
    by_type = {name: [game for game in games if game.type == name] for name in TASK_TYPES}
    played = [game for game in games if game.run]
    return {
        "strategy": strategy,
        **_success(games),
        "by_type": {name: _success(each) for name, each in by_type.items() if each},
        "actions_per_game": mean([len(game.texts("action")) for game in played]),
        "thoughts_per_game": mean([len(game.texts("thought")) for game in played]),
        "seconds_per_item": mean([game.run.usage.seconds for game in games if game.run]),
        "errors": len(games) - len(played),
    }


def _success(games: Sequence[Played]) -> Json:
    won, count = sum(game.won for game in games), len(games)
    interval = share_interval(won, count)
    return {"n": count, "won": won, "success": round(won / count, 4), "success_interval": interval}
