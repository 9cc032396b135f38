"""A conversation as its template renders it whole, and as the engine puts it together."""

from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from wikitrail.engine.llm.chat import TODAY, ChatLayout


def rendered(template, messages, bos="^", eos="$"):
    """The last message is the start of the reply."""
    formatter = Jinja2ChatFormatter(template, eos_token=eos, bos_token=bos)
    formatter.strftime_now = TODAY.strftime
    turns = [{"role": role, "content": text} for role, text in messages[:-1]]
    return formatter(messages=turns, enable_thinking=False).prompt + messages[-1].text


def laid_out(template, messages):
    parts = ChatLayout(template, bos="^", eos="$").parts(messages)
    return "".join(joint + text for joint, text in parts)
