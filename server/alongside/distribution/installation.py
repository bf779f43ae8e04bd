"""Puts a pack in use, or takes it out of use, with a note of where it came from."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from alongside.atomic import remove_drafts, write_atomically
from alongside.distribution.index import checksum
from alongside.model.model import Model
from alongside.model.pack import Pack, PackError, map_pack
from alongside.model.store import installed_pack, open_model, shipped_pack
from alongside.model.team.update import is_outdated, updated
from alongside.model.validation import check_pack
from alongside.permissions import PRIVATE_FILE, make_private_folder


class PackOrigin(NamedTuple):
    """`source` is "imported" or "pulled", and `date` is the day of that.

    `updated_from` is the checksum of the pack that came, if it has been updated since.
    """

    source: str = "imported"
    origin: str | None = None
    date: str | None = None
    updated_from: str | None = None


class ModelChange(NamedTuple):
    """`lost` are the private libraries that the earlier model knew, and the present one lacks."""

    language: str
    changed: bool
    origin: str | None
    lost: list[str]


@contextmanager
def exclusively(language: str) -> Iterator[None]:
    """Lock a language's pack for `install`, `update` or `uninstall`."""
    path = installed_pack(language)
    make_private_folder(path.parent)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=0, mode=PRIVATE_FILE):
            remove_drafts(path)
            yield
    except Timeout as error:
        raise PackError(
            f"another command is changing the {language} model: try again when it has finished"
        ) from error


def install(pack: Pack, source: str, origin: str) -> ModelChange:
    """Put a checked pack in use, and return what changed."""
    return _install(pack, PackOrigin(source, origin, date.today().isoformat()))


def has_update(pack: Pack) -> bool:
    """Return whether the shipped model is newer than the one that the pack was tuned from."""
    shipped = shipped_pack(pack.header["language"])
    return shipped.exists() and is_outdated(pack, map_pack(shipped))


def update(language: str) -> ModelChange:
    """Move the installed pack's private libraries to the shipped model, if that is newer."""
    pack, noted = open_model(language)[0], origin_of(language)
    if not has_update(pack):
        return ModelChange(language, False, noted.origin, [])
    name = f"the updated {language} pack"
    content = updated(pack, map_pack(shipped_pack(language)))
    noted = noted._replace(updated_from=installed_checksum(language))
    return _install(check_pack(Pack(content, name), name), noted)


def _install(pack: Pack, noted: PackOrigin) -> ModelChange:
    language = pack.header["language"]
    before = _private_in_use(language)
    # The note is named after its pack and written first, so one rename changes both.
    note = _note_on(language, pack.content)
    write_atomically(note, json.dumps(noted._asdict()).encode(), private=True)
    write_atomically(installed_pack(language), pack.content, private=True)
    _remove_notes(language, besides=note)
    return ModelChange(
        language, True, noted.origin, sorted({*before} - {*private_libraries(Model(pack))})
    )


def uninstall(language: str) -> ModelChange:
    path = installed_pack(language)
    if not path.exists():
        raise PackError(f"no {language} model has been imported or pulled, so none is removed")
    lost = sorted(_private_in_use(language))
    path.unlink()
    _remove_notes(language)
    return ModelChange(language, True, None, lost)


def installed_checksum(language: str) -> str | None:
    """Return the checksum that the installed pack came with, so that a pull undoes no update."""
    path = installed_pack(language)
    if not path.is_file():
        return None
    return origin_of(language).updated_from or checksum(path.read_bytes())


def origin_of(language: str) -> PackOrigin:
    """Return where the installed pack came from. For one copied in by hand, nothing is known."""
    with suppress(OSError, ValueError, TypeError):
        note = _note_on(language, installed_pack(language).read_bytes())
        return PackOrigin(**json.loads(note.read_bytes()))
    return PackOrigin()


def private_libraries(model: Model) -> list[str]:
    return [model.catalogue.names[library] for library in model.catalogue.private.nonzero()[0]]


def _private_in_use(language: str) -> list[str]:
    if installed_pack(language).exists():
        with suppress(PackError):  # A damaged pack was teaching nothing.
            return private_libraries(open_model(language)[1])
    return []


def _note_on(language: str, content: bytes) -> Path:
    return installed_pack(language).with_name(f"{language}.{checksum(content)[:12]}.json")


def _remove_notes(language: str, besides: Path | None = None) -> None:
    for note in installed_pack(language).parent.glob(f"{language}.*.json*"):
        if note != besides:
            note.unlink()
