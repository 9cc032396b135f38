"""`wikitrail ask`"""

from typing import Annotated

import typer

from wikitrail.engine.agent.strategy_names import PAPER_SAMPLES, StrategyName
from wikitrail.scripts import options


def ask(
    question: Annotated[str | None, typer.Argument(help="What you want to know.")] = None,
    file: options.FileOption = None,
    library: options.LibraryOption = None,
    model: options.ModelOption = None,
    strategy: Annotated[StrategyName, typer.Option(help="How to find the answer.")] = "react",
    samples: options.SamplesOption = PAPER_SAMPLES,
    threads: options.ThreadsOption = None,
    device: options.DeviceOption = "auto",
    column: options.ColumnOption = None,
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    lines: options.LinesOption = False,
    fresh: options.FreshOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Answer a question from a library, showing the trail and the sentences relied on."""
    from wikitrail.engine.agent.question import clean_question
    from wikitrail.engine.agent.steps import Answer
    from wikitrail.engine.lists.item import Hints
    from wikitrail.engine.lists.items import read_items
    from wikitrail.scripts.opening import open_answerer
    from wikitrail.scripts.results import print_items, print_result
    from wikitrail.scripts.trail import follow_run

    options.require_one_input(question, file, "question")
    hints = Hints(column, sheet, encoding, lines)
    items = read_items(file, "question", "claim", hints=hints) if file else []
    question = None if question is None else clean_question(question)
    with open_answerer(library, (model, threads, device), strategy, samples) as answerer:
        if question is None:
            batch = answerer.batch(items, are_claims=False, fresh=fresh)
            status = print_items(items, batch.results(follow_run), as_json, "Answered")
            batch.journal.discard()
            raise typer.Exit(status)
        answer = follow_run(answerer.ask(question), show_trail=not as_json)
        assert isinstance(answer, Answer)
        print_result(answer, as_json)
