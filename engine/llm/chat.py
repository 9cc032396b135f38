"""A model's own chat template, reduced to the fixed text that stands between messages.

Rendering a whole conversation again can change its earlier turns (Qwen3 does), which would
spoil the cached prefix, and would pass page text through the template. So the template is
rendered only with placeholders, and conversations are put together from its joints.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from wikitrail.engine.agent.protocols import Message
from wikitrail.index.system.errors import WikitrailError

_PLACEHOLDER = "WIKITRAILMESSAGE"
_FOR_BASE_MODELS = "{% for message in messages %}{{ message.content }}\n\n{% endfor %}"


@dataclass(frozen=True, slots=True)
class ChatLayout:
    start: str
    system_to_user: str
    user_to_assistant: str
    assistant_to_user: str

    @classmethod
    def from_template(cls, template: str | None, *, bos: str, eos: str) -> "ChatLayout":
        turns = ["user", "assistant", "user"]
        for roles in (["system", *turns], turns):
            joints = _joints(template or _FOR_BASE_MODELS, roles, bos, eos)
            if len(joints) == len(roles) + 1:
                return cls(
                    start=joints[0],
                    # Without a system role, the instructions open the first user turn.
                    system_to_user=joints[1] if "system" in roles else "\n\n",
                    user_to_assistant=joints[-1],
                    assistant_to_user=joints[-2],
                )
        raise WikitrailError(
            "This model's chat template cannot be used. Choose an instruction-tuned model; "
            "`wikitrail models list` names some."
        )

    def joints(self, messages: Sequence[Message]) -> list[str]:
        """The template's text before each message."""
        after = {
            "system": self.system_to_user,
            "user": self.user_to_assistant,
            "assistant": self.assistant_to_user,
        }
        return [self.start, *(after[message.role] for message in messages[:-1])]


def _joints(template: str, roles: Sequence[str], bos: str, eos: str) -> list[str]:
    messages = [{"role": role, "content": _PLACEHOLDER} for role in roles]
    try:
        formatter = Jinja2ChatFormatter(template, eos_token=eos, bos_token=bos)
        rendered = formatter(messages=messages, enable_thinking=False)  # type: ignore[arg-type]
    except Exception:  # noqa: BLE001  A template is foreign code; refusing a role is one outcome.
        return []
    return rendered.prompt.split(_PLACEHOLDER)
