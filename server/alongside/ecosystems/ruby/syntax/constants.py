"""Which constants a path defines. A `require` names none, so this is known only from tables."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache

from alongside.ecosystems.ruby.data import DATA
from alongside.project.transitive import transitive_table
from alongside.source.language import prefixes

_SEPARATORS = re.compile(r"[-_/]")
# Gems are often named for what they load, and then for the language: rubyzip, sentry-ruby.
_LANGUAGE = re.compile(r"^ruby-?(?=\w{3})|[-_](?:ruby|rb)$")


def known_prefix(path: str) -> str | None:
    """Return the longest part of `path` that the tables list."""
    return next((prefix for prefix in prefixes(path, "/") if prefix in _constants()), None)


def is_standard(path: str) -> bool:
    """Return whether the path comes with Ruby: `json/add/core` does, and `json/jwt` does not."""
    known = known_prefix(path)
    return known is not None and known not in _gems()


def constant_of(path: str) -> str:
    """Return the path's main constant: the listed one, or else the conventional one."""
    if listed := _constants().get(path):
        return listed[0]
    folders = (
        folder for folder in re.split(r"[-/]", path.removesuffix(".rb")) if folder.strip(".")
    )
    return "::".join("".join(w[:1].upper() + w[1:] for w in f.split("_")) for f in folders)


def listed_constants(path: str) -> list[str]:
    return _constants().get(path, [])


def path_of(constant: str) -> str | None:
    return _paths().get(constant)


def root_of(constant: str) -> str:
    return constant.partition("::")[0].partition(".")[0]


def folded(name: str) -> str:
    """Return what a constant, its file and its gem have in common: `Rack::Test` is racktest."""
    return _SEPARATORS.sub("", name).replace("::", "").lower()


@lru_cache(maxsize=512)
def is_loaded_by(path: str, required: frozenset[str]) -> bool:
    """Return whether requiring some paths, or gems by their names, is likely to load `path` too."""
    name = folded(path)
    return any(
        name in names or any(fnmatchcase(path, pattern) for pattern in patterns)
        for names, patterns in map(_loaded_with, required)
    )


@lru_cache(maxsize=2048)
def _loaded_with(required: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """Return the folded names, and the patterns, of what comes with one path or gem."""
    stems = {required.removesuffix(".rb"), _LANGUAGE.sub("", required)}
    names = {folded(stem[: cut.start()]) for stem in stems for cut in _SEPARATORS.finditer(stem)}
    names.update(map(folded, stems))
    # Folding makes `rails_helper` a part of Rails, so only a gem's folder brings what the gem does.
    roots = [folded(prefix) for stem in stems for prefix in prefixes(stem, "/")]
    loads = {
        folded(loader): paths for loader, paths in transitive_table(DATA, "require").rows.items()
    }
    provided: list[str] = []
    while roots:
        paths = loads.pop(roots.pop(), ())
        provided += paths
        roots += map(folded, paths)
    names.update(map(folded, provided))
    return frozenset(names), tuple(path for path in provided if "*" in path)


@cache
def _gems() -> Mapping[str, list[str]]:
    lines = DATA.text("gems.tsv").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {path: constants for path, *constants in rows}


@cache
def _constants() -> Mapping[str, list[str]]:
    bare = DATA.groups("names.txt")["standard paths that no constant calls for"]
    standard = {
        path: sorted(constants, key=lambda name: (folded(name) != folded(path), len(name), name))
        for path, constants in DATA.groups("standard.txt").items()
    }
    return {**{path: [] for path in bare}, **standard, **_gems()}


@cache
def _paths() -> Mapping[str, str]:
    return {constant: path for path, constants in _constants().items() for constant in constants}
