"""A run with one step edited by the user, to go on from there."""

from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.agent.actions import FINISH, parse_action
from wikitrail.engine.agent.question import BadQuestionError, clean_question
from wikitrail.engine.agent.steps import Step
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.wiki.passages import CALCULATE, LOOKUP, SEARCH

_FROM_MEMORY = ("standard", "cot")
_OWN_VERBS = {"react": [CALCULATE]}


class Steering(NamedTuple):
    strategy: StrategyName
    given: tuple[Step, ...]


def steered(strategy: StrategyName, steps: Sequence[Step], place: int, text: str) -> Steering:
    """Raises `BadQuestionError` if `text` cannot stand in place of that step."""
    kind = steps[place].kind
    text = clean_question(text, "step")
    before = steps[:place]
    translated = int(_opens_with_translation(steps))
    if "cot-sc" in strategy and place >= translated:
        strategy, before = _part_of_vote(steps[translated:], place - translated)
        before = [*steps[:translated], *before]
    if kind == "action":
        verbs = (
            [FINISH]
            if strategy in _FROM_MEMORY
            else [SEARCH, LOOKUP, *_OWN_VERBS.get(strategy, ()), FINISH]
        )
        action = parse_action(text[:1].upper() + text[1:], verbs)
        if action is None:
            forms = " or ".join(f"{verb}[…]" for verb in verbs)
            raise BadQuestionError(f"That is not an action. Write {forms}.")
        text = str(action)
    return Steering(strategy, (*before, Step(kind, text, "user")))


def _opens_with_translation(steps: Sequence[Step]) -> bool:
    """Any other thought is followed by its own action."""
    is_followed = len(steps) > 1 and (steps[1].kind == "thought" or steps[1].by == "engine")
    return is_followed and steps[0].kind == "thought"


def _part_of_vote(steps: Sequence[Step], place: int) -> tuple[StrategyName, Sequence[Step]]:
    """A vote cannot go on from one chain, so that chain does alone; likewise a search beside it."""
    actions = [at for at, step in enumerate(steps) if step.kind == "action"]
    start = next((at for at in actions if not steps[at].text.startswith(FINISH)), len(steps))
    # The search ends at the first Finish that no other action directly overrules.
    finishes = (at for at in actions if at > start and steps[at].text.startswith(FINISH))
    end = next(
        (at for at in finishes if at + 2 not in actions or steps[at + 2].by != "engine"), len(steps)
    )
    if start <= place <= end:
        return "react", steps[start:place]
    thoughts = [step for step in steps[:place] if step.kind == "thought"]
    return "cot", thoughts[-1:] if steps[place].kind == "action" else []
