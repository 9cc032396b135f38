"""The user's lasting choices. A command-line flag never changes them."""

import contextlib
import json
import re
from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args, get_origin, get_type_hints

from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.machine.gpus import Device
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import aside_of, settings_path, write_atomically

SETTINGS_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Each choice is a name or a path. No model means the best one installed.

    Those from `strategy` to `theme` are the window's alone. With no `max_turns` or `threads`, the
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


class DamagedSettingsError(WikitrailError):
    """`salvaged` holds the choices that could still be read."""

    def __init__(self, good: dict[str, Any], in_doubt: list[str]) -> None:
        super().__init__(f"{settings_path()} is damaged.")
        guards: dict[str, Any] = dict.fromkeys(in_doubt, True)
        self.salvaged = Settings(**guards | good)
        self.caution = f", but {' and '.join(in_doubt)} mode is on to be safe" if in_doubt else ""


def load_settings() -> Settings:
    """A damaged file is set aside, which is told by one error. The next call succeeds."""
    try:
        return read_settings()
    except DamagedSettingsError as error:
        aside = aside_of(settings_path())
        write_atomically(aside, settings_path().read_bytes(), private=True)
        _write(error.salvaged)
        raise WikitrailError(
            f"The settings were damaged, and were set aside as {aside}. Those that could be read "
            f"are kept, and the rest are the defaults{error.caution}. Check them in the window's "
            "Settings, and try again."
        ) from error


def read_settings() -> Settings:
    """Changes nothing."""
    try:
        content = settings_path().read_bytes()
        stored = json.loads(content)
    except FileNotFoundError:
        return Settings()
    except (ValueError, RecursionError):
        stored = None
    found = stored if isinstance(stored, dict) else _pairs_in(content.decode(errors="replace"))
    version = found.get("format")
    if isinstance(version, int) and version > SETTINGS_FORMAT:
        raise WikitrailError(
            f"{settings_path()} was written by a newer wikitrail. Upgrade this one."
        )
    kinds = get_type_hints(Settings)
    given = {name: found[name] for name in kinds if name in found}
    good = {name: value for name, value in given.items() if _suits(value, kinds[name])}
    if found is not stored or not isinstance(version, int) or good != given:
        # One that is named but cannot be read may have been on.
        guards = (name for name in ("private", "offline") if name.encode() in content)
        raise DamagedSettingsError(good, [name for name in guards if name not in good])
    return Settings(**good)


def is_private() -> bool:
    """Settings that cannot be read may have said so."""
    try:
        return read_settings().private
    except (WikitrailError, OSError):
        return True


def save_settings(settings: Settings) -> None:
    load_settings()  # A damaged or newer file is told, never overwritten.
    _write(settings)


def _write(settings: Settings) -> None:
    stored = {"format": SETTINGS_FORMAT, **asdict(settings)}
    write_atomically(settings_path(), json.dumps(stored, indent=2).encode(), private=True)


def _pairs_in(text: str) -> dict[str, Any]:
    """What broken JSON still says, so that a stray comma does not end private or offline mode."""
    pairs = {}
    for name in re.finditer(r'"(\w+)"\s*:\s*', text):
        with contextlib.suppress(ValueError, RecursionError):
            pairs[name[1]] = json.JSONDecoder().raw_decode(text, name.end())[0]
    return pairs


def _suits(value: object, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    return isinstance(value, kind) and not (type(value) is int and value < 1)
