import pytest

from wikitrail.engine.agent.protocols import Message
from wikitrail.engine.llm.chat import ChatLayout
from wikitrail.index.system.errors import WikitrailError

MESSAGES = [
    Message("system", "S"),
    Message("user", "U1"),
    Message("assistant", "A1"),
    Message("user", "{{ U2 }}"),
    Message("assistant", "A2"),
]
TURNS = (
    "{{ bos_token }}{% for m in messages %}<{{ m.role }}>{{ m.content }}{{ eos_token }}{% endfor %}"
)


def render(template):
    layout = ChatLayout.from_template(template, bos="^", eos="$")
    return "".join(j + m.text for j, m in zip(layout.joints(MESSAGES), MESSAGES, strict=True))


def test_a_conversation_is_laid_out_as_the_template_would():
    expected = "^<system>S$<user>U1$<assistant>A1$<user>{{ U2 }}$<assistant>A2"
    assert render(TURNS + "<assistant>") == expected


def test_without_a_system_role_the_instructions_open_the_first_turn():
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('no') }}{% endif %}"
    assert render(refusal + TURNS + "<assistant>").startswith("^<user>S\n\nU1$<assistant>A1$")


def test_thinking_is_off_and_earlier_turns_keep_their_form():
    template = TURNS + "<assistant>{% if enable_thinking is false %}<skip>{% endif %}"
    assert render(template).endswith("<assistant><skip>A1$<user>{{ U2 }}$<assistant><skip>A2")


def test_a_model_without_a_template_gets_plain_text():
    assert render(None) == "S\n\nU1\n\nA1\n\n{{ U2 }}\n\nA2"


@pytest.mark.parametrize("template", ["{% broken", "{{ messages.pop() }}", "no messages"])
def test_an_unusable_template_is_told(template):
    with pytest.raises(WikitrailError, match="chat template"):
        render(template)
