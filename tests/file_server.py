"""A local HTTP server that serves files from memory, and misbehaves on request."""

import hashlib
import re
import socket
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Seen(NamedTuple):
    method: str
    path: str
    range: str | None
    user_agent: str
    time: float


class Answer(NamedTuple):
    """Answer one request with this, in place of the file."""

    status: int
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes = b""


class Drop(NamedTuple):
    """Close one connection after this many bytes of the body; with None, before the headers."""

    after: int | None


class FileServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = defaultdict(list)
        self.seen = []
        self.honours_ranges = True
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def gets(self, path):
        return [seen for seen in self.seen if (seen.method, seen.path) == ("GET", path)]

    def content(self, path):
        if not path.endswith("/"):
            return self.files.get(path)
        inside = [name.removeprefix(path) for name in self.files if name.startswith(path)]
        names = sorted({re.match(r"[^/]*/?", name)[0] for name in inside})
        links = "".join(f'<a href="{name}">{name}</a>\n' for name in ["../", *names])
        return f"<html><pre>{links}</pre></html>".encode() if names else None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, wanted = self.server, self.headers["Range"]
        agent = self.headers["User-Agent"]
        server.seen.append(Seen(self.command, self.path, wanted, agent, time.monotonic()))
        fault = server.faults[self.path].pop(0) if server.faults[self.path] else None
        if fault == Drop(None):
            return
        status, headers, body = fault if isinstance(fault, Answer) else self._answer(wanted)
        self.send_response(status)
        length = [] if ("Connection", "close") in headers else [("Content-Length", len(body))]
        for name, value in (*headers, *length):
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[: fault.after] if isinstance(fault, Drop) else body)

    do_HEAD = do_GET

    def _answer(self, wanted):
        content = self.server.content(self.path)
        if content is None:
            return Answer(404)
        if wanted and self.server.honours_ranges:
            start, size = int(re.fullmatch(r"bytes=(\d+)-", wanted)[1]), len(content)
            span = ("Content-Range", f"bytes {start}-{size - 1}/{size}")
            return Answer(206, (span,), content[start:])
        if self.path.endswith("/"):
            return Answer(200, (("Content-Type", "text/html"),), content)
        return Answer(200, (("ETag", f'"{hashlib.sha256(content).hexdigest()}"'),), content)

    def log_message(self, *_):
        pass


def closed_port_url():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"
