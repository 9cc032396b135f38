"""The ReAct loop: Thought, Action, Observation, until Finish."""

import contextlib
from collections.abc import Generator
from typing import TypeAlias, TypeVar

from wikitrail.engine.actions import FINISH, Action, parse_action
from wikitrail.engine.protocols import ContextFullError, Environment, Model, Request
from wikitrail.engine.steps import Draft, Ending, Reading, Step, StepKind, Usage
from wikitrail.engine.transcript import Transcript

T = TypeVar("T")
Running: TypeAlias = Generator[Reading | Draft | Step, None, T]


class Loop:
    """One run. `steps` and `usage` hold what has happened so far."""

    def __init__(self, model: Model, environment: Environment, transcript: Transcript) -> None:
        self._model = model
        self._environment = environment
        self._transcript = transcript
        self._taken: list[Action] = []
        self.steps: list[Step] = []
        self.usage = Usage()

    def run(self, opening: Action, max_turns: int) -> Running[tuple[str | None, Ending]]:
        """Take the engine's opening action, then the model's. The last turn can only finish."""
        yield self._note(Step("action", str(opening), "engine"))
        action: Action | None = opening
        ending: Ending = "finished"
        while action and action.verb != FINISH:
            self._taken.append(action)
            observation = self._note(self._environment.act(action))
            yield observation
            if len(self._taken) >= max_turns:
                ending = "step_limit"
            thought, ending = yield from self._think(observation.text, ending)
            verbs = self._environment.verbs if ending == "finished" else ()
            action = yield from self._choose(thought, [*verbs, FINISH])
        return (action.argument, ending) if action else (None, "no_action")

    def _think(self, observation: str, ending: Ending) -> Running[tuple[str, Ending]]:
        """If the context is nearly full, this turn is the last, and shows what still fits."""
        while True:
            request = self._transcript.thought_request(observation, is_last=ending != "finished")
            try:
                thought = yield from self._write("thought", request)
            except ContextFullError:
                if ending != "finished":
                    if not observation:
                        raise
                    observation = observation[: len(observation) * 3 // 4]
                ending = "context_full"
            else:
                yield self._note(Step("thought", thought, "model"))
                return thought, ending

    def _choose(self, thought: str, verbs: list[str]) -> Running[Action | None]:
        """A repeated action is not taken: the model chooses again, without that verb."""
        while True:
            reply = yield from self._write(
                "action", self._transcript.action_request(thought, verbs)
            )
            action = parse_action(reply, verbs)
            if action is None:
                return None
            if not any(map(action.repeats, self._taken)):
                self._transcript.record(thought, action)
                yield self._note(Step("action", str(action), "model"))
                return action
            verbs.remove(action.verb)

    def _write(self, kind: StepKind, request: Request) -> Running[str]:
        with contextlib.closing(self._model.write(request)) as writing:
            try:
                while True:
                    news = next(writing)
                    yield Draft(kind, news.strip()) if isinstance(news, str) else news
            except StopIteration as end:
                self.usage += end.value.usage
                return str(end.value.text).strip()

    def _note(self, step: Step) -> Step:
        self.steps.append(step)
        return step
