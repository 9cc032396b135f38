"""The list of unfinished jobs, which outlasts a restart."""

import json
from collections.abc import Sequence
from pathlib import Path

from wikitrail.engine.upkeep.jobs.job import BackgroundJob
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import data_home, set_aside, write_atomically

JOBS_FORMAT = 1


def load_jobs() -> list[BackgroundJob]:
    try:
        stored = json.loads(_path().read_bytes())
        if stored["format"] > JOBS_FORMAT:
            raise WikitrailError(f"{_path()} was written by a newer wikitrail. Upgrade this one.")
        jobs = [BackgroundJob(c["kind"], c["name"], tuple(c["sources"])) for c in stored["chores"]]
    except FileNotFoundError:
        return []
    except (ValueError, TypeError, KeyError) as error:
        raise WikitrailError(
            f"The list of unfinished downloads is damaged, and was set aside as "
            f"{set_aside(_path())}. Start each again, and it goes on from where it was."
        ) from error
    return [job for job in jobs if job.is_lasting]


def remember(added: Sequence[BackgroundJob] = (), ended: Sequence[BackgroundJob] = ()) -> None:
    """Changes only these, since another window may have jobs of its own."""
    jobs = [c for c in dict.fromkeys([*load_jobs(), *added]) if c not in ended]
    listed = [{"kind": c.kind, "name": c.name, "sources": c.sources} for c in jobs]
    stored = {"format": JOBS_FORMAT, "chores": listed}
    write_atomically(_path(), json.dumps(stored, indent=2).encode(), private=True)


def _path() -> Path:
    return data_home() / "chores.json"
