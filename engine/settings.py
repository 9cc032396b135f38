"""The user's lasting choices. A command-line flag never changes them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from wikitrail.index.errors import WikitrailError
from wikitrail.index.home import data_home, write_atomically

SETTINGS_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Each choice is a name or a path. No model means the best one installed."""

    library: str = "sample"
    model: str | None = None


def _settings_path() -> Path:
    return data_home() / "settings.json"


def load_settings() -> Settings:
    path = _settings_path()
    damaged = WikitrailError(f"{path} is damaged. Mend it, or delete it to use the defaults.")
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        return Settings()
    except ValueError as error:
        raise damaged from error
    match stored:
        case {"format": int(version)} if version > SETTINGS_FORMAT:
            raise WikitrailError(f"{path} was written by a newer wikitrail. Upgrade this one.")
        case {"format": int(), "library": str(library), "model": str() | None as model}:
            return Settings(library, model)
    raise damaged


def save_settings(settings: Settings) -> None:
    load_settings()  # A damaged or newer file is told, never overwritten.
    stored = {"format": SETTINGS_FORMAT, **asdict(settings)}
    write_atomically(_settings_path(), json.dumps(stored, indent=2).encode())
