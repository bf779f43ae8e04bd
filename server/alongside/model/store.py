"""The pack in use for a language: the one that the user has installed, or else the shipped one."""

from functools import cache
from pathlib import Path

import alongside_models
from alongside.atomic import version_of
from alongside.home import data_folder
from alongside.model.model import Model
from alongside.model.pack import Pack, PackError, map_pack, read_pack

_loaded: dict[str, object] = {}
"""The version that each language's installed pack had, or lacked, when its model was loaded."""


def shipped_pack(language: str) -> Path:
    return Path(alongside_models.__file__).parent / language / f"{language}.pack"


def installed_pack(language: str) -> Path:
    """Return the path of the pack that the user installed, which may not exist."""
    return data_folder() / "models" / f"{language}.pack"


@cache
def load_model(language: str) -> Model:
    """Return a language's model, which is loaded on first use. Raises `PackError`."""
    version = version_of(installed_pack(language))
    try:
        return open_model(language)[1]
    finally:
        # Only now, since a request may forget all versions while the indexer's thread is loading.
        _loaded[language] = version


def forget_changed_models() -> bool:
    """Return whether a pack was installed or removed. If so, all models will be reloaded."""
    changed = any(version_of(installed_pack(name)) != was for name, was in list(_loaded.items()))
    if changed:
        _loaded.clear()
        load_model.cache_clear()
    return changed


def open_model(language: str) -> tuple[Pack, Model]:
    installed = installed_pack(language)
    if not installed.exists():
        pack = map_pack(shipped_pack(language))
        return pack, Model(pack)
    try:
        pack = read_pack(installed)
        if pack.header["language"] != language:
            raise PackError(f"{installed} is for another language")
        return pack, Model(pack)
    except PackError as error:
        # Falling back on the shipped model would warn about the team's own packages.
        raise PackError(
            f"{error}. Import the pack again, or go back to the shipped model with "
            f"`alongside models remove {language}`."
        ) from error
