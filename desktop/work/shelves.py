"""What is installed, with the sizes that take a walk of the disk to learn."""

from typing import NamedTuple

from wikitrail.engine.models.memory import memory_for_models
from wikitrail.engine.models.shelf import ModelFile, installed_models
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.shelf.libraries import library_size, survey_shelf


class Shelves(NamedTuple):
    """Sizes are bytes. `unusable` says by name what is wrong with a library."""

    libraries: dict[LibraryInfo, int]
    unusable: dict[str, str]
    models: dict[ModelFile, int]
    memory: int


def survey() -> Shelves:
    usable, unusable = survey_shelf()
    libraries = {info: library_size(info.path) for info in usable}
    models = {model: model.path.stat().st_size for model in installed_models()}
    return Shelves(libraries, unusable, models, memory_for_models())
