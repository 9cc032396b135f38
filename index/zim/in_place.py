"""Makes, opens and checks the libraries that are a ZIM in place.

A `place` is the ZIM itself, or a folder with a record that points at it.
"""

from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from wikitrail.index.library.protocol import Library, LibraryInfo
from wikitrail.index.library.target import check_target
from wikitrail.index.library.zim_record import ZimRecord, read_record, write_record
from wikitrail.index.sources.source import Site, Source
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job, Notice
from wikitrail.index.system.workspace import Workspace
from wikitrail.index.zim.archive import ZimFile, checksum_matches, is_zim, require_extra, whole_zim
from wikitrail.index.zim.library import ZimLibrary
from wikitrail.index.zim.locate import locate
from wikitrail.index.zim.process import ZimProcess


def is_in_place(place: Path) -> bool:
    return is_zim(place) or read_record(place) is not None


def zim_of(place: Path) -> ZimFile:
    record = read_record(place)
    return locate(record, place) if record else whole_zim(place)


def open_zim_source(path: Path, language: str | None) -> Source:
    zim = whole_zim(path)
    require_extra()
    from wikitrail.index.zim.source import ZimSource  # It needs the extra.

    return ZimSource(zim, language)


def point_at(sources: Sequence[Source], target: Path, force: bool) -> LibraryInfo | None:
    """Make `target` a library of the one indexed ZIM that `sources` are. None if they are not."""
    path = sources[0].files[0]
    if len(sources) > 1 or not is_zim(path):
        return None
    zim = whole_zim(path)
    with closing(ZimProcess(zim.path)) as process:
        record = _new_record(process, zim, target, sources[0].site.language)
    if record is None:
        return None
    workspace = Workspace(target)
    with workspace.writing():
        check_target(target, force)
        workspace.discard_draft()
        write_record(workspace.draft, record)
        workspace.publish()
    return record.info(target)


def find_zim(place: Path) -> Job[tuple[ZimFile, LibraryInfo]]:
    """The file and what it holds. A record is brought up to date if its ZIM has moved."""
    record = read_record(place)
    if record is None:
        zim = whole_zim(place)
        return zim, record_for(place, zim).info(place)
    zim = locate(record, place)
    if zim.path != Path(record.zim):
        yield Notice(f"The ZIM file of {place.name} has moved from {record.zim} to {zim.path}.")
        # A read-only library finds it the same way next time.
        with suppress(OSError):
            write_record(place, replace(record, zim=str(zim.path), library_was=str(place)))
    return zim, record.info(place)


def record_for(place: Path, zim: ZimFile) -> ZimRecord:
    """That of a library, or a new one for a bare ZIM."""
    if record := read_record(place):
        return record
    with closing(ZimProcess(zim.path)) as process:
        return _bare_record(process, zim, place)


def open_in_place(place: Path) -> Job[Library]:
    zim, info = (yield from find_zim(place)) if read_record(place) else (whole_zim(place), None)
    process = ZimProcess(zim.path)
    with ExitStack() as on_failure:
        on_failure.callback(process.close)
        info = info or _bare_record(process, zim, place).info(place)
        if not process.ask("has_index"):
            raise WikitrailError(
                f"The search index in {zim.path} cannot be read. If the file was split, join its "
                "parts; otherwise download it again."
            )
        on_failure.pop_all()
    return ZimLibrary(process, info)


def verify_in_place(place: Path) -> Job[LibraryInfo]:
    """The checksum comes first, since it needs no libzim and tells any damage for certain."""
    zim = zim_of(place)
    if not (yield from checksum_matches(zim)):
        raise WikitrailError(
            f"The ZIM file {zim.path} is damaged: its checksum is wrong. Download it again."
        )
    return (yield from find_zim(place))[1]


def _bare_record(process: ZimProcess, zim: ZimFile, place: Path) -> ZimRecord:
    record = _new_record(process, zim, place, None)
    if record is None:
        raise _without_index(zim)
    return record


def _without_index(zim: ZimFile) -> WikitrailError:
    hint = " (If the parts cut through its index, joining them mends that.)" * (len(zim.parts) > 1)
    return WikitrailError(
        f"{zim.path} has no usable full-text index, so a library must be built from it. "
        f'Run: wikitrail build "{zim.path}" --library NAME{hint}'
    )


def _new_record(
    process: ZimProcess, zim: ZimFile, place: Path, language: str | None
) -> ZimRecord | None:
    """None if the ZIM has no index to be used by."""
    if not process.ask("has_index"):
        return None
    site: Site = process.ask("site", language)
    articles, redirects = process.ask("page_counts")
    if not articles:
        raise WikitrailError(f"There are no articles in {zim.path}. Use the ZIM of a wiki.")
    return ZimRecord(
        zim=str(zim.path),
        uuid=zim.uuid,
        library_was=str(place),
        wiki=site.wiki,
        language=site.language,
        base_url=site.base_url,
        licence=site.licence,
        dump_date=site.dump_date,
        articles=articles,
        redirects=redirects,
    )
