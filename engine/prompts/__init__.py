"""The words that the model reads, one data file to a language."""

import functools
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from typing import Any, Literal

from wikitrail.engine.agent.protocols import Message

Subject = Literal["questions", "claims"]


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


@dataclass(frozen=True, slots=True)
class Prompts:
    """From `polar` on, the texts are regular expressions; the others are `format` patterns."""

    scripts: Mapping[str, Script]
    nothing_found: str
    nothing_new: str
    no_match: str
    no_more_matches: str
    similar_titles: str
    result: str
    no_page: str
    better_answer: str
    leads_on: str
    majority: str
    unconfirmed: str
    no_majority: str
    yes: str
    no: str
    polar: str
    numeric: str
    number: str
    dated: str
    date: str
    placed: str
    year: str
    negation: str
    choice: str
    focus: str


def focus_of(question: str, pattern: str) -> str:
    """The words that say what a question asks for, such as "which river"; there may be none."""
    match = re.search(pattern, question)
    return match[match.lastgroup] if match and match.lastgroup else ""


@functools.cache
def load_prompts(language: str, subject: Subject = "questions") -> Prompts:
    """The prompts in that language, or in English where there are none."""
    file = prompt_file(language)
    if subject == "claims":
        file |= prompt_file(language, "claims-")
    guided, worked = file["guided_examples"], file["worked_examples"]
    # The baselines learn from the same examples, less what they cannot do.
    answered = [
        {"question": e["question"], "turns": [[e["reasoning"], e["turns"][-1][1]]]} for e in worked
    ]
    read = [
        {
            "question": e["question"],
            "opening": "\n".join([e["opening"], *(turn[2] for turn in e["turns"][:-1])]),
            "turns": e["turns"][-1:],
        }
        for e in guided
    ]
    examples = {"react": guided, "rag": read, "react-paper": worked, "act": worked, "translate": []}
    scripts = {
        name: _script(table, file, examples.get(name, answered))
        for name, table in file["scripts"].items()
    }
    return Prompts(scripts, **file["notes"], **file["patterns"])


def prompt_file(language: str, prefix: str = "") -> dict[str, Any]:
    folder = resources.files(__package__)
    source = folder / f"{prefix}{language.partition('-')[0]}.toml"
    if not source.is_file():
        source = folder / f"{prefix}en.toml"
    return tomllib.loads(source.read_text(encoding="utf-8"))


def _script(table: dict[str, Any], file: dict[str, Any], examples: list[dict[str, Any]]) -> Script:
    labels, first = file["labels"], table["first_turn"]
    later = table.get("later_turn", first)
    thought_label = labels["thought"] if table["thinks"] else None
    script = Script(
        table["system"],
        first,
        later,
        table.get("last_turn", later),
        thought_label,
        labels["action"],
        file["patterns"]["focus"],
        tuple(file.get("answers", ())),
    )
    messages = []
    for example in examples:
        shown = script.turn(first, example["question"], example.get("opening", ""))
        for thought, action, *observation in example["turns"]:
            messages += [shown, Message("assistant", f"{script.lead(thought)} {action}")]
            shown = script.turn(later, example["question"], "".join(observation))
    return replace(script, examples=tuple(messages))
