"""Reads git repositories without a checkout, which would run their hooks and filters."""

import os
import re
import subprocess
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from alongside.redaction import without_credentials
from alongside_trainer.corpus.origins import OriginError
from alongside_trainer.corpus.unpacking import Unpacker

_COMMIT = re.compile(rb"(?P<id>\w+) commit .*?^committer [^\n]*> (?P<time>\d{1,11}) ", re.S | re.M)
# A partial clone fetches what it lacks, by a command that its own settings may name.
_NO_TRANSPORT = ""
_USUAL_TRANSPORTS = "file:git:http:https:ssh"
_GIVE_UP_WHEN_STALLED = ("-c", "http.lowSpeedLimit=1", "-c", "http.lowSpeedTime=120")


class Commit(NamedTuple):
    id: str
    year: int


class FileChange(NamedTuple):
    """`blob` is empty if the file was removed, or is no longer a plain file."""

    month: str
    path: str
    blob: str


def file_changes(git_folder: Path, commit: str) -> Iterator[FileChange]:
    """Yield the changes on a commit's first-parent line, the oldest first."""
    # The repository's own settings could otherwise name programs for these to run.
    inert = "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-notes"
    shape = "--raw", "-z", "--root", "--no-renames", "--no-abbrev", "--format=%ct"
    order = "--first-parent", "-m", "--reverse"
    log = _git("--git-dir", git_folder, "log", *inert, *shape, *order, commit, "--")
    fields, month = iter(log.decode(errors="replace").split("\0")), ""
    for field in map(str.strip, fields):
        if field.startswith(":"):
            _, mode, _, blob, _ = field.split()
            yield FileChange(month, next(fields), blob if mode.startswith("100") else "")
        elif field.isdecimal():  # A commit may be dated before its parent.
            date = datetime.fromtimestamp(min(int(field), time.time()), UTC)
            month = max(month, f"{date:%Y-%m}")


def read_blobs(git_folder: Path, blobs: Iterable[str]) -> dict[str, str]:
    """Return the text of each blob that the repository has."""
    asked = "".join(f"{blob}\n" for blob in blobs).encode()
    answers = BytesIO(_git("--git-dir", git_folder, "cat-file", "--batch", given=asked))
    texts = {}
    while header := answers.readline().split():
        if len(header) == 3:
            content = answers.read(int(header[2]) + 1)[:-1]
            texts[header[0].decode()] = content.decode(errors="replace")
    return texts


def clone(url: str, folder: Path) -> None:
    """Make a bare copy of the default branch's last commit."""
    options = ("--quiet", "--bare", "--depth=1", "--no-tags", "--template=")
    _git(*_GIVE_UP_WHEN_STALLED, "clone", *options, "--", url, folder, transports=_USUAL_TRANSPORTS)


def remote_head(url: str) -> str:
    found = _git(
        *_GIVE_UP_WHEN_STALLED, "ls-remote", "--", url, "HEAD", transports=_USUAL_TRANSPORTS
    )
    return found.partition(b"\t")[0].decode()


def head(git_folder: Path) -> Commit:
    """HEAD's commit, or else main's: a server's HEAD often names a branch that nobody pushed."""
    names = b"HEAD\nrefs/heads/main\nrefs/heads/master\n"
    found = _COMMIT.search(_git("--git-dir", git_folder, "cat-file", "--batch", given=names))
    if not found:
        raise OriginError("it has no commit on its default branch")
    return Commit(found["id"].decode(), datetime.fromtimestamp(int(found["time"]), UTC).year)


def unpack_commit(git_folder: Path, commit: Commit, unpacker: Unpacker) -> None:
    wanted = []
    with TemporaryFile() as requests:
        for entry in _git("--git-dir", git_folder, "ls-tree", "-rz", commit.id).split(b"\0")[:-1]:
            about, _, name = entry.decode(errors="replace").partition("\t")
            mode, _, blob = about.split()
            # The other modes are those of links and submodules.
            if mode.startswith("100") and (path := unpacker.place(name)):
                wanted.append((name, path))
                requests.write(f"{blob}\n".encode())
        requests.seek(0)
        with subprocess.Popen(
            ["git", "--git-dir", git_folder, "cat-file", "--batch", "--buffer"],
            stdin=requests,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=_environment(_NO_TRANSPORT),
        ) as reader:
            assert reader.stdout
            for name, path in wanted:
                _copy_blob(reader.stdout, name, path, unpacker)


def _copy_blob(answers: IO[bytes], name: str, path: Path, unpacker: Unpacker) -> None:
    header = answers.readline().split()
    if header[-1:] == [b"missing"]:
        unpacker.refused.append(name)
        return
    if len(header) == 3:
        unpacker.reserve(size := int(header[2]))
        path.write_bytes(answers.read(size))
    if answers.read(1) != b"\n":
        raise OriginError("it is damaged, or is a partial clone that lacks its files")


def _git(*arguments: str | Path, given: bytes = b"", transports: str = _NO_TRANSPORT) -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], input=given, capture_output=True, env=_environment(transports)
        )
    except FileNotFoundError as error:
        raise OriginError("git is needed to read it, and is not installed") from error
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise OriginError(f"git: {without_credentials(complaint.removeprefix('fatal: '))}")
    return done.stdout


def _environment(transports: str) -> dict[str, str]:
    return {**os.environ, "GIT_ALLOW_PROTOCOL": transports, "GIT_TERMINAL_PROMPT": "0"}
