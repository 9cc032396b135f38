"""The words that the model reads, one data file to a language."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from typing import Any

from wikitrail.engine.protocols import Message


@dataclass(frozen=True, slots=True)
class Script:
    """How one strategy talks to the model. The turns are patterns of `question` and `text`.

    With no `thought_label`, the model acts without thinking.
    """

    system: str
    first_turn: str
    later_turn: str
    last_turn: str
    thought_label: str | None
    action_label: str
    examples: tuple[Message, ...] = ()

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
    second_reading: str
    majority: str
    unconfirmed: str
    no_majority: str
    yes: str
    no: str
    polar: str
    numeric: str
    number: str
    negation: str
    choice: str


@functools.cache
def load_prompts(language: str) -> Prompts:
    """The prompts in that language, or in English where there are none."""
    folder = resources.files(__package__)
    source = folder / f"{language.partition('-')[0]}.toml"
    if not source.is_file():
        source = folder / "en.toml"
    file = tomllib.loads(source.read_text(encoding="utf-8"))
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
        name: _script(table, file["labels"], examples.get(name, answered))
        for name, table in file["scripts"].items()
    }
    return Prompts(scripts, **file["notes"], **file["patterns"])


def _script(
    table: dict[str, Any], labels: dict[str, str], examples: list[dict[str, Any]]
) -> Script:
    first = table["first_turn"]
    later = table.get("later_turn", first)
    thought_label = labels["thought"] if table["thinks"] else None
    script = Script(
        table["system"],
        first,
        later,
        table.get("last_turn", later),
        thought_label,
        labels["action"],
    )
    messages = []
    for example in examples:
        shown = first.format(question=example["question"], text=example.get("opening", ""))
        for thought, action, *observation in example["turns"]:
            messages += [
                Message("user", shown),
                Message("assistant", f"{script.lead(thought)} {action}"),
            ]
            shown = later.format(question=example["question"], text="".join(observation))
    return replace(script, examples=tuple(messages))
