"""Many questions in order: a bad one does not stop the rest, and a finished one is never lost."""

from collections.abc import Callable, Iterator, Sequence

from wikitrail.engine.agent.question import BadQuestionError
from wikitrail.engine.lists.item import Item
from wikitrail.engine.lists.journal import Journal
from wikitrail.engine.results.as_json import Record


def run_batch(
    items: Sequence[Item], answer: Callable[[str], Record], journal: Journal
) -> Iterator[Record]:
    """One record for each item, with its `id`. A bad item's holds only that and `error`."""
    return journal.results(items, lambda item: _item_record(item, answer))


def _item_record(item: Item, answer: Callable[[str], Record]) -> Record:
    if item.error:
        return {"id": item.id, "error": item.error}
    try:
        return {"id": item.id, **answer(item.text)}
    except BadQuestionError as error:
        return {"id": item.id, "error": str(error)}
