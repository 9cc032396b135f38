"""A run as the model reads it. It grows only at its end, so nothing is evaluated twice."""

from wikitrail.engine.actions import THOUGHT_GRAMMAR, Action, action_grammar
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.protocols import Message, Request

_THOUGHT_TOKENS = 120
_ACTION_TOKENS = 48
# Room for a last turn, with no observation, in which the model can still finish.
_TURN_TOKENS = 2 * _ACTION_TOKENS + _THOUGHT_TOKENS + 64


class Transcript:
    def __init__(self, prompts: Prompts, question: str) -> None:
        self._prompts = prompts
        self._question = question
        self._messages = [Message("system", prompts.system), *prompts.examples]
        self._fixed = len(self._messages)
        self._shown = Message("user", question)

    def thought_request(self, observation: str, *, is_last: bool) -> Request:
        """Open a turn. Until `record`, opening another replaces it."""
        pattern = self._prompts.last_observation if is_last else self._prompts.observation
        self._shown = Message("user", pattern.format(text=observation, question=self._question))
        # A token is at least a byte, so this much always holds the question once more.
        spare = _ACTION_TOKENS + 16 if is_last else _TURN_TOKENS + len(self._question.encode())
        return self._request(self._prompts.thought_label, THOUGHT_GRAMMAR, _THOUGHT_TOKENS, spare)

    def action_request(self, thought: str, verbs: list[str]) -> Request:
        return self._request(self._lead(thought), action_grammar(verbs), _ACTION_TOKENS, 0)

    def direct_request(self, grammar: str) -> Request:
        """The last recorded turn again, to be finished without a thought."""
        messages = (*self._messages[:-1], Message("assistant", self._prompts.action_label))
        return Request(messages, grammar, _ACTION_TOKENS, self._fixed)

    def record(self, thought: str, action: Action) -> None:
        self._messages += [self._shown, Message("assistant", f"{self._lead(thought)} {action}")]

    def _lead(self, thought: str) -> str:
        return f"{self._prompts.thought_label} {thought}\n{self._prompts.action_label}"

    def _request(self, lead: str, grammar: str, max_tokens: int, spare_tokens: int) -> Request:
        messages = (*self._messages, self._shown, Message("assistant", lead))
        return Request(messages, grammar, max_tokens, self._fixed, spare_tokens)
