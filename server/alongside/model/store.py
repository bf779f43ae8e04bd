"""The pack in use for a language: the one that the user has installed, or else the shipped one."""

from functools import cache
from pathlib import Path

import alongside_models
from alongside.home import data_folder
from alongside.model.model import Model
from alongside.model.pack import Pack, PackError, read_pack


def shipped_pack(language: str) -> Path:
    return Path(alongside_models.__file__).with_name(f"{language}.pack")


def installed_pack(language: str) -> Path:
    """There may be no such file."""
    return data_folder() / "models" / f"{language}.pack"


@cache
def load_model(language: str) -> Model:
    """Load a language's model on first use. Raises `PackError`."""
    return open_model(language)[1]


def open_model(language: str) -> tuple[Pack, Model]:
    installed = installed_pack(language)
    if not installed.exists():
        pack = read_pack(shipped_pack(language))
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
