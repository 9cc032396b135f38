"""An environment that someone else wrote, held to what the loop relies on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from wikitrail.engine.agent import actions
from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.game_transcript import is_command
from wikitrail.engine.agent.steps import Step, told


@dataclass(frozen=True, slots=True)
class Action:
    """A whole command is a `verb` with no argument."""

    verb: str
    argument: str = ""


class Environment(Protocol):
    @property
    def verbs(self) -> Sequence[str]:
        """What the model may do now. It is read again for each turn."""

    def act(self, action: Action) -> str:
        """Carry the action out, and say what came of it."""


class CustomWorld:
    def __init__(self, environment: Environment, *, commands: bool) -> None:
        self._environment, self._commands = environment, commands

    @property
    def verbs(self) -> list[str]:
        given = self._environment.verbs
        if isinstance(given, str) or callable(given):
            raise TypeError("An environment's `verbs` is a list of texts, or a property with one.")
        verbs = list(dict.fromkeys(given))
        for verb in verbs:
            if verb == FINISH:
                raise ValueError(f"{FINISH} is the loop's own verb. Leave it out of `verbs`.")
            if self._commands and not is_command(verb):
                raise ValueError(f"{verb!r} is empty, or begins as a thought does. Reword it.")
            if not (self._commands or re.fullmatch(r"\w+", verb)):
                raise ValueError(f"{verb!r} is not one word. For whole commands: commands=True")
        return verbs

    def act(self, action: actions.Action) -> Step:
        observation = self._environment.act(Action(action.verb, action.argument))
        if not isinstance(observation, str):
            raise TypeError(f"An environment's `act` returns a text, not {observation!r}.")
        return told(observation)
