"""A loopback server that stands in for the public host of raw files, and can misbehave."""

import socket
import threading
import time
from contextlib import contextmanager
from functools import cache, lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from polispeech.corpus.raw_files import archive_members

_UNANSWERED = socket.socket()


class Mirror(ThreadingHTTPServer):
    """Serves `files`, by member. `requests` lists each member asked for, and `times` when.

    Each request first uses up one of `faults`: a status, a (status, Retry-After), other bytes,
    "stall" or "cut".
    """

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.faults, self.requests, self.times = {}, [], [], []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def hold(self, index, data):
        """Serve the files of an index's rows, from their archives in the data folder."""
        for archive, members in index.groupby("archive")["member"]:
            self.files |= _unpacked(data / archive, frozenset(members))


@lru_cache(maxsize=3)
def _unpacked(archive, members):
    return dict(archive_members(archive, members))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        member, mirror = unquote(self.path[1:]), self.server
        mirror.requests.append(member)
        mirror.times.append(time.monotonic())
        answer = mirror.faults.pop(0) if mirror.faults else mirror.files.get(member, 404)
        broken = answer in ("stall", "cut")
        body = b"start" if broken else answer if isinstance(answer, bytes) else b""
        status, wait = answer if isinstance(answer, tuple) else (answer, None)
        self.send_response(status if isinstance(status, int) else 200)
        if wait:
            self.send_header("Retry-After", wait)
        self.send_header("Content-Length", len(body) + (1000 if broken else 0))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = broken
        if answer == "stall":
            mirror.closing.wait(60)

    def log_message(self, *_):
        pass


@cache
def no_network():
    """The variable that sends a process's downloads to a port of ours on which nothing listens."""
    _UNANSWERED.bind(("127.0.0.1", 0))
    return {"POLISPEECH_MIRROR": f"http://127.0.0.1:{_UNANSWERED.getsockname()[1]}"}


@contextmanager
def running_mirror():
    with Mirror() as mirror:
        threading.Thread(target=mirror.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield mirror
        finally:
            mirror.closing.set()
            mirror.shutdown()
