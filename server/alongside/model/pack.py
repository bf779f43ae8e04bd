"""The pack format: a zip of JSON and .npy sections that ends in its own SHA-256.

docs/internals/models.md describes it. Sections are parsed on demand: most answers need few.
"""

import io
import json
import mmap
import struct
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

Sections = dict[str, Any]
"""Arrays and JSON values, by name."""

FORMAT_VERSION = 1
LARGEST_PACK = 512 * 2**20
_LARGEST_UNPACKED = 2 * LARGEST_PACK
_CHECKSUM_LENGTH = 64
_ALIGNMENT = 64
_MEMBER_HEADER_LENGTH = 30
_PADDING_FIELD = 0xD935  # The zip format's register has this id for alignment.


class PackError(Exception):
    """A pack cannot be used. The message names the cause."""


class _MappedFile(mmap.mmap):
    def seekable(self) -> bool:  # zipfile asks, and mmap has it only from Python 3.13.
        return True


class Pack:
    """A pack whose format version has been checked, and its checksum too unless it is mapped."""

    def __init__(self, content: bytes | _MappedFile, origin: str) -> None:
        if content[:2] != b"PK":
            raise PackError(f"{origin} is not a model pack")
        if isinstance(content, bytes) and _checksum(content) != content[-_CHECKSUM_LENGTH:]:
            raise PackError(f"{origin} is damaged or cut short: its checksum does not match")
        self._origin = origin
        self._content = content
        file = io.BytesIO(content) if isinstance(content, bytes) else cast(IO[bytes], content)
        try:
            self._archive = zipfile.ZipFile(file)
            if sum(member.file_size for member in self._archive.infolist()) > _LARGEST_UNPACKED:
                raise PackError(f"{origin} unpacks to over {_LARGEST_UNPACKED >> 20} MB")
            self.header: dict[str, Any] = self.json("header")
            is_newer = self.header["format"] > FORMAT_VERSION
        except PackError:
            raise
        except Exception as error:  # zipfile has no one error for a damaged archive.
            raise PackError(f"{origin} is not a model pack") from error
        if is_newer:
            raise PackError(
                f"{origin} has pack format {self.header['format']}, and this version of "
                f"Alongside reads up to {FORMAT_VERSION}: upgrade Alongside"
            )

    @property
    def content(self) -> bytes:
        return bytes(self._content)

    def has(self, group: str) -> bool:
        """Whether any section's name starts with `group` and a slash."""
        return any(member.startswith(f"{group}/") for member in self._archive.namelist())

    def json(self, section: str) -> Any:
        return json.loads(self._archive.read(self._member(f"{section}.json")))

    def array(self, section: str) -> NDArray[Any]:
        """An array that must not be changed: it shares the pack's bytes, to halve the memory."""
        member = self._member(f"{section}.npy")
        if member.compress_type != zipfile.ZIP_STORED:
            raise PackError(f"{self._origin} has the array {section} compressed")
        start = self._content.find(npy.MAGIC_PREFIX, member.header_offset)
        with self._archive.open(member) as file:
            npy.read_magic(file)
            shape, by_columns, kind = npy.read_array_header_1_0(file)
            data = memoryview(self._content)[start + file.tell() : start + member.file_size]
        array = np.frombuffer(data, kind).reshape(shape, order="F" if by_columns else "C")
        return np.require(array, requirements="A")

    def sections(self) -> Sections:
        """Every section but the header, as `pack_bytes` takes them."""
        members = (member.rpartition(".") for member in self._archive.namelist())
        return {
            name: self.array(name).copy() if kind == "npy" else self.json(name)
            for name, _, kind in members
            if name != "header"
        }

    def _member(self, member: str) -> zipfile.ZipInfo:
        try:
            return self._archive.getinfo(member)
        except KeyError:
            raise PackError(f"{self._origin} lacks the section {member}") from None


def read_pack(path: Path) -> Pack:
    try:
        if path.exists() and not path.is_file():
            raise PackError(f"{path} is not a file")
        if path.stat().st_size > LARGEST_PACK:
            raise PackError(f"{path} is over the limit of {LARGEST_PACK >> 20} MB for a pack")
        return Pack(path.read_bytes(), str(path))
    except OSError as error:
        raise PackError(f"cannot read {path}: {error.strerror}") from error


def map_pack(path: Path) -> Pack:
    """Return a shipped pack, memory-mapped, so that only the parts in use are read.

    A pack that can be replaced while it is in use is for `read_pack`.
    """
    try:
        with path.open("rb") as file:
            return Pack(_MappedFile(file.fileno(), 0, access=mmap.ACCESS_READ), str(path))
    except (OSError, ValueError) as error:
        raise PackError(f"cannot read {path}: install Alongside again") from error


def pack_bytes(header: Mapping[str, Any], sections: Mapping[str, Any]) -> bytes:
    """Serialise arrays and JSON values. The same sections always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, value in {"header": {**header, "format": FORMAT_VERSION}, **sections}.items():
            if isinstance(value, np.ndarray):
                # Arrays are left uncompressed: inflating them would double the time to load.
                with archive.open(_aligned(f"{name}.npy", content.tell()), "w") as member:
                    np.save(member, value, allow_pickle=False)
            else:
                text = json.dumps(value, separators=(",", ":"))
                archive.writestr(zipfile.ZipInfo(f"{name}.json"), text, zipfile.ZIP_DEFLATED, 9)
        archive.comment = bytes(_CHECKSUM_LENGTH)
    whole = content.getvalue()
    return whole[:-_CHECKSUM_LENGTH] + _checksum(whole)


def _aligned(name: str, offset: int) -> zipfile.ZipInfo:
    """A member to write at `offset`, padded so that numpy can use its bytes where they lie."""
    member, field = zipfile.ZipInfo(name), struct.Struct("<3H")
    padding = -(offset + _MEMBER_HEADER_LENGTH + len(name.encode()) + field.size) % _ALIGNMENT
    member.extra = field.pack(_PADDING_FIELD, 2 + padding, _ALIGNMENT) + bytes(padding)
    return member


def _checksum(content: bytes) -> bytes:
    import hashlib  # It loads OpenSSL, which a command that maps its pack can do without.

    return hashlib.sha256(memoryview(content)[:-_CHECKSUM_LENGTH]).hexdigest().encode()
