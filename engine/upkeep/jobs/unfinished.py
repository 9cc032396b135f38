"""The list of unfinished chores, which outlasts a restart."""

import json
from collections.abc import Sequence
from pathlib import Path

from wikitrail.engine.upkeep.jobs.job import Chore
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import data_home, set_aside, write_atomically

CHORES_FORMAT = 1


def load_chores() -> list[Chore]:
    try:
        stored = json.loads(_path().read_bytes())
        if stored["format"] > CHORES_FORMAT:
            raise WikitrailError(f"{_path()} was written by a newer wikitrail. Upgrade this one.")
        chores = [Chore(c["kind"], c["name"], tuple(c["sources"])) for c in stored["chores"]]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError, KeyError) as error:
        raise WikitrailError(
            f"The list of unfinished downloads is damaged, and was set aside as "
            f"{set_aside(_path())}. Start each again, and it goes on from where it was."
        ) from error
    return [chore for chore in chores if chore.is_lasting]


def remember(added: Sequence[Chore] = (), ended: Sequence[Chore] = ()) -> None:
    """Changes only these, since another window may have chores of its own."""
    chores = [c for c in dict.fromkeys([*load_chores(), *added]) if c not in ended]
    listed = [{"kind": c.kind, "name": c.name, "sources": c.sources} for c in chores]
    stored = {"format": CHORES_FORMAT, "chores": listed}
    write_atomically(_path(), json.dumps(stored, indent=2).encode(), private=True)


def _path() -> Path:
    return data_home() / "chores.json"
