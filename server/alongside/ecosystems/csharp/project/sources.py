"""What a project's source files declare, found without waiting for an index of them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from alongside.ecosystems.csharp import CSharp
from alongside.ecosystems.csharp.ecosystem import CSHARP
from alongside.ecosystems.csharp.syntax.declarations import declared_namespaces
from alongside.ecosystems.csharp.syntax.grammar import GRAMMAR
from alongside.project.file_system import CachedFileSystem, stamp_of
from alongside.project.folders import is_general_purpose
from alongside.project.walk import Walker
from alongside.source.chunk import Chunk

_SAMPLED_FILES = 12
_MOST_FOLDERS = 500
_MOST_FILES = 3_000
_HEAD_BYTES = 3_000
_MOST_BYTES = 100_000
_DECLARATIONS = [
    *(
        re.compile(rf"{word}(?<!\w{word})\s++@?([A-Z]\w*+)")
        for word in ("class", "struct", "interface", "enum", "record")
    ),
    re.compile(r"delegate\s[^;{(=]{0,200}?\b([A-Z]\w*+)(?:<[^;{(]{0,200}+)?\s*+\("),
]
_LANGUAGE = CSharp()
# Projects put their extension methods into these makers' namespaces.
PLATFORM = ("Microsoft.", "System.")


def root_namespaces(fs: CachedFileSystem, root: Path) -> set[str]:
    """Return the namespaces of a file in each of the shallowest folders, less folder names."""
    found = set()
    for paths in islice(_sources(fs, root), _SAMPLED_FILES):
        # Program.cs and GlobalUsings.cs often have no namespace.
        declared = (_namespaces(path, stamp_of(path)) for path in paths[:_SAMPLED_FILES])
        for namespace in next(filter(None, declared), ()):
            for folder in reversed(paths[0].relative_to(root).parts[:-1]):
                namespace = namespace.removesuffix(f".{folder}")
            found.add(namespace)
    return found


def types_in(fs: CachedFileSystem, roots: Iterable[Path]) -> set[str]:
    paths = chain.from_iterable(paths for root in roots for paths in _sources(fs, root))
    return set().union(*(_types(path, stamp_of(path)) for path in islice(paths, _MOST_FILES)))


def _sources(fs: CachedFileSystem, root: Path) -> Iterator[list[Path]]:
    """The source files of each folder that has some, the shallowest first."""
    folders = Walker([CSHARP]).walk(root, {}, lambda path, _: path.name not in ("bin", "obj"))
    for folder, found in islice(folders, 0 if is_general_purpose(root) else _MOST_FOLDERS):
        fs.list(folder)  # A new file then makes the state stale.
        if paths := [folder / name for name in found.files if name.lower().endswith(".cs")]:
            yield paths


@lru_cache(maxsize=2048)
def _namespaces(path: Path, stamp: object) -> list[str]:
    declared = declared_namespaces(Chunk(_start_of(path, _HEAD_BYTES), GRAMMAR))
    is_listed = _LANGUAGE.listed_names
    return [name for name in declared if not (f"{name}.".startswith(PLATFORM) or is_listed(name))]


@lru_cache(maxsize=_MOST_FILES)
def _types(path: Path, stamp: object) -> tuple[str, ...]:
    """Return the declared types, by a pattern, since parsing thousands of files takes seconds.

    A comment that is taken for a declaration can only hold a fix back.
    """
    text = _start_of(path, _MOST_BYTES)
    return tuple({name for pattern in _DECLARATIONS for name in pattern.findall(text)})


def _start_of(path: Path, size: int) -> str:
    try:
        with path.open("rb") as file:
            return file.read(size).decode(errors="replace")
    except OSError:
        return ""
