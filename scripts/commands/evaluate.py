"""`wikitrail eval`"""

import contextlib
import json
import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO, get_args

import typer

from wikitrail.engine.agent.strategy_names import PAPER_SAMPLES, StrategyName
from wikitrail.scripts import options
from wikitrail.scripts.terminal import EXIT_PARTIAL, print_json, say, warn

if TYPE_CHECKING:
    from wikitrail.engine.lists.item import Item
    from wikitrail.engine.lists.journal import Journal
    from wikitrail.engine.results.as_json import Record
    from wikitrail.scripts.answering import Answerer

_ALFWORLD = Path("alfworld")


def evaluate(
    file: Annotated[
        Path, typer.Argument(help='Questions with "answer", claims with "label", or: alfworld.')
    ],
    games: Annotated[Path | None, typer.Option(help="With alfworld: a folder of games.")] = None,
    strategy: Annotated[str, typer.Option(help="One strategy, or several with commas.")] = "react",
    limit: Annotated[
        int | None, typer.Option(min=1, help="Only the first so many; of games, an even draw.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write each result here, as JSON Lines.")] = None,
    chart: Annotated[Path | None, typer.Option(help="Draw the scores here, as SVG.")] = None,
    library: options.LibraryOption = None,
    model: options.ModelOption = None,
    samples: options.SamplesOption = PAPER_SAMPLES,
    threads: options.ThreadsOption = None,
    device: options.DeviceOption = "auto",
    column: options.ColumnOption = None,
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    lines: options.LinesOption = False,
    fresh: options.FreshOption = False,
    force: options.ReplaceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Score strategies on known answers or on games. If it is stopped, the same command goes on."""
    if games or (file == _ALFWORLD and not file.is_file()):
        from wikitrail.engine.evaluation.alfworld.playing import GameStrategy
        from wikitrail.scripts.games import evaluate_games

        if not games or file != _ALFWORLD or any((chart, library, column, sheet, encoding, lines)):
            raise typer.BadParameter(
                "Games are played by `eval alfworld --games DIR`, which reads no library or table "
                "and draws no chart."
            )
        playing, runner = _strategy_names(strategy, GameStrategy), (model, threads, device)
        raise typer.Exit(
            evaluate_games(
                games, playing, limit, out, runner, fresh=fresh, force=force, as_json=as_json
            )
        )
    from wikitrail.engine.evaluation.chart import CHART, comparison_chart
    from wikitrail.engine.evaluation.summary import RESULTS, read_cases
    from wikitrail.engine.lists.item import Hints
    from wikitrail.engine.results.outputs import Output, inputs_of
    from wikitrail.scripts.answering import open_answerer

    strategies: list[StrategyName] = _strategy_names(strategy, StrategyName)
    items = read_cases(file, limit, Hints(column, sheet, encoding, lines))
    inputs = inputs_of(library, model, file)
    lines_out = Output(out or Path(os.devnull), RESULTS, inputs, force)
    picture = Output(chart, CHART, (*inputs, lines_out.path), force) if chart else None
    with contextlib.ExitStack() as stack:
        answerer = stack.enter_context(open_answerer(library, model, threads, device, samples))
        results = stack.enter_context(lines_out.open())
        journals = {
            name: answerer.journal(("eval", name), items, fresh=fresh) for name in strategies
        }
        summaries = []
        for name, journal in journals.items():
            summaries.append(_score(answerer, name, items, journal, results))
            (print_json if as_json else _print_summary)(summaries[-1])
    if picture:
        score = "Accuracy" if "accuracy" in summaries[0] else "Exact match"
        title = f"{score} with 95 % intervals: {file.name}, {answerer.weights.name}"
        picture.write(comparison_chart(summaries, title))
    for journal in journals.values():
        journal.discard()
    if any(summary["errors"] for summary in summaries):
        raise typer.Exit(EXIT_PARTIAL)


def _strategy_names(text: str, literal: object) -> list[Any]:
    names, known = [name.strip() for name in text.split(",")], get_args(literal)
    if not set(names) <= set(known):
        raise typer.BadParameter(f"choose among {', '.join(known)}", param_hint="--strategy")
    return names


def _score(
    answerer: "Answerer",
    strategy: StrategyName,
    items: "list[Item]",
    journal: "Journal",
    out: TextIO,
) -> "Record":
    from wikitrail.engine.evaluation.summary import scored, summarize
    from wikitrail.engine.evaluation.verdicts import are_claims
    from wikitrail.engine.lists.batch import run_batch

    records = []
    run = answerer.check if are_claims(items) else answerer.answer
    answers = run_batch(items, partial(run, strategy), journal)
    for item, answer in zip(items, answers, strict=True):
        records.append(record := scored(item, answer, answerer.library.info.language))
        print(json.dumps(record), file=out, flush=True)
        right = sum(result.get("em") or result.get("right", False) for result in records)
        news = record.get("error", f"{right} exactly right")
        warn(f"{strategy}: {len(records)} of {len(items)}, {news}", "dim")
    return summarize(strategy, records)


def _print_summary(summary: "Record") -> None:
    noun = "claims" if "accuracy" in summary else "questions"
    say(f"{summary['strategy']}, {summary['n']} {noun}", "bold")
    for name, value in summary.items():
        if isinstance(value, float):
            interval = summary.get(f"{name}_interval")
            within = f"  (95 %: {interval[0]:.2f} to {interval[1]:.2f})" if interval else ""
            label = {"em": "exact match", "f1": "F1"}.get(name, name.replace("_", " "))
            say(f"  {label:<26}{value:8.2f}{within}")
    if confusion := summary.get("confusion"):
        say(f"  {'label, and verdict:':<20}" + "".join(f"{name:>17}" for name in confusion))
        for label, counts in confusion.items():
            say(f"  {label:<20}" + "".join(f"{count:>17}" for count in counts.values()))
