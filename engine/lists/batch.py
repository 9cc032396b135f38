"""Many items in order: a bad one does not stop the rest, and a finished one is never lost."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.lists.item import Item, Refused
from wikitrail.engine.lists.journal import Journal

N = TypeVar("N")
R = TypeVar("R")
# Goes through one item's events, perhaps drawing them, and gives the last.
Follower: TypeAlias = Callable[[Iterable[Any]], Any]


def attempt(events: Iterable[N]) -> Generator[N | Refused, None, None]:
    try:
        yield from events
    except BadQuestionError as error:
        yield Refused(str(error))


def last_of(events: Iterable[N]) -> N:
    return deque(events, maxlen=1)[0]


class Batch(Generic[R]):
    """`work` gives a text's events, the last of which is its result, of that `kind`.

    For a follow-up, it is also given `earlier`.
    The results are kept for a batch of the same items and `basis`, until its journal is discarded.
    """

    def __init__(
        self,
        items: Sequence[Item[R]],
        work: Callable[..., Iterable[object]],
        kind: type[R],
        *basis: object,
        fresh: bool = False,
    ) -> None:
        self.items, self._work = items, work
        self.journal: Journal[R | Refused] = Journal(
            kind | Refused, kind, items, basis, fresh=fresh
        )

    def results(self, follow: Follower = last_of) -> Iterator[Item[R]]:
        """Every item, in order, once it is settled."""
        waiting = [item for item in self.items if item.is_open]
        outcomes = self.journal.results(waiting, lambda item: follow(attempt(self._events(item))))
        return (item.settled(next(outcomes)) if item.is_open else item for item in self.items)

    def _events(self, item: Item[R]) -> Iterable[object]:
        work = partial(self._work, earlier=item.earlier) if item.earlier else self._work
        return work(item.text)
