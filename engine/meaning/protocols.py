"""What the engine asks of a ranker and an entailer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Ranker(Protocol):
    def scores(self, query: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the query, as a logit. Higher is better."""


class Entailment(NamedTuple):
    """Three probabilities that sum to 1."""

    entails: float
    neutral: float
    contradicts: float


NEUTRAL = Entailment(entails=0.0, neutral=1.0, contradicts=0.0)


class Entailer(Protocol):
    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
        """Whether each premise bears out the statement beside it."""


class Readers(NamedTuple):
    """Those that are installed for a language. `identity` differs whenever their weights do."""

    ranker: Ranker | None = None
    entailer: Entailer | None = None
    identity: str = ""
