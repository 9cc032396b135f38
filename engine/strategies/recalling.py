"""The strategies that answer from the model's memory."""

import contextlib
from collections import Counter

from wikitrail.engine.agent.actions import FINISH, Action, parse_action
from wikitrail.engine.agent.loop import Loop, Rules
from wikitrail.engine.agent.protocols import Sampling
from wikitrail.engine.agent.steps import Reading, Step, told
from wikitrail.engine.agent.trail import Outcome, Running
from wikitrail.engine.strategies.inquiry import Inquiry

_TEMPERATURE = 0.7


def recall(script: str, inquiry: Inquiry) -> Running[Outcome]:
    loop = Loop(inquiry.trail, inquiry.transcript(script), None, Rules())
    finish = yield from loop.run()
    if finish is None:
        return Outcome(None, loop.ending)
    text = finish.action.argument
    return Outcome(text, loop.ending, from_memory=True, confidence=finish.probability)


def vote(inquiry: Inquiry) -> Running[tuple[Outcome, bool]]:
    """The commonest answer of sampled chains of thought, and whether half of them gave it."""
    trail, label = inquiry.trail, inquiry.prompts.scripts["cot"].action_label
    sampling = Sampling(inquiry.transcript("cot").chain_request(), inquiry.samples, _TEMPERATURE)
    votes: Counter[object] = Counter()
    spellings: dict[object, Action] = {}
    done = 0
    with contextlib.closing(trail.model.sample(sampling)) as replies:
        for reply in replies:
            if isinstance(reply, Reading):
                yield reply
                continue
            done += 1
            trail.usage += reply.usage
            thought, _, rest = reply.text.partition(f"\n{label}")
            yield trail.note(Step("thought", thought.strip(), "model"))
            if action := parse_action(rest, [FINISH]):
                yield trail.note(Step("action", str(action), "model"))
                votes[action.key] += 1
                spellings.setdefault(action.key, action)
            if _is_settled(votes, inquiry.samples - done, inquiry.samples):
                break
    if not votes:
        return Outcome(None, "no_action"), False
    ((key, count),) = votes.most_common(1)
    winner = spellings[key]
    note = inquiry.prompts.majority.format(votes=count, count=done, answer=winner.argument)
    yield trail.note(told(note))
    yield trail.note(Step("action", str(winner), "engine"))
    outcome = Outcome(winner.argument, from_memory=True, confidence=count / done)
    return outcome, 2 * count >= inquiry.samples


def _is_settled(votes: Counter[object], left: int, samples: int) -> bool:
    """Whether the chains still to come can change neither the winner nor its having half."""
    first, second, *_ = [*sorted(votes.values(), reverse=True), 0, 0]
    return first - second > left and (2 * first >= samples or 2 * (first + left) < samples)
