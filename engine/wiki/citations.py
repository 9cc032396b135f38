"""Which of the sentences that a run was shown its answer rests on."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.agent.steps import Citation, Step
from wikitrail.index.library.protocol import Library
from wikitrail.index.search.chain import Hop
from wikitrail.index.search.names import named_pages, names
from wikitrail.index.search.query import Query
from wikitrail.index.text.analysis import fold, name_key, without_qualifier

_MOST_CITATIONS = 4
_LONG_PATH = 3
_LEAST_GAIN = 0.1
_LEAST_NAME_STRENGTH = 0.35
_RELEVANCE_WEIGHT = 0.5
# Where no sentence of a page has much in common with the question, any of them may answer it.
_FIT_SLACK = 0.15

_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_KANJI = "\u4e00-\u9fff"
_SHORT_KANJI_WORD = re.compile(f"[{_KANJI}]{{1,2}}")


class Support(NamedTuple):
    """`coverage` is the share of the question's terms that the citations hold, from 0 to 1.

    `fit` is how well the sentence that states the answer meets the question, beside the best
    sentence of its page, from 0 to 1; None if no sentence states it. `is_on_subject` is false if
    no citation mentions the page that the question most plainly names.
    """

    citations: tuple[Citation, ...]
    fit: float | None
    coverage: float
    is_on_subject: bool


class _Shown(NamedTuple):
    citation: Citation
    asked: frozenset[str]
    relevance: float
    leads_to: frozenset[str]


class Evidence:
    """The sentences that a run was shown. `path` is how search followed the question."""

    def __init__(
        self, library: Library, question: str, steps: Sequence[Step], path: Sequence[Hop] = ()
    ) -> None:
        self._library = library
        self._path = path
        self._asked = Query(library, question)
        named = named_pages(library, question)
        self._subjects = {title for title in named if named[title] >= _LEAST_NAME_STRENGTH}
        self._main_subject = max(sorted(self._subjects), key=named.__getitem__, default=None)
        thoughts = Query(library, " ".join(step.text for step in steps if step.kind == "thought"))
        self._shown = []
        for citation in (citation for step in steps for citation in step.evidence):
            asked = self._asked.terms_in(f"{citation.title} {citation.quote}")
            # What the thoughts took from the pages tells which sentences the model used.
            used = thoughts.terms_in(citation.quote).difference(self._asked.weights)
            relevance = self._asked.share(asked) + thoughts.share(used)
            self._shown.append(_Shown(citation, asked, relevance, self._leads(citation)))

    def support(self, answer: str, *, is_quoted: bool) -> Support:
        """Start from the sentence that holds a quoted answer, and work back to the question."""
        stating = self._stating(answer) if is_quoted else []
        chain = [max(stating, key=lambda shown: shown.relevance)] if stating else []
        chain += self._path_to(chain[0].citation.title) if chain else []
        while len(chain) < _MOST_CITATIONS and (link := self._bridge(chain) or self._more(chain)):
            chain.append(link)
        citations = tuple(shown.citation for shown in self._shown if shown in chain)
        covered = frozenset().union(*(shown.asked for shown in chain))
        fit = max(map(self._fit, stating), default=None)
        return Support(citations, fit, self._asked.share(covered), self._is_on_subject(chain))

    def states(self, answer: str) -> bool:
        return bool(self._stating(answer))

    def ends_path(self, answer: str) -> bool:
        """Where the question follows several links, its answer lies on the last."""
        is_linked = all(hop.is_by_link for hop in self._path[:-1])
        if len(self._path) < _LONG_PATH or not is_linked:
            return True
        *_, (found, _, terms) = self._path
        if names(answer, found.page.title):
            return not terms
        return any(shown.citation.title == found.page.title for shown in self._stating(answer))

    def called(self, answer: str) -> str:
        """A title that was shown, without its qualifier; any other answer as it is."""
        is_title = any(answer == shown.citation.title for shown in self._shown)
        return without_qualifier(answer) if is_title else answer

    def _path_to(self, title: str) -> list[_Shown]:
        titles = [hop.found.page.title for hop in self._path]
        hops = self._path[: titles.index(title)] if title in titles else ()
        places = {(hop.found.page.title, hop.sentence.start) for hop in hops if hop.sentence}
        return [s for s in self._shown if (s.citation.title, s.citation.start) in places]

    def _is_on_subject(self, chain: list[_Shown]) -> bool:
        subject = self._main_subject
        return subject is None or any(
            subject in shown.leads_to
            or names(f"{shown.citation.title} {shown.citation.quote}", subject)
            for shown in chain
        )

    def _leads(self, citation: Citation) -> frozenset[str]:
        """The other pages that a sentence links to or names."""
        named = named_pages(self._library, citation.quote, capitalised_only=True)
        linked = self._library.titles_named({name_key(link) for link in citation.links})
        return frozenset(named).union(*linked.values()) - {citation.title}

    def _stating(self, answer: str) -> list[_Shown]:
        analyzer = self._library.analyzer
        wanted = set(analyzer.query_terms(answer))
        find = analyzer.finder(wanted)

        def states(citation: Citation) -> bool:
            text = f"{citation.title}: {citation.quote}"
            has_words = names(text, answer) or (wanted and find(text) == wanted)
            return bool(has_words) and not _is_part_of_another(answer, text)

        return [shown for shown in self._shown if states(shown.citation)]

    def _fit(self, stating: _Shown) -> float:
        title = stating.citation.title
        subject = self._asked.terms_in(title)
        best = max(
            self._asked.share(s.asked - subject) for s in self._shown if s.citation.title == title
        )
        return (self._asked.share(stating.asked - subject) + _FIT_SLACK) / (best + _FIT_SLACK)

    def _bridge(self, chain: list[_Shown]) -> _Shown | None:
        """The sentence that leads to a cited page, if the question does not name that page."""
        for title in (shown.citation.title for shown in chain):
            if title in self._subjects or any(title in shown.leads_to for shown in chain):
                continue
            leading = [s for s in self._shown if title in s.leads_to and self._gain(s, chain)]
            if leading:
                return self._best(leading, chain)
        return None

    def _more(self, chain: list[_Shown]) -> _Shown | None:
        """A sentence that covers more of the question, and has to do with those cited."""
        adding = [
            shown
            for shown in self._shown
            if self._gain(shown, chain) >= _LEAST_GAIN and self._is_connected(shown, chain)
        ]
        return self._best(adding, chain) if adding else None

    def _is_connected(self, shown: _Shown, chain: list[_Shown]) -> bool:
        title = shown.citation.title
        return not chain or any(
            _are_near(shown.citation, cited.citation)
            or title in cited.leads_to
            or cited.citation.title in shown.leads_to
            # A person, by the surname.
            or (
                title in self._subjects
                and _has_last_word(shown.citation.quote, cited.citation.title)
            )
            # Two subjects that the question compares.
            or {title, cited.citation.title} <= self._subjects
            for cited in chain
        )

    def _gain(self, shown: _Shown, chain: list[_Shown]) -> float:
        return self._asked.share(shown.asked.difference(*(cited.asked for cited in chain)))

    def _best(self, choices: list[_Shown], chain: list[_Shown]) -> _Shown:
        return max(choices, key=lambda s: self._gain(s, chain) + _RELEVANCE_WEIGHT * s.relevance)


def _are_near(one: Citation, other: Citation) -> bool:
    """On one page, and in one section or with one of them in the introduction."""
    sections = {one.section, other.section} - {None}
    return one.title == other.title and len(sections) <= 1


def _has_last_word(text: str, title: str) -> bool:
    word = without_qualifier(title).split()[-1]
    return word[0].isupper() and bool(re.search(rf"\b{re.escape(word)}\b", text))


def _is_part_of_another(answer: str, text: str) -> bool:
    """5 is not in 2.5, nor 京都 in 東京都."""
    answer, text = fold(answer), fold(text)
    if _SHORT_KANJI_WORD.fullmatch(answer):
        return not re.search(f"(?<![{_KANJI}]){answer}", text)
    return not _numbers(answer) <= _numbers(text)


def _numbers(text: str) -> set[str]:
    return {number.replace(",", "") for number in _NUMBER.findall(text)}
