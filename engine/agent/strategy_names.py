"""The strategies' names, apart from their code so that the command line starts quickly."""

from typing import Literal, TypeAlias

StrategyName: TypeAlias = Literal[
    "react",
    "react-paper",
    "standard",
    "cot",
    "act",
    "cot-sc",
    "react+cot-sc",
    "cot-sc+react",
    "rag",
]

PAPER_SAMPLES = 21
