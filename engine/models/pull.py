"""Downloads a catalogue model, and converts it if need be."""

import hashlib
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
from wikitrail.engine.models.install import shelve, work_folder
from wikitrail.engine.models.memory import memory_for_models
from wikitrail.engine.models.quantize import quantize
from wikitrail.engine.models.shelf import (
    ModelFile,
    shelved,
)
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.jobs import Job, Notice
from wikitrail.index.system.network import OfflineError
from wikitrail.index.system.transfer import download, exclusive
from wikitrail.index.system.wording import size_text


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


def _pull_default() -> Job[ModelFile]:
    default, fallback = entry_for("default"), entry_for("fallback")
    obstacle = None if shelved(default.name).path.exists() else _memory_shortage(default)
    if obstacle is None:
        try:
            return (yield from _pull(default))
        except (BusyError, OfflineError):
            raise
        except WikitrailError as error:
            if any(path.stat().st_size for path in work_folder(default.name).rglob("*.partial")):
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
    model, work = shelved(entry.name), work_folder(entry.name)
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
        shelve(finished, model)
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
