"""What is known of a wiki's language: rules/common.toml, then the language's own file."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Language:
    """The tables of the rule files, which docs/extraction.md describes."""

    comma: str
    space: str
    brackets: str
    thousands: str
    decimal: str
    dates: Mapping[str, str]
    months: tuple[str, ...]
    words: Mapping[str, frozenset[str]]
    templates: Mapping[str, str]  # a name or a pattern of names, and its rule
    labels: Mapping[str, str]
    template_labels: Mapping[str, Mapping[str, str]]
    label_fields: Mapping[str, str]
    units: Mapping[str, str]
    scales: Mapping[str, str]
    currencies: Mapping[str, str]
    countries: Mapping[str, str]
    language_names: Mapping[str, str]


def load_language(code: str) -> Language:
    available = {file.name: file for file in (files(__package__) / "rules").iterdir()}
    names = ("common.toml", f"{code.lower().partition('-')[0]}.toml")
    layers = [tomllib.loads(available[n].read_text("utf-8")) for n in names if n in available]

    def merged(table: str) -> dict[str, Any]:
        return {key: value for layer in layers for key, value in layer.get(table, {}).items()}

    def listed(table: str) -> list[tuple[str, list[str]]]:
        entries = (entry for layer in layers for entry in layer.get(table, {}).items())
        return [(key, _split(names)) for key, names in entries]

    words: dict[str, frozenset[str]] = {}
    for key, names_listed in listed("words"):
        words[key] = words.get(key, frozenset()).union(names_listed)
    template_labels: dict[str, dict[str, str]] = {}
    for layer in layers:
        for group, labels in layer.get("template_labels", {}).items():
            for name in _split(group):
                template_labels.setdefault(name, {}).update(labels)
    style = merged("style")
    return Language(
        comma=style["comma"],
        space=style["space"],
        brackets=style["brackets"],
        thousands=style["thousands"],
        decimal=style["decimal"],
        dates=merged("dates"),
        months=tuple(_split(style["months"])),
        words=words,
        templates={name: rule for rule, group in listed("templates") for name in group},
        labels=merged("labels"),
        template_labels=template_labels,
        label_fields=merged("label_fields"),
        units=merged("units"),
        scales=merged("scales"),
        currencies=_by_code(style["currencies"]),
        countries=_by_code(style["countries"]),
        language_names=_by_code(style["languages"]),
    )


def _by_code(entries: str) -> dict[str, str]:
    """Entries read `DEU GER=Germany`."""
    pairs = (entry.split("=") for entry in _split(entries))
    return {code: name for codes, name in pairs for code in codes.split()}


def _split(names: str) -> list[str]:
    return [name.strip() for name in names.replace("\n", ",").split(",") if name.strip()]
