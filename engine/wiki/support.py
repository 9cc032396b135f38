"""Which of the sentences that a run was shown bear a statement out, if any do."""

from collections.abc import Iterator, Sequence

from wikitrail.engine.agent.steps import Citation
from wikitrail.engine.meaning.protocols import Entailer, Ranker
from wikitrail.engine.prompts import Prompts
from wikitrail.engine.wiki.calculating import Worked
from wikitrail.engine.wiki.numbers.agreement import compare
from wikitrail.engine.wiki.passages import premise_of, with_antecedents
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.names import names
from wikitrail.index.search.query import Query

# Given many sentences, an entailer is readier to join facts that do not belong together.
_LEAST_ENTAILMENT, _LEAST_OF_MANY, _FEW = 0.8, 0.93, 2
_LEAST_OBJECTION = 0.5
_MOST_SOURCES = 4
# Of a sentence that gives a calculated number, the share of words that must have a source.
_LEAST_KNOWN = 0.7
_LEAST_GAIN = 0.04
# An entailer also passes what it happens to know. So if this share of a statement's words is not
# in the question, at least this much of that share must be in the sources.
_MUCH_NEWS, _LEAST_TRACE = 0.2, 0.2


class Support:
    """Shared words and the ranker propose sources. Only the entailer can accept them."""

    def __init__(
        self,
        library: Library,
        prompts: Prompts,
        question: str,
        entailer: Entailer,
        ranker: Ranker | None,
    ) -> None:
        self._library = library
        self._question = question
        self._entailer = entailer
        self._ranker = ranker
        self._leaning = prompts.leaning

    def sources(
        self, statement: str, shown: Sequence[Citation], worked: Sequence[Worked] = ()
    ) -> tuple[Citation, ...]:
        """Empty if it is not borne out."""
        said = Query(self._library, statement)
        proposals = [
            with_antecedents(p, shown, self._leaning) for p in self._proposals(said, shown)
        ]
        for cited in filter(None, dict.fromkeys(proposals)):
            if self._bears_out(cited, said):
                is_joint = len(cited) > _FEW and cited != proposals[-1]
                if is_joint and self._contradicts(proposals[-1], statement):
                    break  # It passed only because the telling sentence was left out.
                return cited
        for each in reversed(worked):
            cited = with_antecedents(each.sources, shown, self._leaning)
            if cited and self._follows(premise_of(cited), each, said):
                return cited
        return ()

    def denies(self, statements: str) -> bool:
        """The question is read as a claim. An entailer cannot be trusted to find it affirmed."""
        claim = self._question.rstrip("?？") + "."
        return self._entailer.read([(statements, claim)])[0].contradicts >= _LEAST_OBJECTION

    def _proposals(self, said: Query, shown: Sequence[Citation]) -> Iterator[Sequence[Citation]]:
        """The fewest first: they are quicker to check by eye, and harder to mix up."""
        covering = self._covering(said, shown)
        if not (self._ranker and shown):
            yield covering
            return
        scores = self._ranker.scores(said.text, [premise_of([each]) for each in shown])
        ranked = sorted(shown, key=lambda each: -scores[shown.index(each)])
        yield from (covering[:1], ranked[:1], covering[:2], covering)
        yield from ([*covering, *ranked[:count]] for count in (2, _MOST_SOURCES))

    def _covering(self, said: Query, shown: Sequence[Citation]) -> list[Citation]:
        """The fewest sentences from which the statement's words come."""
        held = {each: said.terms_in(f"{each.title} {each.quote}") for each in shown}
        # Of two with the same words, that which names another page is the link in a chain.
        titles = {each.title for each in shown}
        links = {c for c in shown if any(names(c.quote, title) for title in titles - {c.title})}
        chosen: list[Citation] = []
        while held and len(chosen) < _MOST_SOURCES:
            best = max(held, key=lambda each: (said.share(held[each]), each in links))
            if said.share(held[best]) < _LEAST_GAIN:
                break
            chosen.append(best)
            held = {each: terms - held[best] for each, terms in held.items()}
        return chosen

    def _bears_out(self, cited: Sequence[Citation], said: Query) -> bool:
        premise = premise_of(cited)
        if not (_has_numbers_of(said.text, premise) and self._has_trace_of(said, premise)):
            return False
        least = _LEAST_OF_MANY if len(cited) > _FEW else _LEAST_ENTAILMENT
        return self._entailer.read([(premise, said.text)])[0].entails >= least

    def _has_trace_of(self, said: Query, premise: str) -> bool:
        asked = said.terms_in(self._question)
        news = 1 - said.share(asked)
        traced = said.share(said.terms_in(premise) - asked)
        return news < _MUCH_NEWS or traced >= _LEAST_TRACE * news

    def _contradicts(self, cited: Sequence[Citation], statement: str) -> bool:
        return (
            self._entailer.read([(premise_of(cited), statement)])[0].contradicts >= _LEAST_OBJECTION
        )

    def _follows(self, premise: str, worked: Worked, said: Query) -> bool:
        """No entailer can subtract, so it need only not object to a number that code worked out."""
        whole = f"{premise}\n{worked.result}"
        if not _has_numbers_of(said.text, whole):
            return False
        reading = self._entailer.read([(whole, said.text)])[0]
        if _has_numbers_of(said.text, premise):
            return reading.entails >= _LEAST_ENTAILMENT
        is_on_subject = said.share(said.terms_in(f"{whole} {self._question}")) >= _LEAST_KNOWN
        return is_on_subject and reading.contradicts < _LEAST_OBJECTION


def _has_numbers_of(statement: str, premise: str) -> bool:
    return compare(statement, premise) in ("same", "none")
