"""The words in which a run is put to the model."""

from dataclasses import dataclass

from wikitrail.engine.agent.protocols import Message


@dataclass(frozen=True, slots=True)
class Script:
    """How one strategy talks to the model. With no `thought_label`, the model only acts.

    The turns are patterns of `text` and `question`. If there are `answers`, Finish takes one of
    them. After a Finish, the `reply_label` asks for the answer in sentences.
    """

    system: str
    first_turn: str
    later_turn: str
    last_turn: str
    thought_label: str | None
    action_label: str
    reply_label: str = ""
    answers: tuple[str, ...] = ()
    examples: tuple[Message, ...] = ()

    def turn(self, pattern: str, question: str, text: str) -> Message:
        return Message("user", pattern.format(text=text, question=question))

    def lead(self, thought: str | None) -> str:
        """A reply, up to its action."""
        if self.thought_label is None or thought is None:
            return self.action_label
        return f"{self.thought_label} {thought}\n{self.action_label}"
