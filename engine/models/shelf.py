"""The installed models. Nothing here uses the network or loads llama.cpp."""

import functools
import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from wikitrail.engine.models.catalogue import catalogue, entry_named, reader_named
from wikitrail.engine.models.gguf_check import require_gguf
from wikitrail.engine.user.settings import load_settings
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.home import data_home

SUFFIX = ".gguf"
_NAME = re.compile(r'(?!\.)[^\x00-\x1f/\\:*?"<>|]{1,120}')


@dataclass(frozen=True, slots=True)
class ModelFile:
    name: str
    path: Path


def models_folder() -> Path:
    return data_home() / "models"


def is_model_name(text: str) -> bool:
    """A name is a plain file name on every system, so it cannot lead out of the folder."""
    return bool(_NAME.fullmatch(text)) and not text.lower().endswith(SUFFIX)


def shelved(name: str) -> ModelFile:
    """Where the model of this name lies, or would lie."""
    return ModelFile(name, models_folder() / f"{name}{SUFFIX}")


def installed_models() -> list[ModelFile]:
    """Best first: the catalogue's, then imported ones, then the tests' tiny model."""
    order = {entry.name: place for place, entry in enumerate(catalogue())}
    tiny = {entry.name for entry in catalogue() if entry.role == "tests"}
    paths = models_folder().glob(f"*{SUFFIX}")
    names = [path.stem for path in paths if is_model_name(path.stem) and path.is_file()]
    names.sort(key=lambda name: (name in tiny, order.get(name, len(order)), name))
    return [shelved(name) for name in names]


def find_model(name_or_path: str | None) -> ModelFile:
    """The model of this name, the GGUF file at this path, or with None the best installed."""
    model = _best_installed() if name_or_path is None else _locate(name_or_path)
    require_gguf(model.path)
    return model


def chosen_model(name_or_path: str | None) -> ModelFile:
    """With None, the one in the settings."""
    return find_model(load_settings().model if name_or_path is None else name_or_path)


def _best_installed() -> ModelFile:
    models = installed_models()
    if not models:
        raise WikitrailError("No model is installed. Get one with: wikitrail models pull")
    return models[0]


def _locate(text: str) -> ModelFile:
    is_name = is_model_name(text)
    if is_name and shelved(text).path.is_file():
        return shelved(text)
    if reader := reader_named(text):
        raise WikitrailError(
            f"{text} is the {reader.role}, and cannot chat. It is used by itself once installed. "
            "Give a chat model's name from: wikitrail models list"
        )
    if entry_named(text):
        raise WikitrailError(
            f"The model {text} is not installed. Get it with: wikitrail models pull {text}"
        )
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's raises on ~nobody)
    if not text.strip() or (is_name and not path.exists()):
        raise WikitrailError(
            f"There is no model named '{text}'. Give a GGUF file, or a name from: "
            "wikitrail models list"
        )
    return ModelFile(path.stem, path)


def checksum_path(model: ModelFile) -> Path:
    """Where its SHA-256 was noted as it was installed."""
    return data_home() / "checksums" / f"{model.path.name.removesuffix(SUFFIX)}.sha256"


def checksum_of(path: Path) -> str:
    """SHA-256, which takes seconds the first time."""
    status = path.stat()
    return _sha256(path, (status.st_mtime_ns, status.st_ino, status.st_size))


@functools.cache
def _sha256(path: Path, _version: object) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
