"""What a run yields. The window and the command line both draw these, and nothing else."""

import operator
from dataclasses import astuple, dataclass
from typing import Literal, TypeAlias

StepKind = Literal["thought", "action", "observation"]
Author = Literal["model", "engine", "user"]
Ending = Literal["finished", "step_limit", "context_full", "no_action"]
Mark = Literal["grounded", "from_memory", "not_confirmed", "no_answer"]


@dataclass(frozen=True, slots=True)
class Citation:
    """A sentence copied from the library: `quote` stands at `start` in the page's text.

    `links` are the titles that it points to.
    """

    title: str
    section: str | None
    quote: str
    start: int
    url: str | None = None
    revision: int | None = None
    links: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    """A finished step. An observation's `evidence` is the sentences that it shows."""

    kind: StepKind
    text: str
    by: Author
    evidence: tuple[Citation, ...] = ()


@dataclass(frozen=True, slots=True)
class Draft:
    """All that the model has written so far of the next step. A `Step` replaces it."""

    kind: StepKind
    text: str


@dataclass(frozen=True, slots=True)
class Reading:
    """The model is reading its prompt; the counts are tokens."""

    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Calibrating:
    """A model is tried on known claims before its first check; the counts are claims."""

    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Usage:
    prompt_tokens: int = 0
    cached_tokens: int = 0
    generated_tokens: int = 0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(operator.add, astuple(self), astuple(other)))


@dataclass(frozen=True, slots=True)
class Answer:
    """The last event of a run. Unless `grounded`, the library did not confirm `text`.

    If `from_memory`, nothing that the model was shown holds it. Only a `Verdict`, which is the
    answer to a claim, has a `confidence`.
    """

    text: str | None
    grounded: bool
    citations: tuple[Citation, ...]
    steps: tuple[Step, ...]
    strategy: str
    ending: Ending
    usage: Usage
    from_memory: bool = False
    confidence: float | None = None
    question: str = ""

    @property
    def mark(self) -> Mark:
        """How far `text` can be trusted. The window, the terminal and an export each word it."""
        if not self.text:
            return "no_answer"
        if self.grounded:
            return "grounded"
        return "from_memory" if self.from_memory else "not_confirmed"

    @property
    def pages_seen(self) -> list[str]:
        return list(dict.fromkeys(cited.title for step in self.steps for cited in step.evidence))


Event: TypeAlias = Calibrating | Reading | Draft | Step | Answer


def told(text: str, evidence: tuple[Citation, ...] = ()) -> Step:
    """An observation."""
    return Step("observation", text, "engine", evidence)
