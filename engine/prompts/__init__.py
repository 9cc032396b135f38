"""The words that the model reads, one data file to a language."""

import functools
import tomllib
from dataclasses import dataclass
from importlib import resources

from wikitrail.engine.protocols import Message


@dataclass(frozen=True, slots=True)
class Prompts:
    """`yes_or_no` and `choice` are regular expressions; the rest are `str.format` patterns."""

    system: str
    examples: tuple[Message, ...]
    observation: str
    last_observation: str
    thought_label: str
    action_label: str
    nothing_found: str
    nothing_new: str
    no_match: str
    no_more_matches: str
    second_reading: str
    yes_or_no: str
    choice: str


@functools.cache
def load_prompts(language: str) -> Prompts:
    """The prompts in that language, or in English where there are none."""
    folder = resources.files(__package__)
    source = folder / f"{language.partition('-')[0]}.toml"
    if not source.is_file():
        source = folder / "en.toml"
    fields = tomllib.loads(source.read_text(encoding="utf-8"))
    examples = []
    for turn in fields.pop("examples"):
        shown = fields["observation"].format(question=turn["question"], text=turn["observation"])
        reply = f"{fields['thought_label']} {turn['thought']}\n"
        reply += f"{fields['action_label']} {turn['action']}"
        examples += [Message("user", shown), Message("assistant", reply)]
    return Prompts(examples=tuple(examples), **fields)
