"""Reads template calls from mwparserfromhell's tokens, without building its node tree."""

from collections.abc import Callable
from typing import NamedTuple

from mwparserfromhell.parser import Parser, tokens

_AS_WRITTEN: dict[type, str] = {
    tokens.WikilinkOpen: "[[",
    tokens.WikilinkSeparator: "|",
    tokens.WikilinkClose: "]]",
}


class Call(NamedTuple):
    """One use of a template. Templates inside its arguments are already text."""

    name: str
    arguments: dict[str, str]  # trimmed; the unnamed ones are under "1", "2" and so on
    is_nested: bool

    def unnamed(self) -> list[str]:
        """The unnamed arguments that are not empty."""
        return [value for key, value in self.arguments.items() if value and key.isdigit()]

    def named(self) -> dict[str, str]:
        """The named arguments that are not empty."""
        return {key: value for key, value in self.arguments.items() if value and not key.isdigit()}


def expand_calls(source: str, render: Callable[[Call], str]) -> str:
    """Replace each call by `render(call)`, innermost first. `source` must hold no HTML tags."""
    # The parser picks the C tokenizer wherever that was compiled.
    tokenizer = Parser()._tokenizer  # type: ignore[no-untyped-call]
    text: list[str] = []
    arguments: list[tuple[str | None, str]] = []  # the first is the template's name
    key: str | None = None
    outer = []
    closers: list[str] = []
    # With its line breaks hidden, the tokenizer looks for no lists, headings or tables.
    for token in tokenizer.tokenize(source.replace("\n", "\r"), 0, True):
        kind = type(token)
        if kind is tokens.Text:
            text.append(token["text"])
        elif kind is tokens.TemplateParamSeparator:
            arguments.append((key, "".join(text)))
            text, key = [], None
        elif kind is tokens.TemplateParamEquals:
            text, key = [], "".join(text)
        elif kind is tokens.TemplateOpen:
            outer.append((text, arguments, key))
            text, arguments, key = [], [], None
        elif kind is tokens.TemplateClose:
            arguments.append((key, "".join(text)))
            shown = render(_call(arguments, is_nested=len(outer) > 1))
            text, arguments, key = outer.pop()
            text.append(shown)
        else:
            text.append(_AS_WRITTEN.get(kind) or _external_link_part(token, closers))
    return "".join(text).replace("\r", "\n")


def _external_link_part(token: tokens.Token, closers: list[str]) -> str:
    if type(token) is tokens.ExternalLinkOpen:
        closers.append("]" if token["brackets"] else "")
        return "[" if token["brackets"] else ""
    if type(token) is tokens.ExternalLinkSeparator:
        return "" if token.get("suppress_space") else " "
    return closers.pop() if type(token) is tokens.ExternalLinkClose else ""


def _call(written: list[tuple[str | None, str]], is_nested: bool) -> Call:
    arguments = {}
    count = 0
    for key, value in written[1:]:
        if key is None:
            count += 1
            key = str(count)
        arguments[key.strip()] = value.strip().replace("\r", "\n")
    return Call(written[0][1].strip(), arguments, is_nested)
