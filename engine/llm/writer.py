"""Answers requests with llama.cpp, evaluating no token twice."""

import contextlib
from collections.abc import Generator, Iterator, Sequence

import llama_cpp

from wikitrail.engine.llm.chat import ChatLayout
from wikitrail.engine.llm.context import Context
from wikitrail.engine.llm.messages import Load
from wikitrail.engine.llm.prefix_cache import PrefixCache
from wikitrail.engine.llm.sampler import GrammarSampler
from wikitrail.engine.protocols import ContextFullError, Message, Reply, Request
from wikitrail.engine.steps import Reading, Usage
from wikitrail.index.home import data_home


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
        self._prefixes = PrefixCache(
            data_home() / "cache" / "prefixes", repr((identity, llama_cpp.__version__))
        )
        # The model may spell a text with other tokens than the tokenizer would.
        self._own_spellings: dict[str, list[int]] = {}

    def write(self, request: Request) -> Generator[Reading | str, None, Reply]:
        self._own_spellings = {
            text: tokens
            for text, tokens in self._own_spellings.items()
            if any(m.text.startswith(text) for m in request.messages[request.fixed_messages :])
        }
        prompt = self._tokenize(request.messages)
        if len(prompt) + request.max_tokens + request.spare_tokens > self.status.context_tokens:
            raise ContextFullError
        fixed = self._tokenize(request.messages[: request.fixed_messages])
        cached = yield from self._read_prompt(prompt, fixed if request.fixed_messages else [])
        written: list[int] = []
        with contextlib.closing(GrammarSampler(self._vocabulary, request.grammar)) as sampler:
            for token in self._generate(sampler, request.max_tokens):
                written.append(token)
                yield self._decode(written)
        text, lead = self._decode(written), request.messages[-1].text
        self._own_spellings[lead + text] = self._spell(lead) + written
        return Reply(text, Usage(len(prompt) - cached, cached, len(written)), sampler.probability)

    def _tokenize(self, messages: Sequence[Message]) -> list[int]:
        tokens = list(self._opening)
        for joint, message in zip(self._layout.joints(messages), messages, strict=False):
            tokens += self._vocabulary.template_tokens(joint) + self._spell(message.text)
        return tokens

    def _spell(self, text: str) -> list[int]:
        known = max(filter(text.startswith, self._own_spellings), key=len, default="")
        return self._own_spellings.get(known, []) + self._vocabulary.data_tokens(text[len(known) :])

    def _decode(self, tokens: Sequence[int]) -> str:
        return b"".join(map(self._vocabulary.piece, tokens)).decode(errors="ignore")

    def _read_prompt(self, prompt: list[int], fixed: list[int]) -> Generator[Reading, None, int]:
        """Evaluate what is new, and return how many tokens were not."""
        context = self._context
        context.keep_prefix_of(prompt)
        if len(context.tokens) < len(fixed) and (state := self._prefixes.load(fixed)):
            context.restore(fixed, state)
        cached = len(context.tokens)
        while (done := len(context.tokens)) < len(prompt):
            yield Reading(done - cached, len(prompt) - cached)
            stop = len(fixed) if done < len(fixed) else len(prompt)
            context.read(prompt[done : min(done + context.batch_tokens, stop)])
            if len(context.tokens) == len(fixed):
                self._prefixes.save(fixed, context.snapshot())
        return cached

    def _generate(self, sampler: GrammarSampler, max_tokens: int) -> Iterator[int]:
        for count in range(1, max_tokens + 1):
            token = sampler.choose(self._context.logits())
            if token is None:
                return
            yield token
            # The last token is left to be read in one batch with whatever follows it.
            if count == max_tokens or sampler.is_complete():
                return
            self._context.read([token])
