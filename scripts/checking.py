"""Checks in the terminal: verdicts as they are found, then the count and the report."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from wikitrail.engine.agent.strategy_names import StrategyName
from wikitrail.engine.claims.checklist import Checklist
from wikitrail.engine.lists.batch import run_batch
from wikitrail.engine.models.shelf import checksum_of
from wikitrail.engine.results.outputs import Output
from wikitrail.engine.results.reports.report import Provenance, Report
from wikitrail.engine.results.reports.writing import write_report
from wikitrail.scripts.answering import Answerer
from wikitrail.scripts.results import print_records
from wikitrail.scripts.terminal import print_json, say, warn, with_progress
from wikitrail.scripts.trail import print_verdict, warn_of_unread_pages


@dataclass(frozen=True)
class Checker:
    answerer: Answerer
    strategy: StrategyName
    report: Output | None
    as_json: bool
    fresh: bool

    def check_claim(self, claim: str) -> None:
        record = self.answerer.check(self.strategy, claim, show_trail=not self.as_json)
        if self.as_json:
            print_json(record)
        else:
            say("")
            print_verdict(record)
        self._write_report(Checklist(claim, [record]))

    def check_all(self, checklist: Checklist) -> int:
        """Returns the exit status. The verdicts are kept until their report is written."""
        items = checklist.open_items()
        journal = self.answerer.journal(("check", self.strategy), items, fresh=self.fresh)
        checked = run_batch(items, partial(self.answerer.check, self.strategy), journal)
        records = checklist.filled(with_progress(checked, len(items), "Checked"))
        try:
            status = print_records(records, print_verdict, self.as_json)
        except KeyboardInterrupt:
            kept = "The verdicts so far are kept, and the same command goes on from there."
            warn(f"Stopped. {kept if journal.is_kept else 'In private mode, nothing is kept.'}")
            raise
        counts = Counter(
            r.get("verdict", "passed over") for r in checklist.records if "error" not in r
        )
        warn(", ".join(f"{count} {name}" for name, count in sorted(counts.items())), "bold")
        warn_of_unread_pages(checklist.records)
        self._write_report(checklist)
        journal.discard()
        return status

    def _write_report(self, checklist: Checklist) -> None:
        if self.report:
            info, model = self.answerer.library.info, self.answerer.weights
            source = Provenance.of(info, model.name, checksum_of(model), self.strategy)
            write_report(
                Report(checklist.title, source, checklist.records, checklist.document), self.report
            )
            warn(f"The report is in {self.report.path}", "dim")
