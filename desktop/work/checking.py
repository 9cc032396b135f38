"""A checklist on its way through the model, one claim at a time so that questions get a turn."""

import uuid
from functools import partial

from PySide6.QtCore import QObject, Signal

from wikitrail.desktop.work.model_holder import RunRequest
from wikitrail.desktop.work.problems import Topic
from wikitrail.desktop.work.run import LiveRun, State
from wikitrail.desktop.work.session import Session
from wikitrail.engine.claims.checklist import Checklist, kind_of
from wikitrail.engine.claims.verdict import Verdict
from wikitrail.engine.lists.item import Refused
from wikitrail.engine.results.history.saved import SavedCheck
from wikitrail.engine.results.reports.report import Provenance


class Checking(QObject):
    """`started` and `settled` carry an item's place. `counts` are by `kind_of`."""

    started = Signal(int)
    settled = Signal(int)
    paused = Signal()

    def __init__(
        self, session: Session, checklist: Checklist, saved: SavedCheck | None = None
    ) -> None:
        super().__init__()
        self._session = session
        self.id = saved.id if saved else uuid.uuid4().hex
        self._provenance = saved.provenance if saved else None
        self._next = 0
        self.checklist = checklist
        self.counts = checklist.counts()
        self.run: LiveRun | None = None

    def go_on(self) -> None:
        items = self.checklist.items
        place = next((p for p in range(self._next, len(items)) if items[p].is_open), None)
        if self.run:
            return
        if place is None:
            self.paused.emit()
            return
        self._next = place
        strategy = (self._provenance or self._session.settings).strategy
        self.run = run = self._session.begin(RunRequest(items[place].text, strategy, is_claim=True))
        run.begun.connect(partial(self._begun, run))
        run.ended.connect(partial(self._ended, run, place))
        self.started.emit(place)

    def include(self, place: int) -> None:
        """Check one that was passed over."""
        self._settle(place, None)
        self._next = min(self._next, place)
        self.go_on()

    def stop(self) -> None:
        if self.run:
            self.run.end(State.STOPPED)

    def as_saved(self) -> SavedCheck | None:
        if self._provenance is None:
            return None
        so_far = self.checklist._replace(items=[*self.checklist.items])
        return SavedCheck(self.id, self._provenance, so_far)

    def _begun(self, run: LiveRun) -> None:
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
        self._session.history.begin(self.as_saved())
        self._session.history.count(self.id, self.counts)

    def _start_over(self, provenance: Provenance) -> None:
        """The verdicts so far may quote sentences that are gone. The history keeps them."""
        decided = [p for p, item in enumerate(self.checklist.items) if item.result]
        for place in decided:
            self.checklist.items[place] = self.checklist.items[place].settled(None)
        self.id, self._next = uuid.uuid4().hex, 0
        self.counts = self.checklist.counts()
        self._save_anew(provenance)
        for place in decided:
            self.settled.emit(place)
        message = self.tr(
            "The library may have changed since this check began, so every claim is checked "
            "again. The earlier verdicts stay in History."
        )
        self._session.problems.tell(Topic.NOTICE, message)

    def _ended(self, run: LiveRun, place: int) -> None:
        self.run = None
        if isinstance(run.answer, Verdict):
            self._settle(place, run.answer)
        elif run.state is State.REFUSED:
            self._settle(place, Refused(run.refusal))
        else:
            self.paused.emit()
            return
        self.go_on()

    def _settle(self, place: int, outcome: Verdict | Refused | None) -> None:
        items, history = self.checklist.items, self._session.history
        self.counts[kind_of(items[place])] -= 1
        items[place] = items[place].settled(outcome)
        self.counts[kind_of(items[place])] += 1
        history.put(self.id, place, items[place])
        history.count(self.id, self.counts)
        self.settled.emit(place)


def _basis(provenance: Provenance) -> tuple[str, str]:
    return provenance.library, provenance.model_sha256
