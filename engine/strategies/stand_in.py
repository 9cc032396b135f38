"""The chat model in the entailer's place, for someone who has no other."""

from collections.abc import Sequence

from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.protocols import ContextFullError, Message, Weighing
from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.meaning.protocols import Entailment
from wikitrail.index.system.jobs import finish


class ChatEntailer:
    """It tells only whether a statement is borne out, and never that it is contradicted."""

    def __init__(self, script: Script, trail: Trail) -> None:
        self._script = script
        self._trail = trail

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Its probabilities are not calibrated, so only its choice counts."""
        choices = (float(self._agrees(*pair)) for pair in pairs)
        return [Entailment(agrees, 1 - agrees, 0.0) for agrees in choices]

    def _agrees(self, premise: str, statement: str) -> bool:
        script = self._script
        fixed = (Message("system", script.system), *script.examples)
        shown = script.turn(script.first_turn, statement, premise)
        lead = Message("assistant", f"{script.lead(None)} {FINISH}[")
        # The examples' own spelling: with a space in English, and none in Japanese.
        labels = tuple(f" {label}" if label.isascii() else label for label in script.answers)
        try:
            weights = finish(self._trail.weigh(Weighing((*fixed, shown, lead), labels, len(fixed))))
        except ContextFullError:
            return False
        yes, no = map(sum, weights)
        return yes > no
