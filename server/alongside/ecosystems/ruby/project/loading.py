"""What has been loaded by the time that a file runs.

A `require` serves the whole process, so most files of a project rely on those of a few others:
a gem's main file, an application's configuration, the tests' helper. They are read by patterns,
as a request may have to wait for a hundred of them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems.ruby.syntax.requires import KEYWORD, required_by
from alongside.project.file_system import CachedFileSystem
from alongside.project.globs import Glob

_MOST_FILES = 150
# Further in than two spaces, a call is in a method that may never run.
_LINE_START = re.compile(r"(?:^|[\r\n\ufeff]) {0,2}\Z")
_BUNDLER = re.compile(r"Bundler\.require\b")
_COMPUTED = re.compile(r"require[ (]++(?=[^\r\n]{0,200}__(?:FILE|dir)__)([^\r\n;]{0,300}+)")
_GLOB_LOOP = re.compile(
    r"(?:Dir\[|Dir\.glob\(|Rails\.root\.glob\()(?P<arguments>.{0,200}?\.rb['\"])"
    r".{0,200}?\|\w++\|\s*+require"
)
_STRING = re.compile(r"['\"]([^'\"]*+)['\"]")
_INTERPOLATION = re.compile(r"#\{[^{}]*+\}")
_DEFINITION = re.compile(
    r"[\r\n][ \t]*+(?:(?:class|module) +(?:\w*::)*+|(?=\w++ +=[^=~>]))([A-Z]\w*)"
)


class Loaded(NamedTuple):
    files: frozenset[Path]
    paths: frozenset[str]
    """What the files require of other people's code."""
    constants: frozenset[str]
    """What they define, at any depth."""
    requires_bundle: bool


@lru_cache(maxsize=1)  # One request asks several times about the open file.
def requires_in(text: str) -> tuple[str, ...]:
    plain = (required_by(call) for call in KEYWORD.finditer(text) if _runs_at_once(call))
    computed = (_path_in(call[1]) for call in _COMPUTED.finditer(text) if _runs_at_once(call))
    return (*plain, *computed)


def _path_in(expression: str) -> str:
    """Return the path that an expression joins from literals, as seen from the file's folder."""
    parts = _STRING.findall(_INTERPOLATION.sub("", expression))
    path = "/".join(part.strip("/") for part in parts)
    # Without `dirname`, the path starts at the file itself.
    is_from_file = "__FILE__" in expression and "dirname" not in expression
    return f"./{path.removeprefix('../') if is_from_file else path}"


@lru_cache(maxsize=1)
def requires_bundle(text: str) -> bool:
    return any(map(_runs_at_once, _BUNDLER.finditer(text)))


def follow(
    fs: CachedFileSystem,
    root: Path,
    starts: Iterable[Path],
    own_file: Callable[[str, Path], Path | None],
    besides: Path | None,
) -> Loaded:
    """Return what `starts` load, directly or not. `own_file` finds a required file.

    `besides` is passed over, as the editor may hold other text for it than the disk.
    """
    files = list(dict.fromkeys(starts))
    paths, constants, has_bundle = set[str](), set[str](), False
    for file in files:
        text = "" if file == besides else fs.text(file)
        constants.update(_DEFINITION.findall("\n" + text))
        has_bundle |= requires_bundle(text)
        targets = {path: own_file(path, file) for path in requires_in(text)}
        paths.update(path for path, target in targets.items() if not target)
        for target in *targets.values(), *_required_by_glob(fs, (file.parent, root), text):
            if target and target not in files and len(files) < _MOST_FILES:
                files.append(target)
    return Loaded(frozenset(files), frozenset(paths), frozenset(constants), has_bundle)


def _required_by_glob(fs: CachedFileSystem, bases: Iterable[Path], text: str) -> Iterator[Path]:
    """Yield the files that a loop such as `Dir["a/*.rb"].each { |f| require f }` loads."""
    for loop in filter(_runs_at_once, _GLOB_LOOP.finditer(text)):
        folders, _, name = _path_in(loop["arguments"]).rpartition("/")
        for folder in (found for base in bases for found in fs.glob(base, folders)):
            yield from map(
                folder.joinpath, sorted(filter(Glob(name).matches, fs.list(folder).files))
            )


def _runs_at_once(call: re.Match[str]) -> bool:
    before = call.string[max(0, call.start() - 4) : call.start()]
    return _LINE_START.search(before) is not None
