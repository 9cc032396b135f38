"""Reads a bundle once from start to end, checking each part and each file as it passes."""

import errno
import hashlib
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, NamedTuple, cast

from wikitrail.engine.upkeep.bundles.manifest import (
    MANIFEST_NAME,
    MARK_NAME,
    BundleManifest,
    Checked,
    decode_manifest,
)
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job, Progress

CHUNK_BYTES = 1024 * 1024
# The file ends with the SHA-256, in hexadecimal, of its ZIP trailer up to there.
SEAL_BYTES = 64

_LARGEST_TRAILER = 64 * 1024 * 1024
_PART_ENDING = re.compile(r"\.\d{3,}")


class Bundle(NamedTuple):
    path: Path
    manifest: BundleManifest

    def part_paths(self) -> list[Path]:
        if not self.manifest.is_split:
            return [self.path]
        return [part_path(self.path, number + 1) for number in range(len(self.manifest.parts))]


def part_path(bundle: Path, number: int) -> Path:
    return bundle.with_name(f"{bundle.name}.{number:03}")


def is_bundle(path: Path) -> bool:
    """By its content, and also for a part or a bundle that is cut short."""
    try:
        return _has_mark(path) or _has_mark(part_path(_main_file(path), 1)) or bool(_listing(path))
    except (OSError, ValueError):
        return False


def known_files(path: Path) -> list[Path]:
    """Those that are surely of the bundle at this path, which may be damaged."""
    data = _listing(path) if path.is_file() else None
    with suppress(WikitrailError):
        if data:
            manifest = decode_manifest(data, path)
            parts = enumerate(manifest.parts if manifest.is_split else (), 1)
            return [path, *(p for n, due in parts if _is_part(p := part_path(path, n), due))]
    return [file for file in (path, part_path(path, 1)) if _has_mark(file)]


def open_bundle(path: Path) -> Bundle:
    """Any part stands for the whole. Every part is then known to be there, and of its size."""
    path = _main_file(path.absolute())
    if not path.is_file():
        cause = "is a folder" if path.is_dir() else "is missing"
        raise WikitrailError(f"{path} {cause}. Give the bundle's file, with any parts beside it.")
    data = _listing(path)
    if data is None:
        if is_bundle(path):
            raise WikitrailError(f"{path} is cut short or damaged. Copy it again.")
        raise WikitrailError(f"{path} is not a bundle. Make one with `wikitrail bundle create`.")
    bundle = Bundle(path, decode_manifest(data, path))
    _check_seal(bundle)
    if bundle.manifest.is_split:
        parts = dict(zip(bundle.part_paths(), bundle.manifest.parts, strict=True))
        if missing := [part.name for part in parts if not part.is_file()]:
            raise WikitrailError(
                f"Of the bundle's {len(parts)} parts, these are missing: {', '.join(missing)}. "
                f"Copy them to {path.parent}."
            )
        if wrong := [part for part, due in parts.items() if part.stat().st_size != due.size]:
            raise _damaged(wrong)
    return bundle


def unpack(
    bundle: Bundle, wanted: Collection[str], folder: Path, *, to_the_end: bool = True
) -> Job[None]:
    """Write the wanted files under `folder`. Unless `to_the_end`, stop after the last of them."""
    left = dict(bundle.manifest.files)
    total = sum(part.size for part in bundle.manifest.parts)
    with closing(_Parts(bundle)) as parts:
        try:
            stream = cast(IO[bytes], parts)
            with tarfile.open(fileobj=stream, mode="r|", bufsize=CHUNK_BYTES) as archive:
                for member in archive:
                    due = left.pop(member.name, None)
                    if not (due and member.type == tarfile.REGTYPE and member.size == due.size):
                        raise tarfile.TarError(member.name)
                    target = folder / member.name if member.name in wanted else None
                    for _ in _copy(archive.extractfile(member), target, due):
                        yield Progress("Unpacking", parts.done, total, "bytes")
                    if not (to_the_end or left.keys() & wanted):
                        return
            is_as_listed = not left
        except tarfile.TarError:
            is_as_listed = False
        while parts.read(CHUNK_BYTES):  # This names the damaged part, if that is the cause.
            yield Progress("Unpacking", parts.done, total, "bytes")
    if not is_as_listed:
        raise WikitrailError(
            f"{bundle.path} does not hold what its manifest lists. Nothing was installed. "
            "Pack it again."
        )


def _copy(source: IO[bytes] | None, target: Path | None, due: Checked) -> Iterator[None]:
    assert source
    if target:
        target.parent.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with target.open("xb") if target else Path(os.devnull).open("wb") as file:
        while chunk := source.read(CHUNK_BYTES):
            digest.update(chunk)
            file.write(chunk)
            yield
        if target:
            file.flush()
            os.fsync(file.fileno())
    if digest.hexdigest() != due.sha256:
        raise tarfile.TarError


class _Parts:
    """The parts as one stream. Reading past the end of a damaged one raises."""

    def __init__(self, bundle: Bundle) -> None:
        self.done = 0
        self._chunks = self._read_all(bundle)
        self.close = self._chunks.close

    def read(self, size: int) -> bytes:
        assert size >= CHUNK_BYTES
        chunk = next(self._chunks, b"")
        self.done += len(chunk)
        return chunk

    def _read_all(self, bundle: Bundle) -> Generator[bytes, None, None]:
        for path, due in zip(bundle.part_paths(), bundle.manifest.parts, strict=True):
            digest = hashlib.sha256()
            with path.open("rb") as file:
                while chunk := file.read(min(CHUNK_BYTES, due.size - file.tell())):
                    digest.update(chunk)
                    yield chunk
            if digest.hexdigest() != due.sha256:
                raise _damaged([path])


def _main_file(path: Path) -> Path:
    is_part = _PART_ENDING.fullmatch(path.suffix) and path.is_file() and _listing(path) is None
    return path.with_suffix("") if is_part else path


def _is_part(path: Path, due: Checked) -> bool:
    """A later part has no mark, and its name may since have been given to another file."""
    return path.is_file() and (path.stat().st_size == due.size or _has_mark(path))


def _has_mark(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(MARK_NAME)) == MARK_NAME.encode()


def _listing(path: Path) -> bytes | None:
    try:
        with zipfile.ZipFile(path) as trailer, trailer.open(MANIFEST_NAME) as file:
            return file.read(_LARGEST_TRAILER)
    except (zipfile.BadZipFile, KeyError, ValueError, EOFError, RuntimeError, zlib.error):
        return None
    except OSError as error:
        if error.errno != errno.EINVAL:  # That one comes of a damaged offset.
            raise
        return None


def _check_seal(bundle: Bundle) -> None:
    with bundle.path.open("rb") as file:
        start = 0 if bundle.manifest.is_split else bundle.manifest.parts[0].size
        file.seek(min(start, bundle.path.stat().st_size))
        trailer = file.read(_LARGEST_TRAILER)
    if hashlib.sha256(trailer[:-SEAL_BYTES]).hexdigest().encode() != trailer[-SEAL_BYTES:]:
        raise _damaged([bundle.path])


def _damaged(parts: Sequence[Path]) -> WikitrailError:
    names = ", ".join(map(str, parts))
    return WikitrailError(
        f"Damaged or cut short: {names}. Nothing was installed. Copy that again from the machine "
        "that packed it."
    )
