"""The two small libraries that come with wikitrail. They are built when first used."""

import hashlib
import re
import tomllib
from pathlib import Path

from wikitrail.index.library.manifest import NewerFormatError, is_library, read_manifest
from wikitrail.index.library.protocol import LibraryInfo
from wikitrail.index.system.errors import BusyError, WikitrailError
from wikitrail.index.system.home import data_home
from wikitrail.index.system.jobs import Job
from wikitrail.index.system.workspace import wait_a_little

SAMPLE_LANGUAGES = {"sample": "en", "sample-ja": "ja"}


def sample_folder(name: str) -> Path:
    """Apart from the user's libraries, because it is replaced without asking."""
    return data_home() / "samples" / name


def is_sample(folder: Path) -> bool:
    return folder.name in SAMPLE_LANGUAGES and folder == sample_folder(folder.name)


def sample_info(name: str) -> LibraryInfo:
    """What the sample holds, without building it."""
    dump = _dump(name).read_text(encoding="utf-8")
    redirects = dump.count("<redirect ")
    return LibraryInfo(
        name=name,
        path=sample_folder(name),
        wiki=re.findall("<sitename>(.*)</sitename>", dump)[0],
        language=SAMPLE_LANGUAGES[name],
        articles=dump.count("<ns>0</ns>") - redirects,
        redirects=redirects,
        backend="whoosh",
        dump_date=max(re.findall("<timestamp>(.{10})", dump)),
    )


def sample_questions(name: str) -> list[tuple[str, list[str]]]:
    """Each with its acceptable answers."""
    listed = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))
    return [(each["question"], each["answers"]) for each in listed[name]]


def prepare_sample(name: str) -> Job[None]:
    """Build the sample, unless it was built from the same text by the same extractor."""
    while not _is_current(name):
        from wikitrail.index.build.pipeline import build_library

        try:
            yield from build_library([_dump(name)], sample_folder(name), jobs=1, force=True)
        except BusyError:
            yield from wait_a_little()
        else:
            return


def _dump(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.xml")


def _is_current(name: str) -> bool:
    from wikitrail.index.wikitext.extractor import EXTRACTOR_VERSION

    if not is_library(sample_folder(name)):
        return False
    try:
        manifest = read_manifest(sample_folder(name))
    except NewerFormatError:
        raise
    except WikitrailError:
        return False
    checksums = [source.sha256 for source in manifest.sources]
    shipped = hashlib.sha256(_dump(name).read_bytes()).hexdigest()
    return manifest.extractor_version == EXTRACTOR_VERSION and checksums == [shipped]
