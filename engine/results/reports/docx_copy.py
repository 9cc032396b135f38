"""The report that is the user's own Word file, with comments."""

from dataclasses import dataclass, field
from pathlib import Path

from wikitrail.engine.results.outputs import BinaryKind, Output, is_free_for
from wikitrail.engine.results.reports.docx_comments import comments_of
from wikitrail.engine.results.reports.report import Report
from wikitrail.index.documents.files import UnreadableError, read_file
from wikitrail.index.documents.word.comments import (
    ChangedTextError,
    is_untouched_copy,
    with_comments,
    word_ending,
)
from wikitrail.index.system.errors import WikitrailError

WORD_ENDINGS = (".docx", ".docm", ".dotx", ".dotm")
COPY = BinaryKind("report, or has been edited since", is_untouched_copy)


@dataclass(frozen=True, slots=True, kw_only=True)
class CommentedCopy(Output):
    """It holds the `draft` as it was read, so the file may change or go while it is checked."""

    draft: bytes = field(repr=False)

    def __post_init__(self) -> None:
        ending = copy_ending(self.draft)
        if not ending:
            raise WikitrailError(
                f"{self.path.name} would be your own Word document with comments, but what is "
                "checked is not one. Check a DOCX document, or end the report's name in "
                ".html, .csv, .md or .json."
            )
        if self.path.suffix.lower() != ending:
            raise WikitrailError(
                f"Word opens a copy of this document only if its name ends in {ending}. "
                f"Name the report {self.path.with_suffix(ending).name}."
            )
        self._check()

    def write_report(self, report: Report) -> None:
        title, document = report.checklist.title, report.checklist.document
        try:
            copy = with_comments(
                self.draft, document.source if document else "", comments_of(report)
            )
        except ChangedTextError:
            raise WikitrailError(
                f"The text of {title} has changed since it was checked, so the comments might "
                "land on the wrong words. Check it again, or choose a report in .html."
            ) from None
        except UnreadableError as error:
            raise WikitrailError(f"Cannot put comments in {title}: {error}.") from error
        self.write(copy)


def copy_ending(draft: bytes) -> str | None:
    """One of `WORD_ENDINGS`, which its commented copy must have. None if it is no Word file."""
    try:
        return word_ending(draft)
    except UnreadableError as error:
        raise WikitrailError(f"Cannot put comments in this document: {error}.") from error


def save_commented_copy(report: Report, draft: bytes | Path, path: Path) -> None:
    """For the window, whose dialog has asked before replacing a file. The draft never is."""
    data, inputs = (draft, ()) if isinstance(draft, bytes) else (read_file(draft), (draft,))
    copy = CommentedCopy(path, COPY, inputs, force=True, draft=data)
    if not inputs and _may_be_draft(path, report.checklist.title, data):
        raise WikitrailError(
            f"That would overwrite {path}, the file that was checked. Choose another name."
        )
    copy.write_report(report)


def _may_be_draft(path: Path, name: str, draft: bytes) -> bool:
    if path.is_file() and path.stat().st_size == len(draft) and path.read_bytes() == draft:
        return True
    return path.name.casefold() == name.casefold() and not is_free_for(COPY, path)
