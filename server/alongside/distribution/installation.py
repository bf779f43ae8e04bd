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
from alongside.model.pack import Pack, PackError
from alongside.model.store import installed_pack, open_model
from alongside.permissions import PRIVATE_FILE, make_private_folder


class PackOrigin(NamedTuple):
    """`source` is "imported" or "pulled", and `date` is the day of that."""

    source: str = "imported"
    origin: str | None = None
    date: str | None = None


class ModelChange(NamedTuple):
    """`lost` are the private libraries that the earlier model knew, and the present one lacks."""

    language: str
    changed: bool
    origin: str | None
    lost: list[str]


@contextmanager
def exclusively(language: str) -> Iterator[None]:
    """Lock a language's pack for `install` or `uninstall`. The lock ends with its process."""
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
    language = pack.header["language"]
    before = _private_in_use(language)
    # The note is named after its pack and written first, so one rename changes both.
    note = _note_on(language, pack.content)
    noted = PackOrigin(source, origin, date.today().isoformat())
    write_atomically(note, json.dumps(noted._asdict()).encode(), private=True)
    write_atomically(installed_pack(language), pack.content, private=True)
    _remove_notes(language, besides=note)
    return ModelChange(
        language, True, origin, sorted({*before} - {*private_libraries(Model(pack))})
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
    path = installed_pack(language)
    return checksum(path.read_bytes()) if path.is_file() else None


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
