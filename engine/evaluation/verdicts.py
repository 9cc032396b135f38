"""Scores for claims whose verdict is known, as in FEVER."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wikitrail.engine.claims.verdict import (
    NOT_ENOUGH_INFO,
    REFUTES,
    SUPPORTS,
    VERDICTS,
    Label,
    Verdict,
)
from wikitrail.engine.evaluation.scores import mean, share_interval
from wikitrail.engine.lists.item import Item
from wikitrail.engine.results.as_json import Json
from wikitrail.index.system.errors import WikitrailError

_SPELLINGS = {
    SUPPORTS: ("supports", "supported", "true"),
    REFUTES: ("refutes", "refuted", "false"),
    NOT_ENOUGH_INFO: ("notenoughinfo", "nei", "unknown"),
}
_WANTED = f'a "label" of {", ".join(VERDICTS[:2])} or {VERDICTS[2]}'


def are_claims(items: Sequence[Item]) -> bool:
    fields = {name for item in items for name in item.fields}
    return not fields & {"answer", "answers"} and bool(fields & {"claim", "label"})


def labelled(items: Sequence[Item], path: Path) -> list[Item]:
    if not any(map(_label, items)):
        raise WikitrailError(f"{path} has no known verdicts. Give each claim {_WANTED}.")
    return [i if i.error or _label(i) else Item(i.id, error=f"It lacks {_WANTED}.") for i in items]


class VerdictScore(NamedTuple):
    label: Label | None
    right: bool
    needed_page_cited: bool | None


def score_verdict(item: Item, verdict: Verdict) -> VerdictScore:
    needed = item.fields.get("gold_titles")
    cited = {citation.title for citation in verdict.citations}
    is_cited = any(t in cited for t in needed) if needed and isinstance(needed, list) else None
    return VerdictScore(_label(item), verdict.text == _label(item), is_cited)


def verdict_figures(items: Sequence[Item[Verdict]]) -> Json:
    scored = [(item.result, score_verdict(item, item.result)) for item in items if item.result]
    right = [score.right for _, score in scored]
    surest = sorted(scored, key=lambda pair: -pair[0].confidence)[: -(-len(scored) // 3)]
    cited = [s.needed_page_cited for _, s in scored if s.needed_page_cited is not None]
    pairs = [(score.label, verdict.text) for verdict, score in scored]
    return {
        "accuracy": mean(right),
        "accuracy_interval": share_interval(sum(right), len(right)),
        "accuracy_of_surest_third": mean([score.right for _, score in surest]),
        "false_called_supports": mean([got == SUPPORTS for due, got in pairs if due == REFUTES]),
        "needed_page_cited": mean(cited),
        "confusion": {due: {got: pairs.count((due, got)) for got in VERDICTS} for due in VERDICTS},
    }


def _label(item: Item) -> Label | None:
    written = "".join(filter(str.isalpha, str(item.fields.get("label")).lower()))
    return next((verdict for verdict in VERDICTS if written in _SPELLINGS[verdict]), None)
