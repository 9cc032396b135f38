"""Actions: their one written form, and the grammars that hold a model to it."""

import json
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from wikitrail.index.analysis import phrase_key, word_spans

FINISH = "Finish"

_CONTROL = r"\x00-\x1F"
THOUGHT_GRAMMAR = rf'root ::= " " [^{_CONTROL} ] [^{_CONTROL}]* "\n"'
# The closing bracket is missing when a reply runs into its token limit.
_WRITTEN_ACTION = re.compile(r"\s*(\w+)\[([^\]]*)\]?\s*")


class Action(NamedTuple):
    verb: str
    argument: str

    def __str__(self) -> str:
        return f"{self.verb}[{self.argument}]"

    def repeats(self, other: "Action") -> bool:
        """Whether the two differ only in case, accents or punctuation."""
        return self.verb == other.verb and phrase_key(self.argument) == phrase_key(other.argument)


def action_grammar(verbs: Sequence[str]) -> str:
    choices = " | ".join(json.dumps(verb) for verb in verbs)
    return rf'root ::= " " ({choices}) "[" [^{_CONTROL}\[\] ] [^{_CONTROL}\[\]]* "]"'


def choice_grammar(question: str) -> str:
    """Finish with a run of the question's own words."""
    starts = [start for start, _ in word_spans(question)]
    rules = [f'root ::= " {FINISH}[" ({" | ".join(f"w{start}" for start in starts)}) "]"']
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
