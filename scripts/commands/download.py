"""`wikitrail download`"""

from typing import Annotated

import typer

from wikitrail.index.errors import WikitrailError
from wikitrail.scripts.commands.build import report_build
from wikitrail.scripts.options import JsonOption
from wikitrail.scripts.terminal import show_progress, warn


def download(
    wiki: Annotated[str, typer.Argument(help="A Wikimedia wiki, such as simplewiki or jawiki.")],
    mirror: Annotated[
        str | None, typer.Option(help="A mirror's root URL.", show_default="dumps.wikimedia.org")
    ] = None,
    library: Annotated[
        str | None, typer.Option(help="The new library's name or path.", show_default="WIKI")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Workers to use.", show_default="one a core")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an existing library.")] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Discard an unfinished download; take the newest dump.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Fetch a wiki's newest dump and build it. If it is stopped, the same command goes on."""
    from wikitrail.index.download.wiki import WIKIMEDIA, download_wiki
    from wikitrail.index.samples import SAMPLE_LANGUAGES
    from wikitrail.index.shelf import library_path

    name = wiki if library is None else library
    if name in SAMPLE_LANGUAGES:
        raise WikitrailError(f"{name} is the name of a built-in sample. Choose another name.")
    root = WIKIMEDIA if mirror is None else mirror
    job = download_wiki(wiki, library_path(name), mirror=root, jobs=jobs, force=force, fresh=fresh)
    try:
        report = show_progress(job)
    except KeyboardInterrupt:
        warn("Stopped. Run the same command to go on from here.")
        raise
    report_build(report, as_json)
