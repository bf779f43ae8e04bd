"""index.json, which says what packs a source holds. docs/sharing-models.md describes it."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import NamedTuple

from alongside.model.pack import PackError

INDEX_NAME = "index.json"
LARGEST_INDEX = 2**20

_FORMAT_VERSION = 1
# A plain name, so that an index can point at nothing but its own neighbours.
_FILE_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_CHECKSUM = re.compile(r"[0-9a-f]{64}")


class IndexEntry(NamedTuple):
    file: str
    size: int
    sha256: str


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def entry_for(language: str, content: bytes) -> IndexEntry:
    """Return a pack's entry. Its file is named by its checksum, so no cache serves an old one."""
    digest = checksum(content)
    return IndexEntry(f"{language}-{digest[:12]}.pack", len(content), digest)


def index_bytes(entries: Mapping[str, IndexEntry]) -> bytes:
    packs = {language: entries[language]._asdict() for language in sorted(entries)}
    return (json.dumps({"format": _FORMAT_VERSION, "packs": packs}, indent=2) + "\n").encode()


def parse_index(content: bytes, origin: str) -> dict[str, IndexEntry]:
    """The entries by language. Raises `PackError`."""
    try:
        index = json.loads(content)
        if index["format"] > _FORMAT_VERSION:
            raise PackError(f"{origin} was written by a later version: upgrade Alongside")
        return {language: _entry(fields) for language, fields in index["packs"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise PackError(
            f"{origin} is not an index of packs, as `alongside-train publish` writes one"
        ) from error


def _entry(fields: Mapping[str, object]) -> IndexEntry:
    match fields:
        case {"file": str(file), "size": int(size), "sha256": str(digest)} if (
            _FILE_NAME.fullmatch(file) and size > 0 and _CHECKSUM.fullmatch(digest.lower())
        ):
            return IndexEntry(file, size, digest.lower())
    raise ValueError(fields)
