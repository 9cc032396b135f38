"""Opens the library and the model that are named, or with None those in the settings."""

from wikitrail.engine.llm.process import CONTEXT_TOKENS, LlamaModel
from wikitrail.engine.machine.gpus import Device
from wikitrail.engine.models.shelf import chosen_model
from wikitrail.engine.user.settings import load_settings
from wikitrail.index.library.protocol import Library
from wikitrail.index.shelf.libraries import opening_library
from wikitrail.index.system.jobs import Job


def opening(choice: str | None) -> Job[Library]:
    return opening_library(load_settings().library if choice is None else choice)


def open_model(
    choice: str | None, threads: int | None, device: Device, context_tokens: int = CONTEXT_TOKENS
) -> LlamaModel:
    """It loads when it is first used."""
    return LlamaModel(chosen_model(choice).path, threads, device, context_tokens)
