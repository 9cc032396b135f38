"""`wikitrail eval alfworld`"""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from wikitrail.engine.agent.protocols import Model
from wikitrail.engine.evaluation.alfworld.games import Game, draw_games, find_games
from wikitrail.engine.evaluation.alfworld.household import simulator
from wikitrail.engine.evaluation.alfworld.playing import (
    CONTEXT_TOKENS,
    GameStrategy,
    game_journal,
    play,
)
from wikitrail.engine.evaluation.alfworld.summary import summarize_games
from wikitrail.engine.evaluation.summary import RESULTS
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.llm.messages import Device
from wikitrail.engine.results.as_json import Record
from wikitrail.engine.results.outputs import Output, inputs_of
from wikitrail.index.system.wording import counted
from wikitrail.scripts.answering import open_model
from wikitrail.scripts.terminal import EXIT_PARTIAL, print_json, say, show_progress, warn


def evaluate_games(
    folder: Path,
    strategies: Sequence[GameStrategy],
    limit: int | None,
    out: Path | None,
    model: tuple[str | None, int | None, Device],
    *,
    fresh: bool,
    force: bool,
    as_json: bool,
) -> int:
    """Returns the exit status."""
    found, others = find_games(folder)
    if others:
        warn(f"Passed over {counted(len(others), 'game')} of another type, such as {others[0]}.")
    games = draw_games(found, limit)
    inputs = inputs_of(None, model[0], *others, *(game.path for game in found))
    lines_out = Output(out or Path(os.devnull), RESULTS, inputs, force)
    simulator()
    errors = 0
    with contextlib.ExitStack() as stack:
        _, llama = stack.enter_context(open_model(*model, CONTEXT_TOKENS))
        results = stack.enter_context(lines_out.open())
        journals = {name: game_journal(games, llama, name, fresh) for name in strategies}
        for name, journal in journals.items():
            summary = summarize_games(name, _play_all(games, llama, name, journal, results))
            (print_json if as_json else _print_summary)(summary)
            errors += summary["errors"]
    for journal in journals.values():
        journal.discard()
    return EXIT_PARTIAL if errors else 0


def _play_all(
    games: Sequence[Game], model: Model, strategy: GameStrategy, journal: Journal, out: TextIO
) -> list[Record]:
    records = []
    for record in journal.results(games, lambda game: show_progress(play(game, model, strategy))):
        records.append(record)
        print(json.dumps(record), file=out, flush=True)
        news = record.get("error", f"{sum(each['won'] for each in records)} won")
        warn(f"{strategy}: {len(records)} of {len(games)}, {news}", "dim")
    return records


def _print_summary(summary: Record) -> None:
    say(f"{summary['strategy']}, {summary['n']} games", "bold")
    for name, score in (summary["by_type"] | {"all": summary}).items():
        low, high = score["success_interval"]
        won = f"{score['won']} of {score['n']}"
        say(f"  {name:<32}{won:>10}{score['success']:7.2f}  (95 %: {low:.2f} to {high:.2f})")
