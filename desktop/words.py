"""The names that several views give to the engine's things, in the window's language."""

from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QLocale

from wikitrail.engine.agent.strategy_names import StrategyName


class Mark(NamedTuple):
    """`tone` is a colour of the theme."""

    glyph: str
    tone: str
    words: str


def strategy_names() -> dict[StrategyName, str]:
    return {
        "standard": QCoreApplication.translate("Words", "Standard"),
        "cot": QCoreApplication.translate("Words", "Reason only"),
        "act": QCoreApplication.translate("Words", "Act only"),
        "react": QCoreApplication.translate("Words", "ReAct"),
        "react-paper": QCoreApplication.translate("Words", "ReAct, unaided"),
        "rag": QCoreApplication.translate("Words", "Search once"),
        "cot-sc": QCoreApplication.translate("Words", "Vote"),
        "react+cot-sc": QCoreApplication.translate("Words", "ReAct, then vote"),
        "cot-sc+react": QCoreApplication.translate("Words", "Vote, then ReAct"),
    }


def claim_marks() -> dict[str, Mark]:
    """By an item's `kind_of`."""
    return {
        "refutes": Mark("close", "danger", QCoreApplication.translate("Words", "Refuted")),
        "unknown": Mark(
            "unknown", "caution", QCoreApplication.translate("Words", "Not enough info")
        ),
        "supports": Mark("check", "accent", QCoreApplication.translate("Words", "Supported")),
        "skipped": Mark("waiting", "muted", QCoreApplication.translate("Words", "Passed over")),
        "error": Mark("alert", "caution", QCoreApplication.translate("Words", "Unreadable")),
        "pending": Mark("waiting", "muted", QCoreApplication.translate("Words", "Not checked yet")),
    }


def article_count(count: int) -> str:
    if count == 1:
        return QCoreApplication.translate("Words", "1 article")
    return QCoreApplication.translate("Words", "{:,} articles").format(count)


def size_words(size: int) -> str:
    return QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def dump_words(date: str) -> str:
    return QCoreApplication.translate("Words", "dump of {}").format(date)


def dotted(*facts: str | None) -> str:
    return "  ·  ".join(filter(None, facts))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def stage_words(stage: str) -> str:
    """A job's stage, which may end in the name of a file. One that is not known stays English."""
    known = {
        "Reading pages": QCoreApplication.translate("Words", "Reading pages"),
        "Sorting titles": QCoreApplication.translate("Words", "Sorting titles"),
        "Indexing pages": QCoreApplication.translate("Words", "Indexing pages"),
        "Checksumming": QCoreApplication.translate("Words", "Checksumming"),
        "Checking": QCoreApplication.translate("Words", "Checking"),
        "Downloading": QCoreApplication.translate("Words", "Downloading"),
        "Copying": QCoreApplication.translate("Words", "Copying"),
        "Opening the sources": QCoreApplication.translate("Words", "Opening the sources"),
        "Looking for the newest": QCoreApplication.translate(
            "Words", "Looking for the newest dump"
        ),
        "Waiting for another": QCoreApplication.translate("Words", "Waiting for another wikitrail"),
        "Packing": QCoreApplication.translate("Words", "Packing"),
        "Unpacking": QCoreApplication.translate("Words", "Unpacking"),
        "Compiling": QCoreApplication.translate("Words", "Compiling"),
        "Converting": QCoreApplication.translate("Words", "Converting"),
        "Quantizing": QCoreApplication.translate("Words", "Quantizing"),
    }
    return next((words for start, words in known.items() if stage.startswith(start)), stage)
