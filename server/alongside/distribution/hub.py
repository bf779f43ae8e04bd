"""Hugging Face's addresses and token, read as `huggingface_hub` reads them.

That library is too large to install for this. The tests compare the two.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from alongside.distribution.index import INDEX_NAME
from alongside.model.pack import PackError

_ENDPOINT = "https://huggingface.co"
_HOSTS = "huggingface.co", "hf.co"
_KIND = r"(?:models/|(?P<kind>(?:datasets|spaces|kernels|buckets)/))?+"
_ID = r"(?P<id>\w[\w.-]*/\w[\w.-]*)"
_URI = re.compile(
    rf"{_KIND}{_ID}(?:@(?P<revision>refs/(?:pr/\d+|convert/[\w.-]+)|[^/?]+))?(?P<folder>/[^?]*)?"
)
_PAGE = re.compile(rf"{_KIND}{_ID}(?:/(?P<route>tree|blob|blame|raw|resolve)(?:/(?P<rest>.*))?)?")


class HubRepository(NamedTuple):
    """A folder of a repository. `name` is its hf:// form, and `address` is where its files are."""

    name: str
    address: str


def repository_at(text: str) -> HubRepository | None:
    """What an hf:// address or a page of the Hub names, or else None. Raises `PackError`."""
    if text.lower().startswith("hf://"):
        return _repository(text[len("hf://") :])
    try:
        parts = urlsplit(text if "://" in text else f"https://{text}")
        endpoint = urlsplit(_endpoint())
    except ValueError:
        return None
    path = re.sub("/+", "/", parts.path)
    if parts[:2] == endpoint[:2] and path.startswith(f"{endpoint.path}/"):
        path = path.removeprefix(endpoint.path)
    elif parts.netloc.lower() not in _HOSTS:
        return None
    page = _PAGE.fullmatch(path.strip("/"))
    if page is None:
        return None
    uri = f"{page['kind'] or ''}{page['id']}"
    if page["rest"]:
        segments = (unquote(segment).replace("/", "%2F") for segment in page["rest"].split("/"))
        uri += ("/" if page["kind"] == "buckets/" else "@") + "/".join(segments)
    name, address = _repository(uri)
    # A mirror's download address may be signed.
    is_signed = page["route"] == "resolve" and parts.query and parts.netloc.lower() not in _HOSTS
    return HubRepository(name, f"{address}?{parts.query}" if is_signed else address)


def token() -> str:
    """Return the token of the environment, or else the one that `hf auth login` stored, or ""."""
    variable = os.environ.get
    if variable("HF_HUB_DISABLE_IMPLICIT_TOKEN", "").upper() in ("1", "ON", "YES", "TRUE"):
        return ""
    if given := _cleaned(variable("HF_TOKEN") or variable("HUGGING_FACE_HUB_TOKEN", "")):
        return given
    home = variable("HF_HOME", f"{variable('XDG_CACHE_HOME', '~/.cache')}/huggingface")
    path = os.path.expanduser(variable("HF_TOKEN_PATH", f"{home}/token"))  # noqa: PTH111 (never raises)
    try:
        return _cleaned(Path(os.path.expandvars(path)).read_text("utf-8-sig", "replace"))
    except (FileNotFoundError, NotADirectoryError):
        return ""


def _repository(uri: str) -> HubRepository:
    uri = uri.removesuffix(f"/{INDEX_NAME}").rstrip("/")
    found = _URI.fullmatch(uri)
    if found is None or (found["kind"] == "buckets/" and found["revision"]):
        raise PackError("a Hugging Face repository is named hf://OWNER/NAME[@REVISION][/FOLDER]")
    address = f"{_endpoint()}/{found['kind'] or ''}{found['id']}/resolve"
    if found["kind"] != "buckets/":  # A bucket has no revisions.
        address += "/" + quote(unquote(found["revision"] or "main"), safe="")
    return HubRepository(f"hf://{uri}", address + quote(found["folder"] or ""))


def _endpoint() -> str:
    return (os.environ.get("HF_ENDPOINT") or _ENDPOINT).rstrip("/")


def _cleaned(token: str) -> str:
    return token.replace("\r", "").replace("\n", "").strip()
