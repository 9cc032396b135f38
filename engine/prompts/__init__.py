"""The words that the model reads, one data file to a language."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import resources
from typing import Any, Literal

from wikitrail.engine.agent.protocols import Message
from wikitrail.engine.agent.script import Script

Subject = Literal["questions", "claims"]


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
