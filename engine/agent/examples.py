"""Worked examples, which show the model how a world is played."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Turn:
    """An action as the model should write it, what came of it, and the thought before it."""

    action: str
    observation: str = ""
    thought: str | None = None


@dataclass(frozen=True, slots=True)
class Example:
    task: str
    turns: Sequence[Turn]
