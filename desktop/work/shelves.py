"""What is installed, with the sizes that take a walk of the disk to learn."""

from typing import NamedTuple

from wikitrail.engine.models.catalogue import ReaderEntry
from wikitrail.engine.models.memory import memory_for_models
from wikitrail.engine.models.readers.languages import wanted_readers
from wikitrail.engine.models.readers.shelf import installed_readers
from wikitrail.engine.models.shelf import ModelFile, installed_models
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.shelf.libraries import library_size, survey_shelf


class Shelves(NamedTuple):
    """Sizes are bytes. `unusable` says by name what is wrong with a library.

    `readers_to_come` are those that the download of a chat model would bring along.
    """

    libraries: dict[LibraryInfo, int]
    unusable: dict[str, str]
    models: dict[ModelFile, int]
    readers: dict[str, int]
    readers_to_come: tuple[ReaderEntry, ...]
    memory: int


def survey() -> Shelves:
    usable, unusable = survey_shelf()
    libraries = {info: library_size(info.path) for info in usable}
    models = {model: model.path.stat().st_size for model in installed_models()}
    readers = {reader.name: reader.path.stat().st_size for reader in installed_readers()}
    to_come = tuple(entry for entry in wanted_readers() if entry.name not in readers)
    return Shelves(libraries, unusable, models, readers, to_come, memory_for_models())
