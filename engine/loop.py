"""The ReAct loop: Thought, Action, Observation, until Finish."""

import contextlib
from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

from wikitrail.engine.actions import FINISH, Action, parse_action
from wikitrail.engine.protocols import ContextFullError, Environment, Model, Reply, Request
from wikitrail.engine.steps import Draft, Ending, Reading, Step, StepKind, Usage
from wikitrail.engine.transcript import Transcript

T = TypeVar("T")
Running: TypeAlias = Generator[Reading | Draft | Step, None, T]


class Choice(NamedTuple):
    action: Action
    probability: float


class Loop:
    """One run. `steps`, `usage` and `ending` hold what has happened so far."""

    def __init__(self, model: Model, environment: Environment, transcript: Transcript) -> None:
        self._model = model
        self._environment = environment
        self._transcript = transcript
        self._taken: list[Action] = []
        self.steps: list[Step] = []
        self.usage = Usage()
        self.ending: Ending = "finished"

    def run(self, opening: Action, max_turns: int) -> Running[Choice | None]:
        """Take the engine's opening action, then the model's. Returns the model's Finish."""
        yield self.note(Step("action", str(opening), "engine"))
        action = opening
        while True:
            self._taken.append(action)
            observation = self.note(self._environment.act(action))
            yield observation
            if len(self._taken) >= max_turns:
                self.ending = "step_limit"
            thought = yield from self._think(observation.text)
            verbs = self._environment.verbs if self.ending == "finished" else ()
            choice = yield from self._choose(thought, [*verbs, FINISH])
            if choice is None:
                self.ending = "no_action"
            if choice is None or choice.action.verb == FINISH:
                return choice
            action = choice.action

    def _think(self, observation: str) -> Running[str]:
        """If the context is nearly full, this turn is the last, and shows what still fits."""
        while True:
            is_last = self.ending != "finished"
            request = self._transcript.thought_request(observation, is_last=is_last)
            try:
                reply = yield from self.write(request, "thought")
            except ContextFullError:
                if is_last and not observation:
                    raise
                if is_last:
                    observation = observation[: len(observation) * 3 // 4]
                self.ending = "context_full"
            else:
                yield self.note(Step("thought", reply.text, "model"))
                return reply.text

    def _choose(self, thought: str, verbs: list[str]) -> Running[Choice | None]:
        """A repeated action is not taken: the model chooses again, without that verb."""
        while True:
            reply = yield from self.write(self._transcript.action_request(thought, verbs), "action")
            action = parse_action(reply.text, verbs)
            if action is None:
                return None
            if not any(map(action.repeats, self._taken)):
                self._transcript.record(thought, action)
                yield self.note(Step("action", str(action), "model"))
                return Choice(action, reply.probability)
            verbs.remove(action.verb)

    def write(self, request: Request, shown_as: StepKind | None) -> Running[Reply]:
        with contextlib.closing(self._model.write(request)) as writing:
            try:
                while True:
                    news = next(writing)
                    if isinstance(news, Reading):
                        yield news
                    elif shown_as:
                        yield Draft(shown_as, news.strip())
            except StopIteration as end:
                reply: Reply = end.value
        self.usage += reply.usage
        return reply._replace(text=reply.text.strip())

    def note(self, step: Step) -> Step:
        self.steps.append(step)
        return step
