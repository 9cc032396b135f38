"""The chat model in the entailer's place, for someone who has no other."""

from collections.abc import Sequence

from wikitrail.engine.agent.actions import FINISH
from wikitrail.engine.agent.protocols import ContextFullError, Message, Weighing
from wikitrail.engine.agent.script import Script
from wikitrail.engine.agent.trail import Trail
from wikitrail.engine.meaning.protocols import Entailment
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.query import Query
from wikitrail.index.system.jobs import finish

# In logits. A model of under 2 billion parameters stays below it, and is then no better than a
# coin, so shared words decide what is kept.
_LEAST_CONVICTION = 1.6
_LEAST_SHARE = 0.85


class ChatEntailer:
    """It tells only whether a statement is borne out, and never that it is contradicted.

    `guessed` holds the statements that it last passed on shared words alone.
    """

    def __init__(self, script: Script, trail: Trail, library: Library) -> None:
        self._library = library
        self._script = script
        self._trail = trail
        self.guessed: set[str] = set()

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
        if abs(yes - no) >= _LEAST_CONVICTION:
            self.guessed.discard(statement)
            return yes > no
        self.guessed.add(statement)
        query = Query(self._library, statement)
        return query.share(query.terms_in(premise)) >= _LEAST_SHARE
