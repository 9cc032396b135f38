"""The addresses, sizes and checksums of a model's files on the Hugging Face hub.

Not huggingface_hub: version 2.8 deletes a stopped download, so gigabytes would start over, and it
adds 26 MB. Dumps need our downloader in any case.
"""

import os
import re
from urllib.parse import quote

from wikitrail.engine.models.catalogue import CatalogueEntry, ReaderEntry
from wikitrail.index.system.errors import WikitrailError
from wikitrail.index.system.jobs import Job
from wikitrail.index.system.network import host_of, request
from wikitrail.index.system.transfer import RemoteFile

_HUB = "https://huggingface.co"
_SHA256_ETAG = re.compile(r'(?:W/)?"?([0-9a-f]{64})"?')


def source_files(entry: CatalogueEntry | ReaderEntry) -> Job[list[RemoteFile]]:
    source = entry.source
    if isinstance(source, str):
        return [(yield from _ask_hub(entry.repository, source))]
    return [
        RemoteFile(
            file.name,
            _url(entry.repository, source.revision, file.name),
            file.size,
            "sha256",
            file.sha256,
        )
        for file in source.files
    ]


def _url(repository: str, revision: str, name: str) -> str:
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    return f"{hub}/{repository}/resolve/{quote(revision, safe='')}/{quote(name)}"


def _ask_hub(repository: str, name: str) -> Job[RemoteFile]:
    url = _url(repository, "main", name)
    last = yield from request(url, method="HEAD")
    # The hub describes a large file in its redirect to the storage; a mirror may serve it itself.
    for response in (*last.history, last):
        headers = response.headers
        etag = headers.get("X-Linked-Etag") or headers.get("ETag", "")
        size = headers.get("X-Linked-Size") or last.headers.get("Content-Length", "")
        if (checksum := _SHA256_ETAG.fullmatch(etag)) and size.isdecimal():
            pinned = _url(repository, headers.get("X-Repo-Commit", "main"), name)
            return RemoteFile(name, pinned, int(size), "sha256", checksum[1])
    raise WikitrailError(
        f"{host_of(url)} gives no size and checksum for {name}. Check HF_ENDPOINT, or fetch the "
        "file yourself and run: wikitrail models import FILE"
    )
