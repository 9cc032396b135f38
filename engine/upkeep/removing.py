"""Removing a library, which the settings may name."""

from dataclasses import replace
from pathlib import Path

from wikitrail.engine.user.settings import Settings, load_settings, save_settings
from wikitrail.index.shelf.libraries import library_path, removal_path, remove_library


def remove_and_unchoose(name_or_path: str) -> Path:
    settings = load_settings()
    is_chosen = library_path(settings.library) == removal_path(name_or_path)
    folder = remove_library(name_or_path)
    if is_chosen:
        save_settings(replace(load_settings(), library=Settings().library))
    return folder
