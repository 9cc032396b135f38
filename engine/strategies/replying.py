"""From the model's Finish to a reply in which each sentence is borne out, or to declining."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from wikitrail.engine.agent.actions import FINISH, Action, parse_action
from wikitrail.engine.agent.protocols import ContextFullError
from wikitrail.engine.agent.steps import Citation, Ending, told
from wikitrail.engine.agent.trail import Outcome, Running
from wikitrail.engine.agent.transcript import Transcript
from wikitrail.engine.strategies.draft import Part, assembled, parts_of, shortened
from wikitrail.engine.strategies.inquiry import Inquiry
from wikitrail.engine.strategies.stand_in import ChatEntailer
from wikitrail.engine.wiki.calculating import Worked
from wikitrail.engine.wiki.support import Support
from wikitrail.index.search.names import names
from wikitrail.index.search.query import Query

_CLOSEST_PASSAGES = 3
# In the ranker's logits. Below it, a passage is about something else.
_LEAST_CLOSENESS = -3.0
# How much better a part that is left out may have made the reply answer the question.
_MOST_LOSS = 3.0
_LEAST_GIVEN = 0.5


class Draft(NamedTuple):
    """Each part's sources, which are empty unless it is borne out. `key` holds the answer."""

    answer: str
    sources: dict[Part, tuple[Citation, ...]]
    key: Part | None

    @property
    def stands(self) -> bool:
        return bool(self.key and self.sources[self.key])

    @property
    def kept(self) -> str:
        return " ".join(part.statement for part, own in self.sources.items() if own)


