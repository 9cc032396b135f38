"""The commands and flags that the command line has."""

import typer

from wikitrail.scripts.cli import app


def flags_by_command():
    return dict(_walk("wikitrail", typer.main.get_command(app)))


def _walk(name, command):
    shown = [option for option in command.params if not option.hidden]
    names = (flag for option in shown for flag in (*option.opts, *option.secondary_opts))
    yield name, sorted(flag for flag in names if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from _walk(f"{name} {word}", inner)
