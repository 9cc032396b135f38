"""What is known about claims in a language: telling words, and claims with known verdicts."""

import functools
import re
from collections.abc import Mapping
from typing import NamedTuple

from wikitrail.engine.claims.verdict import VERDICTS, Label
from wikitrail.engine.prompts import prompt_file


class KnownClaim(NamedTuple):
    passage: str
    claim: str
    verdict: Label


class Known(NamedTuple):
    negation: re.Pattern[str]
    exclusion: re.Pattern[str]
    light: re.Pattern[str]
    notes: Mapping[str, str]
    with_passages: tuple[KnownClaim, ...]
    from_memory: tuple[KnownClaim, ...]


@functools.cache
def known_of(language: str) -> Known:
    file = prompt_file(language, "known-")
    with_passages, from_memory = (
        tuple(
            KnownClaim(entry["text"], claim, verdict)
            for entry in file[name]
            for claim, verdict in zip(entry["claims"], VERDICTS, strict=True)
        )
        for name in ("passages", "memories")
    )
    patterns = {name: re.compile(pattern) for name, pattern in file["patterns"].items()}
    return Known(
        **patterns, notes=file["notes"], with_passages=with_passages, from_memory=from_memory
    )
