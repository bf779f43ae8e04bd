"""Finds the pack in use for a language."""

from functools import cache
from pathlib import Path

import alongside_models
from alongside.model.model import Model
from alongside.model.pack import read_pack


def shipped_pack(language: str) -> Path:
    return Path(alongside_models.__file__).with_name(f"{language}.pack")


@cache
def load_model(language: str) -> Model:
    """Load a language's model on first use. Raises `PackError`."""
    return Model(read_pack(shipped_pack(language)))
