"""Every strategy by its name, and the paper's two ways of backing one up with another."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from wikitrail.engine.agent.steps import told
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.agent.trail import Running
from wikitrail.engine.claims import strategies as claims
from wikitrail.engine.strategies import searching
from wikitrail.engine.strategies.recalling import recall, vote
from wikitrail.engine.strategies.task import Outcome, Task

Strategy: TypeAlias = Callable[[Task], Running[Outcome]]


def _vote_alone(task: Task) -> Running[Outcome]:
    outcome, _ = yield from vote(task)
    return outcome


def _react_then_vote(react: Strategy, task: Task) -> Running[Outcome]:
    searched = yield from react(task)
    if searched.grounded:
        return searched
    yield task.trail.note(told(task.prompts.unconfirmed))
    recalled, _ = yield from vote(task)
    return recalled if recalled.text else searched


def _vote_then_react(react: Strategy, task: Task) -> Running[Outcome]:
    recalled, has_half = yield from vote(task)
    if has_half:
        return recalled
    yield task.trail.note(told(task.prompts.no_majority))
    searched = yield from react(task)
    return searched if searched.text else recalled


def _table(
    react: Strategy,
    unaided: Callable[[str, Task], Running[Outcome]],
    rag: Strategy,
    standard: Strategy,
) -> Mapping[StrategyName, Strategy]:
    return {
        "react": react,
        "react-paper": partial(unaided, "react-paper"),
        "standard": standard,
        "cot": partial(recall, "cot"),
        "act": partial(unaided, "act"),
        "cot-sc": _vote_alone,
        "react+cot-sc": partial(_react_then_vote, react),
        "cot-sc+react": partial(_vote_then_react, react),
        "rag": rag,
    }


FOR_QUESTIONS = _table(
    searching.react, searching.unaided, searching.rag, partial(recall, "standard")
)
FOR_CLAIMS = _table(claims.react, claims.unaided, claims.rag, claims.standard)