class Replier:
    def __init__(
        self, inquiry: Inquiry, transcript: Transcript, worked: Sequence[Worked] = ()
    ) -> None:
        self._inquiry = inquiry
        self._transcript = transcript
        self._worked = worked
        self._prompts, self._trail = inquiry.prompts, inquiry.trail
        ranker, entailer, _ = inquiry.readers
        self._stand_in = ChatEntailer(
            self._prompts.scripts["bear_out"], self._trail, inquiry.library
        )
        # The chat model is slow, so it reads only the likeliest sources, which need no ranker.
        self._support = Support(
            inquiry.library,
            self._prompts,
            inquiry.question,
            entailer or self._stand_in,
            ranker if entailer else None,
        )

    def gives_up(self, answer: str) -> bool:
        return Action(FINISH, answer).repeats(Action(FINISH, self._prompts.unknown))

    def draft(self, answer: str) -> Running[Draft]:
        """Have the model put its answer in sentences, and check them."""
        if self.gives_up(answer) or not self._shown():
            return Draft(answer, {}, None)
        request = self._transcript.reply_request()
        try:
            reply = yield from self._trail.write(request, "reply")
        except ContextFullError:
            return Draft(answer, {}, None)
        self._transcript.record_reply(reply.text)
        is_cut = reply.usage.generated_tokens >= request.max_tokens
        language = self._inquiry.library.info.language
        parts = parts_of(reply.text, language, self._prompts.assent, is_cut=is_cut)
        parts = [part for part in parts if not self._is_aside(part)]
        said = Query(self._inquiry.library, answer)
        key = max(
            parts,
            key=lambda part: (names(part.text, answer), said.share(said.terms_in(part.text))),
            default=None,
        )
        key = parts[0] if parts and self._assent(reply.text, answer) else key
        return self.rechecked(Draft(answer, dict.fromkeys(parts, ()), key))

    def rechecked(self, draft: Draft) -> Draft:
        """With sources for the parts that had none, from all that has been shown by now."""
        sources: dict[Part, tuple[Citation, ...]] = {}
        key = draft.key
        before: tuple[Citation, ...] = ()
        for part, own in draft.sources.items():
            needed = draft.answer if part == draft.key else None
            checked, before = (part, own) if own else self._checked(part, needed, before)
            sources[checked] = before
            key = checked if part == draft.key else key
        checked_draft = Draft(draft.answer, sources, key)
        if key and checked_draft.stands and self._is_false_yes(checked_draft):
            sources[key] = ()
        return checked_draft._replace(key=self._crucial_gap(checked_draft) or key)

    def _is_aside(self, part: Part) -> bool:
        """An entailer passes talk about the task. But a page, too, may tell of "the passage"."""
        aside = re.search(self._prompts.aside, part.text)
        topic = aside and aside["topic"]
        return bool(aside) and not any(topic and topic in c.quote.lower() for c in self._shown())

    def _assent(self, *texts: str) -> re.Match[str] | None:
        return next(filter(None, (re.match(self._prompts.assent, text) for text in texts)), None)

    def _is_false_yes(self, draft: Draft) -> bool:
        assent = self._assent(next(iter(draft.sources)).text, draft.answer)
        is_yes = bool(assent and assent["yes"] and self._inquiry.readers.entailer)
        return is_yes and self._support.denies(draft.kept)

    def _crucial_gap(self, draft: Draft) -> Part | None:
        """A part that is not borne out, and without which the rest does not answer the question."""
        ranker = self._inquiry.readers.ranker
        gaps = [part for part, own in draft.sources.items() if not own]
        if not (gaps and draft.key and draft.stands):
            return None
        before = next((one for one, two in pairwise(draft.sources) if two == draft.key), None)
        if before in gaps and re.match(self._prompts.leaning, draft.key.text):
            return before
        if not ranker:
            return None
        texts = [draft.kept, *(f"{draft.kept} {gap.statement}" for gap in gaps)]
        alone, *scores = ranker.scores(self._inquiry.question, texts)
        return gaps[scores.index(max(scores))] if max(scores) - alone > _MOST_LOSS else None

    def _checked(
        self, part: Part, needed: str | None, before: Sequence[Citation]
    ) -> tuple[Part, tuple[Citation, ...]]:
        """A part that is not borne out is mended by a cut, if that spares the `needed` words."""
        shown = self._shown()
        if before and re.match(self._prompts.leaning, part.statement):
            # The entailer would take its "it" for whatever another page is about.
            titles = {each.title for each in before}
            shown = [c for c in shown if any(names(f"{c.title} {c.quote}", t) for t in titles)]
        if sources := self._support.sources(part.statement, shown, self._worked):
            return part, sources
        short = shortened(part, self._prompts.afterthought)
        if short and not (needed and names(part.text, needed) > names(short.statement, needed)):
            sources = self._support.sources(short.statement, shown, self._worked)
        return (short, sources) if short and sources else (part, ())

    def conclude(self, draft: Draft, ending: Ending) -> Running[Outcome]:
        if not draft.stands:
            if draft.key:
                note = self._prompts.unsupported.format(sentence=draft.key.text)
                yield self._trail.note(told(note))
            return self.declined(None if self.gives_up(draft.answer) else draft.answer, ending)
        kept: dict[Part, tuple[Citation, ...]] = {}
        is_after_gap = False
        for part, own in draft.sources.items():
            # Its "he" would be taken for someone in the sentence before the gap.
            dangles = (
                is_after_gap and part != draft.key and re.match(self._prompts.leaning, part.text)
            )
            is_after_gap = not own or bool(dangles)
            if not is_after_gap:
                kept[part] = own
            elif not own:
                yield self._trail.note(told(self._prompts.left_out.format(sentence=part.text)))
        reply, sentences, citations = assembled(kept)
        answer = draft.answer if self._gives(reply, draft.answer) else sentences[0].text
        # Shared words find a sentence's likely sources, but cannot vouch for it.
        sentences = tuple(
            replace(sentence, supported=part.statement not in self._stand_in.guessed)
            for sentence, part in zip(sentences, kept, strict=True)
        )
        grounded = all(sentence.supported for sentence in sentences)
        return Outcome(answer, ending, grounded, False, citations, reply=reply, sentences=sentences)

    def _gives(self, reply: str, answer: str) -> bool:
        """If not, the few words were never checked, and must not be called supported."""
        if (short := self._assent(answer)) and short[0] == answer:
            opening = self._assent(reply)
            return not opening or bool(opening["yes"]) == bool(short["yes"])
        said = Query(self._inquiry.library, answer)
        return names(reply, answer) or said.share(said.terms_in(reply)) >= _LEAST_GIVEN

    def declined(self, guess: str | None, ending: Ending) -> Outcome:
        reply, closest = self._prompts.declined, self._closest()
        return Outcome(guess, ending, False, bool(guess), closest, reply=reply, declined=True)

    def guess(self) -> Running[str | None]:
        """What the model would say if it had to. It is no step, since people see it on request."""
        try:
            request = self._transcript.guess_request(self._prompts.urging)
            reply = yield from self._trail.write(request, None)
        except ContextFullError:
            return None
        action = parse_action(f"{FINISH}[{reply.text}", [FINISH])
        return action.argument if action and not self.gives_up(action.argument) else None

    def _shown(self) -> list[Citation]:
        return list(dict.fromkeys(each for step in self._trail.steps for each in step.evidence))

    def _closest(self) -> tuple[Citation, ...]:
        shown, ranker = self._shown(), self._inquiry.readers.ranker
        if ranker and shown:
            texts = [f"{each.title}: {each.quote}" for each in shown]
            scores = dict(zip(shown, ranker.scores(self._inquiry.question, texts), strict=True))
            shown = [each for each in shown if scores[each] >= _LEAST_CLOSENESS]
            shown.sort(key=lambda each: -scores[each])
        return tuple(shown[:_CLOSEST_PASSAGES])
