"""Where Alongside keeps things: under `ALONGSIDE_HOME`, or in the platform's usual folders."""

import os
from pathlib import Path

from alongside.permissions import restrict

_STORED = "feedback.*", "models/*.pack", "models/*.json", "models/*.lock", "models/source.txt"
_CACHED = ("projects/*.gz",)


def data_folder() -> Path:
    """Return the folder for what the user asked to keep. It may not exist. Raises `OSError`."""
    if home := os.environ.get("ALONGSIDE_HOME"):
        try:
            return Path(home).expanduser()
        except RuntimeError as error:
            raise OSError(f"ALONGSIDE_HOME is {home}, but that user has no home folder") from error
    import platformdirs

    return platformdirs.user_data_path("alongside", appauthor=False)


def cache_folder() -> Path:
    """Return the folder for what can be worked out again. It may not exist."""
    if os.environ.get("ALONGSIDE_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("alongside", appauthor=False)


def restrict_stored_files() -> None:
    """Take others' access away from files that an earlier version, or a copy, left open."""
    data, cache = data_folder(), cache_folder()
    restrict(cache, _CACHED)
    restrict(data, [*_STORED, cache.name] if cache.parent == data else _STORED)
