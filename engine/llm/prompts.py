"""Conversations as tokens: those of the template's whole rendering, but for the model's own turns.

A turn that the model wrote stays as it lies in the cache, so that nothing is read twice. It keeps
the model's spelling, its white space, and the empty think block that Qwen3's template would drop.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.agent.protocols import Message
from wikitrail.engine.llm.chat import ChatLayout, Part
from wikitrail.engine.llm.vocabulary import Vocabulary


class _Written(NamedTuple):
    """A conversation up to the end of a reply."""

    earlier: tuple[Message, ...]
    text: str
    tokens: list[int]

    def begins(self, messages: Sequence[Message]) -> bool:
        place = len(self.earlier)
        return (
            place < len(messages)
            and tuple(messages[:place]) == self.earlier
            and messages[place].role == "assistant"
            and messages[place].text.startswith(self.text)
        )


class Prompts:
    def __init__(self, vocabulary: Vocabulary, template: str | None) -> None:
        self._vocabulary = vocabulary
        self._layout = ChatLayout(template, bos=vocabulary.bos, eos=vocabulary.eos)
        self._written: list[_Written] = []

    def tokens(self, messages: Sequence[Message]) -> list[int]:
        parts = self._layout.parts(messages)
        known = [written for written in self._written if written.begins(messages)]
        if not known:
            return self._vocabulary.prompt_tokens(self._joined(parts))
        earlier, text, tokens = known[-1]
        whole, (own, *later) = messages[len(earlier)].text, parts[len(earlier) :]
        rest = Part("", whole[len(text) : whole.find(own.text) + len(own.text)])
        return tokens + self._vocabulary.further_tokens(self._joined([rest, *later]))

    def fixed_tokens(self, messages: Sequence[Message], count: int) -> list[int]:
        """For the first `count` messages. The last token may yet merge with what follows."""
        parts = self._layout.parts(messages)[:count]
        return self._vocabulary.prompt_tokens(self._joined(parts)) if parts else []

    def remember(self, messages: Sequence[Message], reply: str, tokens: list[int]) -> None:
        """`tokens` are the prompt's and the reply's. Other conversations are forgotten."""
        self._written = [written for written in self._written if written.begins(messages)]
        if reply:
            self._written.append(_Written(tuple(messages[:-1]), messages[-1].text + reply, tokens))

    def _joined(self, parts: Sequence[Part]) -> str:
        return "".join(joint + self._vocabulary.defused(text) for joint, text in parts)
