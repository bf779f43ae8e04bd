import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from alongside.distribution.index import INDEX_NAME, entry_for, index_bytes


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.seen.append((self.path, self.headers.get("Authorization")))
        found = self.server.files.get(urlsplit(self.path).path)
        with suppress(OSError):  # The client is right to hang up on some answers.
            if callable(found):
                found(self)
            else:
                self.answer(404 if found is None else 200, found or b"")

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A web server on loopback. `files` maps a path to bytes, or to a function that answers."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.files, self.seen = {}, []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def publish(self, content, folder="", language="python", **claims):
        """Returns the pack's path. `claims` replace what the index would truly say."""
        entry = entry_for(language, content)._replace(**claims)
        self.files[f"{folder}/{INDEX_NAME}"] = index_bytes({language: entry})
        self.files[f"{folder}/{entry.file}"] = content
        return f"{folder}/{entry.file}"


@pytest.fixture
def start_site():
    sites = []

    def start(tls=None):
        sites.append(Site(tls))
        return sites[-1]

    yield start
    for each in sites:
        each.closing.set()
        each.shutdown()
        each.server_close()


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    """Where the Python pack goes, for a user with no proxy, passwords or tokens."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING_", "XDG_CACHE"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_TOKEN_PATH", str(tmp_path / "token"))
    # With no proxy variable at all, the system's own settings would be consulted.
    monkeypatch.setenv("no_proxy", "example.org")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "models" / "python.pack"
