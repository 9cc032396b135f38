"""The kind of answer that a question asks for: a yes or a no, an option, a number or a place."""

import re

from wikitrail.engine.agent.actions import (
    ARGUMENT_GRAMMAR,
    FINISH,
    NUMBER_GRAMMAR,
    Action,
    answers_grammar,
    choice_grammar,
)
from wikitrail.engine.agent.script import focus_of
from wikitrail.engine.prompts import Prompts
from wikitrail.index.search.names import names


class Form:
    def __init__(self, question: str, prompts: Prompts) -> None:
        self._question = question
        self._prompts = prompts
        self._offers_choice = self._matches(prompts.choice)
        self._is_polar = self._matches(prompts.polar)
        self._wants_number = self._matches(prompts.numeric) and not self._offers_choice
        self._wants_place = self._matches(prompts.placed)
        self._focus = focus_of(question, prompts.focus)
        self.is_closed = self._is_polar or self._offers_choice
        self.wants_date = self._wants_number and self._matches(prompts.dated)

    def grammars(self) -> list[str]:
        """For the answer, in the order to try them. A date may begin with a word."""
        if self._is_polar:
            return [answers_grammar(self._prompts.yes, self._prompts.no)]
        if self._offers_choice:
            return [choice_grammar(self._question)]
        return [ARGUMENT_GRAMMAR, *([NUMBER_GRAMMAR] if self._wants_number else [])]

    def suits(self, answer: str) -> bool:
        if self._offers_choice:
            return self.is_option(answer)
        if self._wants_number:
            return bool(re.search(self._prompts.number, answer))
        if self.is_yes_or_no(answer):
            return not self._focus
        if self._wants_place and (self.is_date(answer) or re.fullmatch(self._prompts.year, answer)):
            return False
        return not self._is_polar

    def trimmed(self, answer: str) -> str:
        """Without what was not asked for: "8 legs" to "how many legs", a county's state."""
        thing = self._focus.rpartition(" ")[2].casefold()
        count, _, counted = answer.partition(" ")
        if thing and self._wants_number and counted.casefold() == thing:
            return count
        name = answer.partition(", ")[0]
        return name if thing and name.casefold().endswith(f" {thing}") else answer

    def is_date(self, answer: str) -> bool:
        return bool(re.fullmatch(self._prompts.date, answer))

    def is_option(self, answer: str) -> bool:
        return self._offers_choice and names(self._question, answer)

    def is_yes_or_no(self, answer: str) -> bool:
        return self.is_no(answer) or _is_word(answer, self._prompts.yes)

    def is_no(self, answer: str) -> bool:
        return _is_word(answer, self._prompts.no)

    def _matches(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._question))


def _is_word(answer: str, word: str) -> bool:
    return Action(FINISH, answer).repeats(Action(FINISH, word))
