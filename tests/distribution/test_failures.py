"""Whatever goes wrong with a pull, the working model stays, and the message names the cause."""

import errno
import gzip
import os
import socket
import subprocess
import threading
from unittest.mock import patch

import pytest
from support.command import COMMAND, run
from support.packs import with_private

from alongside.distribution.installation import exclusively, install, origin_of
from alongside.distribution.pull import pull
from alongside.distribution.sources import source_named
from alongside.model.pack import FORMAT_VERSION, LARGEST_PACK, Pack, PackError, pack_bytes
from alongside.model.store import shipped_pack

HEADER = {"language": "python", "method": "encoder"}
SMALL = pack_bytes(HEADER, {"filler": list(range(5000))})
with patch("alongside.model.pack.FORMAT_VERSION", FORMAT_VERSION + 1):
    NEWER = pack_bytes(HEADER, {})


@pytest.fixture(autouse=True)
def working(installed):
    """Checks that a model, with its origin, is there after the test as it was before."""
    content = shipped_pack("python").read_bytes()
    with exclusively("python"):
        install(Pack(content, "first.pack"), "imported", "first.pack")
    yield
    assert installed.read_bytes() == content
    assert origin_of("python").origin == "first.pack"
    assert not list(installed.parent.glob("*.part"))


def check(address, cause, timeout=60):
    with pytest.raises(PackError, match=cause):
        list(pull(source_named(address), "python", timeout))


def endless(handler):
    handler.send_response(200)
    handler.end_headers()
    while True:
        handler.wfile.write(bytes(2**16))


ANSWERS = {
    "cut": (lambda h: h.answer(200, SMALL[:900], Content_Length=len(SMALL)), "connection was cut"),
    "hung up": (lambda h: None, "closed connection"),
    "truncated": (SMALL[:900], "cut short: 900 of"),
    "altered": (SMALL.replace(b"filler", b"Filler"), "does not match the checksum"),
    "endless": (endless, "too large"),
    "inflating": (
        lambda h: h.answer(200, gzip.compress(bytes(10**6)), Content_Encoding="gzip"),
        "too large",
    ),
    "missing": (None, "404 Not Found"),
    "broken server": (lambda h: h.answer(503), "503"),
    "forbidden": (lambda h: h.answer(403), "netrc"),
    "circular": (lambda h: h.answer(302, Location=h.path), "TooManyRedirects"),
}


@pytest.mark.parametrize(("answer", "cause"), ANSWERS.values(), ids=ANSWERS)
def test_bad_download(site, answer, cause):
    site.files[site.publish(SMALL)] = answer
    check(site.address, cause)


PUBLISHED = {
    "newer format": (NEWER, {}, "upgrade Alongside"),
    "truncated before it was indexed": (SMALL[:-10], {}, "damaged or cut short"),
    "not a pack": (b"<html>", {}, "not a model pack"),
    "hollow": (SMALL, {}, "lacks the section"),
    "oversized": (SMALL, {"size": LARGEST_PACK + 1}, "over the limit of 512 MB"),
    "outside the folder": (SMALL, {"file": "../python.pack"}, "not an index"),
    "no checksum": (SMALL, {"sha256": ""}, "not an index"),
    "other languages only": (SMALL, {"language": "cobol"}, "no pack for python, only for cobol"),
}


@pytest.mark.parametrize(("content", "claims", "cause"), PUBLISHED.values(), ids=PUBLISHED)
def test_bad_pack(site, content, claims, cause):
    site.publish(content, **claims)
    check(site.address, cause)


def test_pack_filed_under_another_language(site):
    site.publish(shipped_pack("javascript").read_bytes())
    check(site.address, "is for javascript, and not for python")


INDEXES = {
    "a login page": (b"<html>Sign in</html>", "not an index"),
    "another program's": (b"[1]", "not an index"),
    "deep": (b"[" * 100_000, "not an index"),
    "newer format": (b'{"format": 2}', "upgrade Alongside"),
    "endless": (endless, "too large"),
    "missing": (None, "index.json: the server answered 404"),
}


@pytest.mark.parametrize(("index", "cause"), INDEXES.values(), ids=INDEXES)
def test_bad_index(site, index, cause):
    site.files["/index.json"] = index
    check(site.address, cause)


@pytest.mark.parametrize("begins", [False, True])
def test_silent_server(site, begins):
    def stall(handler):
        if begins:
            handler.answer(200, b"{", Content_Length=100)
        site.closing.wait()

    site.files["/index.json"] = stall
    check(site.address, "timed out after 0.2 s", timeout=0.2)


def test_nothing_listening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        check(f"http://127.0.0.1:{reserved.getsockname()[1]}", "refused|timed out", timeout=5)


@pytest.mark.parametrize("room_for", [0, 1], ids=["nothing", "the note"])
def test_full_disk(site, room_for):
    site.publish(with_private("flask"))
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with (
        patch("os.fsync", side_effect=[*[None] * room_for, full]),
        pytest.raises(OSError, match="No space left"),
    ):
        list(pull(source_named(site.address), "python", 60))


def test_two_pulls_at_once_and_a_killed_one(site, tmp_path, installed):
    downloading = threading.Event()

    def stall(handler):
        downloading.set()
        site.closing.wait()

    path = site.publish(SMALL)
    site.files[path] = stall
    arguments = "models", "pull", "--from", site.address, "--timeout", "600"
    with subprocess.Popen([COMMAND, *arguments]) as first:
        try:
            assert downloading.wait(120)
            for second in (
                run(*arguments, cwd=tmp_path),
                run("models", "remove", "py", cwd=tmp_path),
            ):
                assert second.returncode == 2
                assert "another command is changing the python model" in second.stderr
        finally:
            first.kill()
    installed.with_name("python.pack.12345.part").write_bytes(b"as a kill while writing leaves")
    site.files[path] = None
    check(site.address, "404")
