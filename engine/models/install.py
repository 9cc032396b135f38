"""Puts models on the shelf and takes them off. A model appears by one rename, once whole."""

import hashlib
import os
import shutil
from dataclasses import replace
from pathlib import Path

from wikitrail.engine.models.catalogue import (
    CatalogueEntry,
    Conversion,
    catalogue,
    entry_for,
    entry_named,
)
from wikitrail.engine.models.convert import convert
from wikitrail.engine.models.gguf_check import require_whole_gguf
from wikitrail.engine.models.hub import source_files
from wikitrail.engine.models.memory import memory_for_models
from wikitrail.engine.models.quantize import quantize
from wikitrail.engine.models.shelf import (
    ModelFile,
    checksum_of,
    checksum_path,
    is_model_name,
    models_folder,
    shelved,
)
from wikitrail.engine.settings import load_settings, save_settings
from wikitrail.index.disk import require_space, size_text
from wikitrail.index.errors import BusyError, WikitrailError
from wikitrail.index.home import write_atomically
from wikitrail.index.jobs import Job, Notice, Progress
from wikitrail.index.network import OfflineError
from wikitrail.index.transfer import download, exclusive

_COPY_CHUNK_BYTES = 4 * 1024 * 1024


def pull_model(name: str | None = None) -> Job[ModelFile]:
    """With no name: the default, or the fallback when the default cannot be had or used."""
    if name is None:
        return (yield from _pull_default())
    entry = entry_named(name)
    if entry is None:
        known = ", ".join(entry.name for entry in catalogue())
        raise WikitrailError(
            f"The catalogue has no model '{name}'. Choose from {known}, or bring your own with: "
            "wikitrail models import FILE"
        )
    return (yield from _pull(entry))


def import_model(source: Path, name: str | None = None) -> Job[ModelFile]:
    """Copy a GGUF file in. A catalogue model's own file gets the catalogue's name."""
    require_whole_gguf(source)
    if name is None:
        name = next((e.name for e in catalogue() if e.source == source.name), source.stem)
    if not is_model_name(name):
        raise WikitrailError(f"'{name}' cannot name a model. Choose a plain word with --name.")
    model, work = shelved(name), _work_folder(name)
    with exclusive(work, name):
        if model.path.exists():
            raise WikitrailError(
                f"A model named {name} is installed. Choose another name with --name, or first "
                f"run: wikitrail models remove {name}"
            )
        work.mkdir(exist_ok=True)
        draft = work / "draft.gguf"
        try:
            yield from _copy(source, draft)
            _shelve(draft, model)
        finally:
            draft.unlink(missing_ok=True)
    return model


def remove_model(name: str) -> ModelFile:
    """Delete an installed model, and any unfinished download of it."""
    model, work = shelved(name), _work_folder(name)
    if not is_model_name(name) or not (os.path.lexists(model.path) or work.exists()):
        raise WikitrailError(
            f"No installed model is named '{name}'. Give a name, not a path, from: "
            "wikitrail models list"
        )
    settings = load_settings()
    with exclusive(work, name):
        model.path.unlink(missing_ok=True)
        checksum_path(model).unlink(missing_ok=True)
        if work.exists():
            shutil.rmtree(work)
    if settings.model == name:
        save_settings(replace(settings, model=None))
    return model


def verify_model(model: ModelFile) -> bool:
    """Raises if it is damaged. Returns whether there was a checksum to tell that by."""
    require_whole_gguf(model.path)
    recorded = checksum_path(model)
    if recorded.exists() and recorded.read_bytes() != checksum_of(model).encode():
        raise WikitrailError(
            f"{model.name} has changed since it was installed. Remove it, and get it again."
        )
    return recorded.exists()


def _work_folder(name: str) -> Path:
    return models_folder() / ".unfinished" / name


def _pull_default() -> Job[ModelFile]:
    default, fallback = entry_for("default"), entry_for("fallback")
    obstacle = None if shelved(default.name).path.exists() else _memory_shortage(default)
    if obstacle is None:
        try:
            return (yield from _pull(default))
        except (BusyError, OfflineError):
            raise
        except WikitrailError as error:
            if any(path.stat().st_size for path in _work_folder(default.name).rglob("*.partial")):
                raise  # It can be had: going on is less work than fetching the fallback.
            obstacle = f"The default model, {default.name}, could not be fetched: {error}"
    yield Notice(f"{obstacle}\nTaking the fallback, {fallback.name}.")
    return (yield from _pull(fallback))


def _memory_shortage(entry: CatalogueEntry) -> str | None:
    available = memory_for_models()
    if entry.memory <= available:
        return None
    return (
        f"{entry.name} needs about {size_text(entry.memory)} of memory, and this machine can "
        f"spare {size_text(available)}."
    )


def _pull(entry: CatalogueEntry) -> Job[ModelFile]:
    model, work = shelved(entry.name), _work_folder(entry.name)
    if model.path.exists():
        try:
            require_whole_gguf(model.path)
        except WikitrailError:
            yield Notice(f"The installed {entry.name} is damaged, and will be replaced.")
        else:
            return model
    with exclusive(work, entry.name):
        if shortage := _memory_shortage(entry):
            yield Notice(shortage)
        finished = yield from _fetch(entry, work)
        require_whole_gguf(finished)
        _shelve(finished, model)
    return model


def _fetch(entry: CatalogueEntry, work: Path) -> Job[Path]:
    files = yield from source_files(entry)
    size = sum(file.size for file in files)
    # Named by content, so that the bytes of two revisions are never joined.
    folder = work / hashlib.sha256("".join(f.digest for f in files).encode()).hexdigest()[:12]
    announcement = f"{entry.name} ({entry.licence}): {size_text(size)} from {entry.repository}"
    if not isinstance(entry.source, Conversion):
        yield Notice(f"{announcement}.")
        return (yield from download(files, folder, entry.name))[0]
    yield Notice(f"{announcement}, converted here to {size_text(entry.size)}.")
    unquantized, quantized = work / "unquantized.gguf", work / "draft.gguf"
    for leftover in (unquantized, quantized):
        leftover.unlink(missing_ok=True)
    yield from download(files, folder, entry.name, working_space=size + entry.size)
    try:
        yield from convert(folder, unquantized, entry.name, entry.source.pre_tokenizer)
        yield from quantize(unquantized, quantized, entry.source.quantization, entry.size)
    except BaseException:
        quantized.unlink(missing_ok=True)
        raise
    finally:
        unquantized.unlink(missing_ok=True)
    return quantized


def _copy(source: Path, target: Path) -> Job[None]:
    size = source.stat().st_size
    require_space(target.parent, size)
    with source.open("rb") as original, target.open("wb") as copy:
        while chunk := original.read(_COPY_CHUNK_BYTES):
            copy.write(chunk)
            yield Progress(f"Copying {source.name}", copy.tell(), size, "bytes")


def _shelve(finished: Path, model: ModelFile) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    write_atomically(checksum_path(model), checksum_of(ModelFile(model.name, finished)).encode())
    finished.replace(model.path)
    shutil.rmtree(_work_folder(model.name))
