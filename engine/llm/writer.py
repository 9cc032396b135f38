"""Answers requests with llama.cpp, evaluating no token twice."""

import contextlib
import math
from collections.abc import Generator, Sequence
from typing import TypeAlias

import llama_cpp

from wikitrail.engine.agent.protocols import (
    ContextFullError,
    Message,
    Ranking,
    Reply,
    Request,
    Sampling,
    Weighing,
    Weights,
)
from wikitrail.engine.agent.steps import Reading, Usage
from wikitrail.engine.llm.beams import likeliest_replies
from wikitrail.engine.llm.branching import sample_replies
from wikitrail.engine.llm.chat import ChatLayout
from wikitrail.engine.llm.choosing import choose
from wikitrail.engine.llm.context import Context, shared_start
from wikitrail.engine.llm.messages import Load
from wikitrail.engine.llm.prefix_cache import PrefixCache
from wikitrail.engine.llm.sampler import GrammarSampler
from wikitrail.engine.llm.weighing import weigh_endings
from wikitrail.engine.user.traces import prefixes_folder

_Writing: TypeAlias = Generator[Reading | str, None, tuple[str, list[int], float]]


class Writer:
    def __init__(self, load: Load) -> None:
        self._context = Context(load)
        self.status = self._context.status
        self._vocabulary = vocabulary = self._context.vocabulary
        bos = llama_cpp.llama_vocab_bos(vocabulary.pointer)
        template = llama_cpp.llama_model_chat_template(self._context.model, None)
        self._layout = ChatLayout.from_template(
            template.decode(errors="replace") if template else None,
            bos=vocabulary.text(bos),
            eos=vocabulary.text(llama_cpp.llama_vocab_eos(vocabulary.pointer)),
        )
        has_bos = self._layout.start.startswith(vocabulary.text(bos))
        wants_bos = llama_cpp.llama_vocab_get_add_bos(vocabulary.pointer)
        self._opening = [bos] if wants_bos and not has_bos else []
        file = load.path.stat()
        identity = (load.path.resolve(), file.st_size, file.st_mtime_ns, self.status.device)
        self._prefixes = PrefixCache(prefixes_folder(), repr((identity, llama_cpp.__version__)))
        # The model may spell a text with other tokens than the tokenizer would.
        self._own_spellings: dict[str, list[int]] = {}

    def write(self, request: Request) -> Generator[Reading | str, None, Reply]:
        """The last token is left to be read in one batch with whatever follows it."""
        usage = yield from self._read_prompt(request)
        writing = self._choose(request) if request.choices else self._generate(request)
        text, tokens, probability = yield from writing
        lead = request.messages[-1].text
        self._own_spellings[lead + text] = self._spell(lead) + tokens
        return Reply(text, usage + Usage(generated_tokens=len(tokens)), probability)

    def sample(self, sampling: Sampling) -> Generator[Reading | Reply, None, None]:
        usage = yield from self._read_prompt(sampling.request)
        yield from sample_replies(self._context, sampling, usage)

    def rank(self, ranking: Ranking) -> Generator[Reading, None, list[Reply]]:
        usage = yield from self._read_prompt(ranking.request)
        return (yield from likeliest_replies(self._context, ranking, usage))

    def weigh(self, weighing: Weighing) -> Generator[Reading, None, Weights]:
        *earlier, last = weighing.messages
        prompt = self._tokenize(weighing.messages)
        wholes = [
            self._tokenize([*earlier, Message(last.role, last.text + text)])
            for text in weighing.texts
        ]
        if max(map(len, wholes)) > self.status.context_tokens:
            raise ContextFullError
        # A text's first letters may join the message's last token.
        prompt = shared_start([prompt, *wholes])
        usage = yield from self._read(prompt, weighing.messages[: weighing.fixed_messages])
        endings = [whole[len(prompt) :] for whole in wholes]
        usage += Usage(prompt_tokens=sum(len(ending[1:]) for ending in endings))
        return Weights(weigh_endings(self._context, endings), usage)

    def _generate(self, request: Request) -> _Writing:
        with contextlib.closing(GrammarSampler(self._vocabulary, request.grammar)) as sampler:
            while (
                sampler.extend(self._context.logits()) and len(sampler.tokens) < request.max_tokens
            ):
                yield sampler.text()
                self._context.read(sampler.tokens[-1:])
            return sampler.text(), sampler.tokens, sampler.probability

    def _choose(self, request: Request) -> _Writing:
        choices, spell = list(request.choices), self._vocabulary.data_tokens
        if request.aside and (first := spell(request.aside)[0]) == self._context.logits().argmax():
            choices = [request.aside, *(text for text in choices if spell(text)[0] == first)]
        spellings = [spell(choice) for choice in choices]
        tokens, probability = yield from choose(self._context, spellings)
        return choices[spellings.index(tokens)], tokens, probability

    def _tokenize(self, messages: Sequence[Message]) -> list[int]:
        tokens = list(self._opening)
        for joint, message in zip(self._layout.joints(messages), messages, strict=False):
            tokens += self._vocabulary.template_tokens(joint) + self._spell(message.text)
        return tokens

    def _spell(self, text: str) -> list[int]:
        known = max(filter(text.startswith, self._own_spellings), key=len, default="")
        return self._own_spellings.get(known, []) + self._vocabulary.data_tokens(text[len(known) :])

    def _read_prompt(self, request: Request) -> Generator[Reading, None, Usage]:
        self._own_spellings = {
            text: tokens
            for text, tokens in self._own_spellings.items()
            if any(m.text.startswith(text) for m in request.messages[request.fixed_messages :])
        }
        prompt = self._tokenize(request.messages)
        if len(prompt) + request.max_tokens + request.spare_tokens > self.status.context_tokens:
            raise ContextFullError
        return (yield from self._read(prompt, request.messages[: request.fixed_messages]))

    def _read(
        self, prompt: list[int], fixed_messages: Sequence[Message]
    ) -> Generator[Reading, None, Usage]:
        """Evaluate whatever of the prompt is new."""
        fixed = self._tokenize(fixed_messages)
        context = self._context
        context.keep_prefix_of(prompt)
        if len(context.tokens) < len(fixed) and (state := self._prefixes.load(fixed)):
            context.restore(fixed, state)
        cached = len(context.tokens)
        while (done := len(context.tokens)) < len(prompt):
            yield Reading(done - cached, len(prompt) - cached)
            stop = len(fixed) if done < len(fixed) else len(prompt)
            # Even batches, since a short last one would cost nearly as much as a long one.
            batches = math.ceil((stop - done) / context.batch_tokens)
            context.read(prompt[done : done + math.ceil((stop - done) / batches)])
            if len(context.tokens) == len(fixed):
                self._prefixes.save(fixed, context.snapshot())
        return Usage(len(prompt) - cached, cached)
