"""`wikitrail ask`"""

from functools import partial
from typing import Annotated

import typer

from wikitrail.engine.agent.strategy_names import PAPER_SAMPLES, StrategyName
from wikitrail.scripts import options
from wikitrail.scripts.terminal import print_json, say, with_progress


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
    from wikitrail.engine.lists.batch import run_batch
    from wikitrail.engine.lists.item import Hints
    from wikitrail.engine.lists.items import read_items
    from wikitrail.scripts.answering import open_answerer
    from wikitrail.scripts.results import print_records, require_one_input
    from wikitrail.scripts.trail import print_answer

    require_one_input(question, file, "question")
    hints = Hints(column, sheet, encoding, lines)
    items = read_items(file, "question", "claim", hints=hints) if file else []
    if question is not None:
        question = clean_question(question)
    with open_answerer(library, model, threads, device, samples) as answerer:
        if question is None:
            journal = answerer.journal(("ask", strategy), items, fresh=fresh)
            records = run_batch(items, partial(answerer.answer, strategy), journal)
            status = print_records(
                with_progress(records, len(items), "Answered"), print_answer, as_json
            )
            journal.discard()
            raise typer.Exit(status)
        if as_json:
            print_json(answerer.answer(strategy, question))
        else:
            record = answerer.answer(strategy, question, show_trail=True)
            say("")
            print_answer(record)
