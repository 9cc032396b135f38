"""Proof that this installation wrote a file. The key stays in the data home."""

import hmac
import secrets

from filelock import FileLock

from wikitrail.index.system.home import data_home, write_atomically

_KEY_BYTES = 32
_SEAL_BYTES = 32


def sealed(label: str, content: bytes) -> bytes:
    return _seal(label, content) + content


def unsealed(label: str, data: bytes) -> bytes | None:
    """The content, if it was sealed here under the same label and has not changed."""
    seal, content = data[:_SEAL_BYTES], data[_SEAL_BYTES:]
    return content if hmac.compare_digest(seal, _seal(label, content)) else None


def _seal(label: str, content: bytes) -> bytes:
    return hmac.digest(_key(), f"{label}\0".encode() + content, "sha256")


def _key() -> bytes:
    path = data_home() / "keys" / "index.key"

    def is_there() -> bool:
        return path.is_file() and path.stat().st_size == _KEY_BYTES

    if not is_there():
        path.parent.parent.mkdir(parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not is_there():
                write_atomically(path, secrets.token_bytes(_KEY_BYTES))
    return path.read_bytes()
