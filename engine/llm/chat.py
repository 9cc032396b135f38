"""A model's own chat template, reduced to the text that stands between messages.

Templates act on what a message says (`/think`, `</think>`), so they are shown only placeholders.
A prompt is what the template renders, with these exceptions:

- The date is fixed, since a saved prefix would otherwise last for a day.
- Instructions open the first user turn if the template refuses or drops them (Gemma 2), or moves
  them to the latest turn (Mistral-Nemo), which would have the whole conversation read again.
- The reply starts where its text does: after a think block that the template leaves open
  (R1-Distill), and in the channel that earlier replies have (gpt-oss).
"""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from wikitrail.engine.agent.protocols import Message
from wikitrail.index.system.errors import WikitrailError

TODAY = date(2026, 1, 1)

_PLACEHOLDER = re.compile(r"WIKITRAIL(\d+)MESSAGE")
_WHITE_SPACE = "".join(filter(str.isspace, map(chr, range(0x3001))))
_OPEN_THOUGHT = re.compile(r"<think>(\s*)\Z")
_FOR_BASE_MODELS = "{% for message in messages %}{{ message.content }}\n\n{% endfor %}"
_UNUSABLE = (
    "This model's chat template cannot be used. Choose an instruction-tuned model; "
    "`wikitrail models list` names some."
)


class Part(NamedTuple):
    """The template's text before a message, and as much of the message as the template keeps."""

    joint: str
    text: str


class _Formatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        return TODAY.strftime(f)


class ChatLayout:
    def __init__(self, template: str | None, *, bos: str, eos: str) -> None:
        try:
            self._formatter = _Formatter(template or _FOR_BASE_MODELS, eos_token=eos, bos_token=bos)
        except Exception as error:
            raise WikitrailError(_UNUSABLE) from error
        roles = ["system", "user", "assistant", "user"]
        self._has_system = self._joints(roles) is not None
        roles = roles if self._has_system else roles[1:]
        if not (joints := self._joints(roles)):
            raise WikitrailError(_UNUSABLE)
        self._reply_opening = _reply_opening(invitation=joints[-1], earlier=joints[-3])
        self._trimmed = {role: self._trimmed_ends(roles, role) for role in roles}

    def parts(self, messages: Sequence[Message]) -> list[Part]:
        """One for each message. The last is left open, for the model to go on from."""
        if messages[0].role == "system" and not self._has_system:
            first, *others = self.parts(messages[1:])
            before, after = self._trimmed["user"]
            text = messages[1].text.rstrip(after) if others else messages[1].text
            return [Part(first.joint, messages[0].text.lstrip(before)), Part("\n\n", text), *others]
        roles = [message.role for message in messages]
        is_reply = roles[-1] == "assistant"
        if not (joints := self._joints(roles[:-1] if is_reply else roles)):
            raise WikitrailError(_UNUSABLE)
        if is_reply:
            joints[-1] += self._reply_opening
        texts = [text.lstrip(self._trimmed[role][0]) for role, text in messages]
        texts[:-1] = (
            t.rstrip(self._trimmed[r][1]) for r, t in zip(roles, texts[:-1], strict=False)
        )
        return list(map(Part, joints, texts))

    def _joints(self, roles: Sequence[str]) -> list[str] | None:
        """Before each message and before the reply. None unless each shows once, in its place."""
        pieces = _PLACEHOLDER.split(self._render(roles, ["{}"] * len(roles)))
        return pieces[::2] if list(map(int, pieces[1::2])) == list(range(len(roles))) else None

    def _trimmed_ends(self, roles: Sequence[str], role: str) -> tuple[str, str]:
        """The white space that the template takes from the start and the end of a message."""
        plain = self._render(roles, ["{}"] * len(roles))

        def ignores(form: str) -> bool:
            return plain == self._render(roles, [form if r == role else "{}" for r in roles])

        return (
            _WHITE_SPACE if ignores(" {}") else "\n" * ignores("\n{}"),
            _WHITE_SPACE if ignores("{} ") else "\n" * ignores("{}\n"),
        )

    def _render(self, roles: Sequence[str], forms: Sequence[str]) -> str:
        messages = [
            {"role": role, "content": form.format(f"WIKITRAIL{place}MESSAGE")}
            for place, (role, form) in enumerate(zip(roles, forms, strict=True))
        ]
        try:
            return self._formatter(messages=messages, enable_thinking=False).prompt  # type: ignore[arg-type]
        except Exception:  # noqa: BLE001  A template is foreign code; refusing a role is one outcome.
            return ""


def _reply_opening(invitation: str, earlier: str) -> str:
    """What a model would itself write between the template's invitation and its reply's text."""
    if thought := _OPEN_THOUGHT.search(invitation):
        return "\n</think>\n\n" if thought[1] else "</think>"
    return earlier.removeprefix(invitation) if earlier.startswith(invitation) else ""
