"""The source that `pull` uses when it is given none. Nothing in a project's folder can set it."""

from pathlib import Path

from alongside.atomic import write_atomically
from alongside.distribution.sources import FolderSource, PackSource, source_named
from alongside.home import data_folder
from alongside.model.pack import PackError


def stored_source() -> PackSource | None:
    try:
        text = _file().read_text(encoding="utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        return None
    source = source_named(text)
    # A relative folder would be a different one, and the project's own, wherever the user stands.
    if isinstance(source, FolderSource) and not (text.startswith("~") or Path(text).is_absolute()):
        raise PackError(f"{_file()} names a folder without its full path")
    return source


def store_source(text: str) -> None:
    source = source_named(text)
    stored = source.name if isinstance(source, FolderSource) else text.strip()
    write_atomically(_file(), f"{stored}\n".encode(), private=True)


def forget_source() -> None:
    _file().unlink(missing_ok=True)


def _file() -> Path:
    return data_folder() / "models" / "source.txt"
