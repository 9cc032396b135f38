"""The user's lasting choices. A command-line flag never changes them."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args, get_origin, get_type_hints

from wikitrail.engine.llm.messages import Device
from wikitrail.engine.strategies.names import StrategyName
from wikitrail.index.errors import WikitrailError
from wikitrail.index.home import settings_path, write_atomically

SETTINGS_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Each choice is a name or a path. No model means the best one installed.

    Those from `strategy` to `private` are the window's alone. With no `max_turns` or `threads`, the
    strategy and the machine decide.
    """

    library: str = "sample"
    model: str | None = None
    strategy: StrategyName = "react"
    max_turns: int | None = None
    threads: int | None = None
    device: Device = "auto"
    language: Literal["system", "en", "ja"] = "system"
    theme: Literal["system", "light", "dark"] = "system"
    private: bool = False
    offline: bool = False


def load_settings() -> Settings:
    path = settings_path()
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
        case {"format": int()}:
            kinds = get_type_hints(Settings)
            values = {name: stored[name] for name in kinds if name in stored}
            if all(_suits(value, kinds[name]) for name, value in values.items()):
                return Settings(**values)
    raise damaged


def _suits(value: object, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    return isinstance(value, kind) and not (type(value) is int and value < 1)


def save_settings(settings: Settings) -> None:
    load_settings()  # A damaged or newer file is told, never overwritten.
    stored = {"format": SETTINGS_FORMAT, **asdict(settings)}
    write_atomically(settings_path(), json.dumps(stored, indent=2).encode())
