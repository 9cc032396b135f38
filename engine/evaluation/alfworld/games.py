"""Finds game files, and draws evenly from the six types of task."""

import hashlib
import os
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from wikitrail.index.system.errors import WikitrailError

TASK_TYPES = (
    "pick_and_place_simple",
    "pick_clean_then_place_in_recep",
    "pick_heat_then_place_in_recep",
    "pick_cool_then_place_in_recep",
    "look_at_obj_in_light",
    "pick_two_obj_and_place",
)
_SUFFIX = ".tw-pddl"


class Game(NamedTuple):
    """`name` is the path from the task's folder on, the same wherever the games lie."""

    task_type: str
    name: str
    path: Path


def find_games(folder: Path) -> tuple[list[Game], list[Path]]:
    """The games at any depth, and the game files that are of none of the six types."""
    if not folder.is_dir():
        hint = "Unpack it first" if folder.is_file() else "Check the path"
        raise WikitrailError(f"{folder} is not a folder. {hint}, and give the folder of games.")
    paths = sorted(
        Path(parent, name).absolute()
        for parent, _, names in os.walk(folder.resolve(), followlinks=True)
        for name in names
        if name.endswith(_SUFFIX) and not name.startswith(".")
    )
    found = {path: _game_at(path) for path in paths}
    games = list({game.name: game for game in found.values() if game}.values())
    if not games:
        raise WikitrailError(
            f"There are no ALFWorld games in {folder}. A game is TASK/TRIAL/game{_SUFFIX}, where "
            f"TASK begins with its type, such as {TASK_TYPES[0]}. Unpack any archive first."
        )
    return games, [path for path, game in found.items() if not game]


def draw_games(games: list[Game], limit: int | None) -> list[Game]:
    """A larger draw holds every smaller one. A type's games stay together, and share a prompt."""
    shuffled = sorted(games, key=lambda game: hashlib.sha256(os.fsencode(game.name)).digest())
    by_type = ([game for game in shuffled if game.task_type == name] for name in TASK_TYPES)
    drawn = [game for turn in zip_longest(*by_type) for game in turn if game][:limit]
    return sorted(drawn, key=lambda game: TASK_TYPES.index(game.task_type))


def _game_at(path: Path) -> Game | None:
    for folder in path.parents:
        if (task_type := folder.name.partition("-")[0]) in TASK_TYPES:
            return Game(task_type, path.relative_to(folder.parent).as_posix(), path)
    return None
