"""`wikitrail search` and `wikitrail page`."""

from typing import TYPE_CHECKING, Annotated

import typer

from wikitrail.index.system.errors import WikitrailError
from wikitrail.scripts import options
from wikitrail.scripts.terminal import print_json, say

if TYPE_CHECKING:
    from wikitrail.engine.results.as_json import Record


def search(
    query: Annotated[str | None, typer.Argument(help="A title, some words or a question.")] = None,
    file: options.FileOption = None,
    library: options.LibraryOption = None,
    limit: Annotated[int, typer.Option("-k", min=1, max=1000, help="How many pages.")] = 5,
    plain: Annotated[bool, typer.Option("--plain", help="Rank by BM25 alone.")] = False,
    column: options.ColumnOption = None,
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    lines: options.LinesOption = False,
    fresh: options.FreshOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Find the pages, and the sentences in them, that bear on a query."""
    from wikitrail.engine.agent.question import clean_query
    from wikitrail.engine.lists.batch import run_batch
    from wikitrail.engine.lists.item import Hints
    from wikitrail.engine.lists.items import read_items
    from wikitrail.engine.lists.journal import Journal
    from wikitrail.engine.results.as_json import search_record
    from wikitrail.index.search.guided import guided_search, plain_search
    from wikitrail.scripts.results import chosen_library, print_records, require_one_input

    require_one_input(query, file, "query")
    method = plain_search if plain else guided_search
    with chosen_library(library) as wiki:

        def find(text: str) -> "Record":
            return search_record(text, method(wiki, clean_query(text), limit))

        if file:
            hints = Hints(column, sheet, encoding, lines)
            items = read_items(file, "question", "claim", "query", hints=hints)
            journal = Journal(items, wiki.info, ("search", plain, limit), fresh=fresh)
            status = print_records(run_batch(items, find, journal), _print_results, as_json)
            journal.discard()
            raise typer.Exit(status)
        (print_json if as_json else _print_results)(find(query or ""))


def _print_results(record: "Record") -> None:
    for result in record["results"]:
        say(result["title"], "bold cyan")
        say(f"  {result['snippet']}")
    if not record["results"]:
        say("Nothing was found. Try other words, or another library.")


def page(
    title: Annotated[str, typer.Argument(help="A page's title, or a redirect to it.")],
    library: options.LibraryOption = None,
    keyword: Annotated[
        str | None,
        typer.Option("--lookup", metavar="WORD", help="Show only the sentences that hold this."),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Print a page, with its infobox and table rows."""
    from wikitrail.index.search.by_title import SIMILAR_TITLES, lookup
    from wikitrail.scripts.results import chosen_library

    with chosen_library(library) as wiki:
        found = wiki.page(title)
        if found is None:
            similar = "; ".join(wiki.similar_titles(title, SIMILAR_TITLES))
            way_out = f"Similar titles: {similar}." if similar else "Try `wikitrail search`."
            raise WikitrailError(f'{wiki.info.name} has no page "{title}". {way_out}')
        matches = [match.text for match in lookup(found, keyword or "", wiki.info.language)]
    if as_json:
        source = {"url": found.url, "revision": found.revision}
        print_json({"title": found.title, "text": found.text, "matches": matches, **source})
    elif keyword is not None:
        for number, match in enumerate(matches, 1):
            say(f"(Result {number} / {len(matches)}) {match}")
        if not matches:
            say(f'"{keyword}" is not in {found.title}.')
    else:
        say(found.title, "bold underline")
        for block in found.blocks:
            if block.kind == "heading":
                say(f"\n{block.text}", "bold")
            else:
                say(
                    f"{'  ' * (block.level - 1)}- {block.text}"
                    if block.kind == "item"
                    else block.text
                )
