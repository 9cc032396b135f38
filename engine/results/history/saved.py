"""A saved run, and its parts as JSON. It holds its quotes, so it needs no library to be shown."""

from dataclasses import asdict, dataclass, field, replace
from typing import Literal, NamedTuple

from wikitrail.engine.agent.steps import Answer, Citation, Step, Usage
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.claims.marking import Marked, Run
from wikitrail.engine.results.as_json import Record, claim_record
from wikitrail.engine.results.reports.report import Provenance

RunKind = Literal["question", "check"]


class Entry(NamedTuple):
    """A line of the list. `summary` is a question's `text` and `grounded`, or a check's counts."""

    id: str
    started: float
    kind: RunKind
    title: str
    library: str
    strategy: StrategyName
    summary: Record


@dataclass(frozen=True, slots=True)
class SavedRun:
    """`parts` are a question's steps, or a check's records.

    `details` may hold a question's `answer` and the words that were `typed`, or a check's
    `document`.
    """

    id: str
    kind: RunKind
    title: str
    provenance: Provenance
    parts: list[Record] = field(default_factory=list)
    details: Record = field(default_factory=dict)

    def steps(self) -> tuple[Step, ...]:
        return tuple(map(_step, self.parts))

    def answer(self) -> Answer | None:
        stored = self.details.get("answer")
        return None if stored is None else _answer(stored, self.steps())

    def checklist(self) -> Checklist:
        document = None
        if stored := self.details.get("document"):
            source, paragraphs = stored
            document = Marked(source, [(k, [Run(*run) for run in runs]) for k, runs in paragraphs])
        return Checklist(self.title, list(self.parts), document)


def answer_details(answer: Answer) -> Record:
    return {"answer": {name: value for name, value in asdict(answer).items() if name != "steps"}}


def verdict_details(claim: str, answer: Answer) -> Record:
    """A claim's record, whose steps keep their evidence so that they can be shown again."""
    return claim_record(claim, answer) | {"steps": [asdict(step) for step in answer.steps]}


def answer_summary(answer: Answer) -> Record:
    is_edited = any(step.by == "user" for step in answer.steps)
    return {"text": answer.text, "grounded": answer.grounded, "edited": is_edited}


def verdict_of(record: Record) -> Answer:
    """A claim's record as the event that it was made from."""
    return _answer(record | {"text": record["verdict"]}, tuple(map(_step, record["steps"])))


def _answer(stored: Record, steps: tuple[Step, ...]) -> Answer:
    plain = ("text", "grounded", "strategy", "ending", "from_memory", "confidence")
    return Answer(
        citations=tuple(map(_citation, stored["citations"])),
        steps=steps,
        usage=Usage(**stored["usage"]),
        **{name: stored[name] for name in plain},
    )


def _step(stored: Record) -> Step:
    evidence = tuple(map(_citation, stored.get("evidence", ())))
    return Step(stored["kind"], stored["text"], stored["by"], evidence)


def _citation(stored: Record) -> Citation:
    return replace(Citation(**stored), links=tuple(stored.get("links", ())))
