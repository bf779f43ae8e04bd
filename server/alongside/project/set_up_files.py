"""Finds the files that configure a project's tools, its build and its CI."""

import re
from collections.abc import Iterator
from pathlib import Path

from alongside.project.file_system import CachedFileSystem

_SETTINGS = re.compile(r"(?:\.(?:cfg|ini|json|props|toml|xml|ya?ml))?")
_MOST_IN_A_FOLDER = 100


def set_up_texts(fs: CachedFileSystem, root: Path, top: Path) -> Iterator[tuple[Path, str]]:
    """Yield the files at the top of a project and of its repository, and those of GitHub.

    Each comes with its name and, if it holds settings, its text.
    """
    for folder in dict.fromkeys([root, top, top / ".github", top / ".github" / "workflows"]):
        for name in sorted(fs.list(folder).files)[:_MOST_IN_A_FOLDER]:
            path = folder / name
            is_hidden = name.startswith(".") and not path.suffix  # Secrets, or a list to ignore.
            is_read = (
                _SETTINGS.fullmatch(path.suffix.lower()) and "lock" not in name and not is_hidden
            )
            yield path, f"{name}\n{fs.text(path) if is_read else ''}"
