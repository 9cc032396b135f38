"""`wikitrail ask`."""

import contextlib
from typing import Annotated, Literal

import typer

from wikitrail.scripts.options import FileOption, JsonOption, LibraryOption, ModelOption
from wikitrail.scripts.terminal import print_json, say, warn


def ask(
    question: Annotated[str | None, typer.Argument(help="What you want to know.")] = None,
    file: FileOption = None,
    library: LibraryOption = None,
    model: ModelOption = None,
    strategy: Annotated[Literal["react"], typer.Option(help="How to reason.")] = "react",
    threads: Annotated[
        int | None, typer.Option(min=1, max=512, help="CPU threads.", show_default="physical cores")
    ] = None,
    device: Annotated[
        Literal["auto", "cpu", "gpu"], typer.Option(help="Where the model runs.")
    ] = "auto",
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start an interrupted --file over.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Answer a question from a library, showing the trail and the sentences relied on."""
    from wikitrail.engine import ask as engine
    from wikitrail.engine.batch import run_batch
    from wikitrail.engine.items import read_items
    from wikitrail.engine.journal import Journal
    from wikitrail.engine.llm.process import LlamaModel
    from wikitrail.engine.models.shelf import find_model
    from wikitrail.engine.records import Record, answer_record
    from wikitrail.engine.settings import load_settings
    from wikitrail.scripts.reading import chosen_library, print_records, require_one_input
    from wikitrail.scripts.trail import follow_run, print_answer

    require_one_input(question, file, "question")
    items = read_items(file, "question") if file else []
    if question is not None:
        question = engine.clean_question(question)
    with chosen_library(library) as wiki:
        weights = find_model(load_settings().model if model is None else model)
        with contextlib.closing(LlamaModel(weights.path, threads, device)) as llama:
            status = llama.load()
            warn(
                f"{weights.name} on {status.device}, {status.threads} threads; "
                f"library {wiki.info.name} ({wiki.info.wiki})",
                "dim",
            )

            def answer(text: str) -> Record:
                run = engine.ask(text, wiki, llama)
                return answer_record(text, follow_run(run, show_trail=not (as_json or file)))

            if question is None:
                journal = Journal(
                    items, wiki.info, weights, weights.path.stat().st_mtime_ns, strategy
                )
                if fresh:
                    journal.discard()
                print_records(run_batch(items, answer, journal), print_answer, as_json)
            elif as_json:
                print_json(answer(question))
            else:
                record = answer(question)
                say("")
                print_answer(record)
