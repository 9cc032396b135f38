"""The words in which a run is put to the model."""

import re
from dataclasses import dataclass

from wikitrail.engine.agent.protocols import Message


@dataclass(frozen=True, slots=True)
class Script:
    """How one strategy talks to the model. With no `thought_label`, the model only acts.

    The turns are patterns of `text`, `question` and `focus`: what the question asks for, repeated
    after it, since a small model loses that in a long one. If there are `answers`, Finish takes
    one of them.
    """

    system: str
    first_turn: str
    later_turn: str
    last_turn: str
    thought_label: str | None
    action_label: str
    focus: str
    answers: tuple[str, ...] = ()
    examples: tuple[Message, ...] = ()

    def turn(self, pattern: str, question: str, text: str) -> Message:
        asked = focus_of(question, self.focus)
        focus = f" {asked[0].upper()}{asked[1:]}?" if asked else ""
        return Message("user", pattern.format(text=text, question=question, focus=focus))

    def lead(self, thought: str | None) -> str:
        """A reply, up to its action."""
        if self.thought_label is None or thought is None:
            return self.action_label
        return f"{self.thought_label} {thought}\n{self.action_label}"


def focus_of(question: str, pattern: str) -> str:
    """The words that say what a question asks for, such as "which river"; there may be none."""
    match = re.search(pattern, question)
    return match[match.lastgroup] if match and match.lastgroup else ""
