"""A wiki in which the model can also Calculate, with values that it has been shown."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.agent.actions import Action
from wikitrail.engine.agent.protocols import World
from wikitrail.engine.agent.steps import Citation, Step, told
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.wiki.numbers.agreement import compare
from wikitrail.engine.wiki.numbers.calculation import calculate
from wikitrail.engine.wiki.passages import CALCULATE
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.query import Query


class Worked(NamedTuple):
    """A calculation's result, and the sentences from which its values came."""

    result: str
    sources: tuple[Citation, ...]


class CalculatingWiki:
    """`steps` is the run's own list, which grows."""

    def __init__(
        self, wiki: World, library: Library, prompts: Prompts, question: str, steps: Sequence[Step]
    ) -> None:
        self._wiki = wiki
        self._notes = prompts.calculation
        self._asked = Query(library, question)
        self._steps = steps
        self.worked: list[Worked] = []

    @property
    def verbs(self) -> Sequence[str]:
        return (*self._wiki.verbs, *([CALCULATE] if self._shown else []))

    def act(self, action: Action) -> Step:
        if action.verb == CALCULATE:
            return told(self._calculate(action.argument))
        return self._wiki.act(action)

    @property
    def _shown(self) -> list[Citation]:
        return [each for step in self._steps for each in step.evidence]

    def _calculate(self, text: str) -> str:
        calculation = calculate(text, self._notes)
        if calculation is None:
            return self._notes["unclear"]
        sources: list[Citation] = []
        for value in (operand.text for operand in calculation.operands):
            if stating := [each for each in self._shown if _holds(each.quote, value)]:
                sources.append(max(stating, key=lambda each: self._bearing(each, sources)))
            elif earlier := [each for each in self.worked if _holds(each.result, value)]:
                sources += earlier[-1].sources
            elif not _holds(self._asked.text, value):
                return self._notes["unfounded"].format(value=value)
        cited = tuple(dict.fromkeys(sources))
        self.worked.append(Worked(calculation.result, cited))
        return calculation.result

    def _bearing(self, citation: Citation, sources: Sequence[Citation]) -> tuple[bool, float]:
        terms = self._asked.terms_in(f"{citation.title} {citation.quote}")
        return citation in sources, self._asked.share(terms)


def _holds(text: str, value: str) -> bool:
    """As it is written, even after "before" or "about", or as the same quantity."""
    is_copied = re.search(rf"(?<![\d.,]){re.escape(value)}(?![.,]?\d)", text)
    return bool(is_copied) or compare(value, text) in ("same", "none")
