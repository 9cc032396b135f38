"""Many sampled replies to one prompt, decoded side by side over its shared cache."""

import contextlib
from collections.abc import Iterator

from wikitrail.engine.agent.protocols import Reply, Sampling
from wikitrail.engine.agent.steps import Reading, Usage
from wikitrail.engine.llm.context import Context
from wikitrail.engine.llm.sampler import GrammarSampler


def sample_replies(context: Context, sampling: Sampling, usage: Usage) -> Iterator[Reading | Reply]:
    """Continue what the context has read. Each reply's usage is the work since the one before."""
    request, opening = sampling.request, context.logits()
    room = (context.status.context_tokens - len(context.tokens)) // request.max_tokens
    width = min(room, context.most_branches)
    for first in range(0, sampling.count, width):
        with contextlib.ExitStack() as stack:
            samplers = {}
            for branch, seed in enumerate(range(first, min(first + width, sampling.count)), 1):
                sampler = GrammarSampler(
                    context.vocabulary, request.grammar, sampling.temperature, seed
                )
                samplers[branch] = stack.enter_context(contextlib.closing(sampler))
                context.start_branch(branch)
                stack.callback(context.drop_branch, branch)
            logits = [opening.copy() for _ in samplers]
            for depth in range(request.max_tokens):
                usage += Usage(generated_tokens=len(samplers))
                for (branch, sampler), scores in list(zip(samplers.items(), logits, strict=True)):
                    if not sampler.extend(scores) or depth + 1 == request.max_tokens:
                        del samplers[branch]
                        yield Reply(sampler.text(), usage, sampler.probability)
                        usage = Usage()
                if not samplers:
                    break
                yield Reading(depth, request.max_tokens)
                logits = context.read_branches(
                    {b: s.tokens[-1] for b, s in samplers.items()}, depth
                )
