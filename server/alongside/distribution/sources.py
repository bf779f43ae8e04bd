"""Where packs come from: a folder, a web address or a Hugging Face repository."""

import os
import re
from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple, Protocol
from urllib.parse import SplitResult, urlsplit

from alongside.distribution import hub
from alongside.distribution.index import INDEX_NAME
from alongside.model.pack import PackError

_CHUNK_BYTES = 2**16
_CREDENTIALS = re.compile(r"\?[\w-]+=|\w\w:[^/\\]*@")
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://", re.IGNORECASE)
_FORMS = "a source is an http:// or https:// address, hf://OWNER/NAME or a folder"


class PackSource(Protocol):
    @property
    def name(self) -> str:
        """Return a name that is safe to show and to store, without any password or token."""

    def chunks(self, file: str, timeout: float) -> Generator[bytes]:
        """Yield the bytes of one of its files. Raises `PackError`."""


class FolderSource(NamedTuple):
    path: Path

    @property
    def name(self) -> str:
        return str(self.path)

    def chunks(self, file: str, timeout: float) -> Generator[bytes]:
        path = self.path / file
        if not path.is_file():
            raise PackError(f"there is no file {path}")
        with path.open("rb") as stream:
            yield from iter(lambda: stream.read(_CHUNK_BYTES), b"")


class WebSource(NamedTuple):
    """`token` is None except for Hugging Face, which is the only one to be sent it."""

    name: str
    folder: SplitResult
    token: str | None = None

    def chunks(self, file: str, timeout: float) -> Generator[bytes]:
        from alongside.distribution.web import download

        # A signed address carries its signature in the query, which every file needs.
        address = self.folder._replace(path=f"{self.folder.path}/{file}").geturl()
        return download(address, f"{self.name}/{file}", timeout, self.token)


def source_named(text: str) -> PackSource:
    """Return the source that an address or a path names. Raises `PackError`."""
    text = text.strip()
    if not text:
        raise PackError(_FORMS)
    if repository := hub.repository_at(text):
        return WebSource(repository.name, _folder_at(repository.address), hub.token())
    scheme = _SCHEME.match(text)
    if scheme is None:
        path = Path(os.path.abspath(os.path.expanduser(text)))  # noqa: PTH100, PTH111 (never raise)
        if _CREDENTIALS.search(text):  # A mistyped address, which a folder's name would show.
            raise PackError(_FORMS)
        return FolderSource(path.parent if path.name == INDEX_NAME else path)
    if scheme[1].lower() not in ("http", "https"):
        raise PackError(f"{scheme[1]} is not supported: {_FORMS}")
    folder = _folder_at(text)
    return WebSource(
        folder._replace(netloc=folder.netloc.rpartition("@")[2], query="").geturl(), folder
    )


def _folder_at(address: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        is_sound = parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound:
        # The address is not repeated, as there is no telling which part of it is a password.
        raise PackError("the source's address has no valid host and port")
    return parts._replace(path=parts.path.removesuffix(f"/{INDEX_NAME}").rstrip("/"), fragment="")
