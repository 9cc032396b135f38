"""`wikitrail download`"""

from typing import Annotated

import typer

from wikitrail.scripts.commands.build import run_build
from wikitrail.scripts.options import ForceOption, JobsOption, JsonOption


def download(
    wiki: Annotated[str, typer.Argument(help="A Wikimedia wiki, such as simplewiki or jawiki.")],
    mirror: Annotated[
        str | None, typer.Option(help="A mirror's root URL.", show_default="dumps.wikimedia.org")
    ] = None,
    library: Annotated[
        str | None, typer.Option(help="The new library's name or path.", show_default="WIKI")
    ] = None,
    jobs: JobsOption = None,
    force: ForceOption = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Discard an unfinished download; take the newest dump.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Fetch a wiki's newest dump and build it. If it is stopped, the same command goes on."""
    from wikitrail.index.download.wiki import WIKIMEDIA, download_wiki
    from wikitrail.index.shelf.libraries import new_library_path

    target = new_library_path(wiki if library is None else library)
    root = WIKIMEDIA if mirror is None else mirror
    run_build(
        download_wiki(wiki, target, mirror=root, jobs=jobs, force=force, fresh=fresh), as_json
    )
