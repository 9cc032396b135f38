"""Every strategy by its name, and the paper's two ways of backing one up with another."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from wikitrail.engine.agent.steps import told
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.agent.trail import Outcome, Running
from wikitrail.engine.strategies import searching
from wikitrail.engine.strategies.inquiry import Inquiry
from wikitrail.engine.strategies.recalling import recall, vote

Strategy: TypeAlias = Callable[[Inquiry], Running[Outcome]]


def _vote_alone(inquiry: Inquiry) -> Running[Outcome]:
    outcome, _ = yield from vote(inquiry)
    return outcome


def _react_then_vote(react: Strategy, inquiry: Inquiry) -> Running[Outcome]:
    searched = yield from react(inquiry)
    if searched.grounded:
        return searched
    yield inquiry.trail.note(told(inquiry.prompts.unconfirmed))
    recalled, _ = yield from vote(inquiry)
    return recalled if recalled.text else searched


def _vote_then_react(react: Strategy, inquiry: Inquiry) -> Running[Outcome]:
    recalled, has_half = yield from vote(inquiry)
    if has_half:
        return recalled
    yield inquiry.trail.note(told(inquiry.prompts.no_majority))
    searched = yield from react(inquiry)
    return searched if searched.text else recalled


def strategy_table(
    react: Strategy,
    unaided: Callable[[str, Inquiry], Running[Outcome]],
    rag: Strategy,
) -> Mapping[StrategyName, Strategy]:
    return {
        "react": react,
        "react-paper": partial(unaided, "react-paper"),
        "standard": partial(recall, "standard"),
        "cot": partial(recall, "cot"),
        "act": partial(unaided, "act"),
        "cot-sc": _vote_alone,
        "react+cot-sc": partial(_react_then_vote, react),
        "cot-sc+react": partial(_vote_then_react, react),
        "rag": rag,
    }


FOR_QUESTIONS = strategy_table(searching.react, searching.unaided, searching.rag)
