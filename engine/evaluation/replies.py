"""Scores for a reply in sentences: whether it holds a short answer, and ROUGE-L for a long one."""

import re
from collections.abc import Sequence

from wikitrail.engine.evaluation.scores import is_unspaced
from wikitrail.index.text.analysis import plain

_NUMBER = r"\d+(?:[.,]\d+)+"
_ARTICLES = ("a", "an", "the")


def holds_answer(reply: str, accepted: Sequence[str], language: str) -> bool:
    """Whether the words of one stand in it, whole and in a row. A yes or a no must begin it."""
    said = _without_articles(_tokens(reply, language))
    for wanted in (_without_articles(_tokens(text, language)) for text in accepted):
        starts = range(1 if wanted in (["yes"], ["no"]) else len(said))
        if wanted and any(said[start : start + len(wanted)] == wanted for start in starts):
            return True
    return False


def rouge_l(reply: str, references: Sequence[str], language: str) -> float:
    """The F-measure of the longest common subsequence (Lin, 2004), with the nearest reference."""
    said = _tokens(reply, language)
    return max(
        2 * _common_length(said, wanted) / (len(said) + len(wanted) or 1)
        for wanted in (_tokens(text, language) for text in references)
    )


def _tokens(text: str, language: str) -> list[str]:
    """A number is one, so that "5" is not found in "3.5"."""
    word = r"\d+|[^\W_]" if is_unspaced(language) else r"[^\W_]+"
    return [token.replace(",", "") for token in re.findall(f"{_NUMBER}|{word}", plain(text))]


def _without_articles(tokens: list[str]) -> list[str]:
    return [token for token in tokens if token not in _ARTICLES] or tokens


def _common_length(first: Sequence[str], second: Sequence[str]) -> int:
    row = [0] * (len(second) + 1)
    for token in first:
        above, row = row, [0]
        for place, other in enumerate(second):
            row.append(above[place] + 1 if token == other else max(above[place + 1], row[place]))
    return row[-1]
