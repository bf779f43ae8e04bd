"""Where Alongside keeps things: under `ALONGSIDE_HOME`, or in the platform's usual folders."""

import os
from pathlib import Path


def data_folder() -> Path:
    """For what the user asked to keep. The folder may not exist yet."""
    if home := os.environ.get("ALONGSIDE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("alongside", appauthor=False)


def cache_folder() -> Path:
    """For what can be worked out again. The folder may not exist yet."""
    if os.environ.get("ALONGSIDE_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("alongside", appauthor=False)
