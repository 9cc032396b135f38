"""Actions: their one written form, and the grammars that hold a model to it."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from wikitrail.index.text.analysis import fold, word_spans

FINISH = "Finish"

_CONTROL = r"\x00-\x1F"
_THOUGHT = rf'" " [^{_CONTROL} ] [^{_CONTROL}]* "\n"'
_REST = rf'[^{_CONTROL}\[\]]* "]"'
_ARGUMENT = rf'" "? [^{_CONTROL}\[\] ] {_REST}'
THOUGHT_GRAMMAR = f"root ::= {_THOUGHT}"
# These two, `answers_grammar` and `choice_grammar` go on from an action's opening bracket.
ARGUMENT_GRAMMAR = f"root ::= {_ARGUMENT}"
NUMBER_GRAMMAR = f'root ::= " "? [0-9] {_REST}'
# The closing bracket is missing when a reply runs into its token limit.
_WRITTEN_ACTION = re.compile(r"\s*(\w+)\[([^\]]*)\]?\s*")
_SENTENCE_MARKS = re.compile(r"""["“”「」『』?!。]|[.,](?!\d)""")


class Action(NamedTuple):
    """A command, such as `open the door`, is a verb with no argument."""

    verb: str
    argument: str = ""

    @classmethod
    def of(cls, text: str) -> "Action":
        """From the form that `str` gives."""
        verb, _, argument = text.removesuffix("]").partition("[")
        return cls(verb, argument)

    def __str__(self) -> str:
        return f"{self.verb}[{self.argument}]" if self.argument else self.verb

    @property
    def key(self) -> tuple[str, str]:
        return self.verb, " ".join(_SENTENCE_MARKS.sub(" ", fold(self.argument)).split())

    def repeats(self, other: "Action") -> bool:
        """Whether the two differ only in case, spacing or the marks of a sentence."""
        return self.key == other.key


# Not carried out: the model asks to think before it acts.
THINK = Action("")


def action_grammar(verbs: Sequence[str], answers: Sequence[str] = ()) -> str:
    """If there are `answers`, Finish takes one of them."""
    actions = (f'"{verb}[" {_argument(answers if verb == FINISH else ())}' for verb in verbs)
    return f'root ::= " " ({" | ".join(actions)})'


def chain_grammar(action_label: str, answers: Sequence[str] = ()) -> str:
    return f'root ::= {_THOUGHT} {_literal(action_label)} " {FINISH}[" {_argument(answers)}'


def answers_grammar(*answers: str) -> str:
    return f"root ::= {_argument(answers)}"


def _argument(answers: Sequence[str]) -> str:
    return f'" "? ({" | ".join(map(_literal, answers))}) "]"' if answers else _ARGUMENT


def choice_grammar(question: str) -> str:
    """A run of the question's own words."""
    starts = [start for start, _ in word_spans(question)]
    rules = [f'root ::= " "? ({" | ".join(f"w{start}" for start in starts)}) "]"']
    for (start, end), following in zip_longest(word_spans(question), starts[1:]):
        more = f" ({_literal(question[end:following])} w{following})?" if following else ""
        rules.append(f"w{start} ::= {_literal(question[start:end])}{more}")
    return "\n".join(rules)


def _literal(text: str) -> str:
    return '"' + "".join(f"\\U{ord(c):08x}" for c in text if c not in "[]") + '"'


def parse_action(text: str, verbs: Sequence[str]) -> Action | None:
    """The action that a reply holds, or None if it holds none that is allowed."""
    match = _WRITTEN_ACTION.fullmatch(text)
    if match and match[1] in verbs and match[2].strip():
        return Action(match[1], match[2].strip())
    return None
