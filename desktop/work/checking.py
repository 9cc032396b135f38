"""A checklist on its way through the model, one claim at a time so that questions get a turn."""

import uuid
from collections import Counter
from functools import partial

from PySide6.QtCore import QObject, Signal

from wikitrail.desktop.work.answerer import Order
from wikitrail.desktop.work.problems import Topic
from wikitrail.desktop.work.run import Run, State
from wikitrail.desktop.work.session import Session
from wikitrail.engine.claims.checklist import Checklist, is_open
from wikitrail.engine.results.history.saved import SavedRun, verdict_details
from wikitrail.engine.results.reports.report import Provenance, kind_of


class Checking(QObject):
    """`started` and `settled` carry a record's place. `counts` are by `kind_of`."""

    started = Signal(int)
    settled = Signal(int)
    paused = Signal()

    def __init__(
        self, session: Session, checklist: Checklist, saved: SavedRun | None = None
    ) -> None:
        super().__init__()
        self._session = session
        self.id = saved.id if saved else uuid.uuid4().hex
        self._provenance = saved.provenance if saved else None
        self._next = 0
        self.checklist = checklist
        self.counts = Counter(map(kind_of, checklist.records))
        self.run: Run | None = None

    def go_on(self) -> None:
        records = self.checklist.records
        place = next((p for p in range(self._next, len(records)) if is_open(records[p])), None)
        if self.run:
            return
        if place is None:
            self.paused.emit()
            return
        self._next, settings = place, self._session.settings
        strategy = self._provenance.strategy if self._provenance else settings.strategy
        order = Order(records[place]["claim"], strategy, True, settings.max_turns)
        self.run = run = self._session.begin(order)
        run.begun.connect(partial(self._begun, run))
        run.ended.connect(partial(self._ended, run, place))
        self.started.emit(place)

    def include(self, place: int) -> None:
        """Check one that was passed over."""
        self._settle(place, {})
        self._next = min(self._next, place)
        self.go_on()

    def stop(self) -> None:
        if self.run:
            self.run.end(State.STOPPED)

    def as_saved(self) -> SavedRun | None:
        if self._provenance is None:
            return None
        title, records, document = self.checklist
        details = {"document": document}
        return SavedRun(self.id, "check", title, self._provenance, list(records), details)

    def _begun(self, run: Run) -> None:
        assert run.provenance
        if self._provenance is None:
            self._save_anew(run.provenance)
        elif _basis(run.provenance) != _basis(self._provenance):  # A report names one of each.
            message = self.tr(
                "This check was begun with the library {0.library} and the model {0.model}. "
                "Choose those to go on, or start a new check."
            )
            self._session.problems.tell(Topic.CHECK, message.format(self._provenance))
            self.stop()
        elif run.provenance.library_id != self._provenance.library_id:
            self._start_over(run.provenance)

    def _save_anew(self, provenance: Provenance) -> None:
        self._provenance = provenance
        self._session.keeper.begin(self.as_saved())
        self._session.keeper.summarize(self.id, dict(self.counts))

    def _start_over(self, provenance: Provenance) -> None:
        """The verdicts so far may quote sentences that are gone. The history keeps them."""
        decided = [p for p, record in enumerate(self.checklist.records) if "verdict" in record]
        for place in decided:
            self.checklist.reopen(place)
        self.id, self._next = uuid.uuid4().hex, 0
        self.counts = Counter(map(kind_of, self.checklist.records))
        self._save_anew(provenance)
        for place in decided:
            self.settled.emit(place)
        message = self.tr(
            "The library may have changed since this check began, so every claim is checked "
            "again. The earlier verdicts stay in History."
        )
        self._session.problems.tell(Topic.NOTICE, message)

    def _ended(self, run: Run, place: int) -> None:
        self.run = None
        if run.answer:
            self._settle(place, verdict_details(run.text, run.answer))
        elif run.state is State.REFUSED:
            self._settle(place, {"error": run.refusal})
        else:
            self.paused.emit()
            return
        self.go_on()

    def _settle(self, place: int, result: dict[str, object]) -> None:
        records, keeper = self.checklist.records, self._session.keeper
        self.counts[kind_of(records[place])] -= 1
        self.checklist.settle(place, result)
        self.counts[kind_of(records[place])] += 1
        keeper.put(self.id, place, records[place])
        keeper.summarize(self.id, dict(self.counts))
        self.settled.emit(place)


def _basis(provenance: Provenance) -> tuple[str, str]:
    return provenance.library, provenance.model_sha256
