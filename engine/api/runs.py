"""Questions, claims and tasks, each as a run that goes on while its steps are read."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import get_args

from wikitrail.engine.agent.environment import CustomWorld, Environment
from wikitrail.engine.agent.examples import Example
from wikitrail.engine.agent.question import clean_question
from wikitrail.engine.agent.steps import Answer, Event, Step
from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.agent.tasks import run_task
from wikitrail.engine.api.handles import Library, Model, inside_of, require_positive
from wikitrail.engine.claims import check as checking
from wikitrail.engine.questions import ask as asking
from wikitrail.index.system.errors import WikitrailError


class Run:
    """From `ask`, `check` or `run`. Nothing happens until its steps or its result are asked for."""

    def __init__(
        self, events: Generator[Event, None, None], model: Model, library: Library | None = None
    ) -> None:
        self._events, self._model, self._library = events, model, library
        self._answer: Answer | None = None

    def __iter__(self) -> Iterator[Step]:
        return self

    def __next__(self) -> Step:
        while self._answer is None:
            inside_of(self._model)
            if self._library:
                inside_of(self._library)
            event = next(self._events, None)
            if isinstance(event, Step):
                return event
            if event is None:
                raise WikitrailError("This run was cut short by an error. Start a new one.")
            if isinstance(event, Answer):
                self._answer = event
        raise StopIteration

    def result(self) -> Answer:
        """Run whatever is left."""
        for _ in self:
            pass
        assert self._answer
        return self._answer


def ask(
    question: str,
    library: Library,
    model: Model,
    *,
    strategy: StrategyName = "react",
    max_turns: int | None = None,
) -> Run:
    return _on_library(asking.ask, clean_question(question), library, model, strategy, max_turns)


def check(
    claim: str,
    library: Library,
    model: Model,
    *,
    strategy: StrategyName = "react",
    max_turns: int | None = None,
) -> Run:
    """The answer's text is SUPPORTS, REFUTES or NOT ENOUGH INFO."""
    claim = clean_question(claim, "claim")
    return _on_library(checking.check, claim, library, model, strategy, max_turns)


def run(
    task: str,
    environment: Environment,
    model: Model,
    *,
    instructions: str,
    examples: Sequence[Example] = (),
    commands: bool = False,
    think: bool = True,
    max_turns: int = 10,
) -> Run:
    """The model writes `Verb[argument]` until `Finish[answer]`, and thinks before each.

    With `commands`, it picks one of the verbs whole and thinks when it likes, until there are none.
    """
    require_positive(max_turns=max_turns)
    events = run_task(
        task,
        CustomWorld(environment, commands=commands),
        inside_of(model),
        instructions=instructions,
        examples=examples,
        commands=commands,
        thinks=think,
        max_turns=max_turns,
    )
    return Run(events, model)


def _on_library(
    work: Callable[..., Generator[Event, None, None]],
    text: str,
    library: Library,
    model: Model,
    strategy: StrategyName,
    max_turns: int | None,
) -> Run:
    if not (isinstance(library, Library) and isinstance(model, Model)):
        raise TypeError("Give a library from open_library, then a model from load_model.")
    if strategy not in (known := get_args(StrategyName)):
        raise ValueError(f"strategy is one of {', '.join(known)}, not {strategy!r}.")
    require_positive(max_turns=max_turns)
    events = work(
        text, inside_of(library), inside_of(model), strategy=strategy, max_turns=max_turns
    )
    return Run(events, model, library)
