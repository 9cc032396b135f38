"""Saved questions for the clipboard: each with its reply and its sources, and no trail."""

from collections.abc import Sequence
from typing import NamedTuple

from wikitrail.engine.results.history.saved import SavedQuestion
from wikitrail.engine.results.reports.markdown import answered_blocks, escaped
from wikitrail.engine.results.reports.webpage import render


class Copied(NamedTuple):
    markdown: str
    html: str


def copied(runs: Sequence[SavedQuestion], language: str | None = None) -> Copied:
    """The labels are in that language, or else in each run's library's."""
    questions = [run.answered(language) for run in runs]
    credits = [*dict.fromkeys(q.report.attribution() for q in questions if q.answer.citations)]
    blocks = [block for question in questions for block in answered_blocks(question, "##")]
    return Copied(
        "\n\n".join([*blocks, *map(escaped, credits)]) + "\n",
        render("copied.html", questions=questions, credits=credits),
    )
