"""The libraries that a team ignores or prefers, from the configuration that it commits."""

import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import ECOSYSTEMS, LANGUAGES, ecosystem_of
from alongside.limits import MOST_LISTED_NAMES, MOST_LISTED_PATTERNS
from alongside.project.file_system import CachedFileSystem, lookup
from alongside.source.language import Language

_OWN_FILE = "alongside.toml"
FILE_NAMES = frozenset({_OWN_FILE, *(name for each in ECOSYSTEMS for name in each.team_config[:1])})

_KEYS = "ignore", "prefer"


class TeamConfig(NamedTuple):
    """Names as the team wrote them, and a message for each thing that could not be used."""

    ignore: frozenset[str] = frozenset()
    prefer: frozenset[str] = frozenset()
    problems: tuple[str, ...] = ()


def read_team_config(
    fs: CachedFileSystem, ancestors: Sequence[Path], language: Language
) -> TeamConfig:
    """Return the lists of all the folders together. Where they disagree, the nearer one wins."""
    chosen: dict[str, str] = {}
    problems: list[str] = []
    for folder in reversed(ancestors):
        for path, section in _sections(fs, folder, language, problems):
            for key, names in _lists(path, section, problems).items():
                chosen |= dict.fromkeys(names, key)
    ignore, prefer = (frozenset(name for name in chosen if chosen[name] == key) for key in _KEYS)
    return TeamConfig(ignore, prefer, tuple(problems))


def _sections(
    fs: CachedFileSystem, folder: Path, language: Language, problems: list[str]
) -> Iterator[tuple[Path, object]]:
    if text := fs.text(path := folder / _OWN_FILE):
        try:
            everything = _parse(path, text)
        except (ValueError, RecursionError) as error:
            problems.append(f"{path} is not TOML: {error}.")
        else:
            yield from ((path, part) for part in (everything, lookup(everything, language.name)))
    if place := ecosystem_of(language).team_config:
        name, *keys = place
        # Most manifests have no such section, and need not be parsed a second time.
        if keys[-1] in (text := fs.text(path := folder / name)):
            try:
                yield path, lookup(_parse(path, text), *keys)
            except (ValueError, RecursionError):
                return  # The manifest reports that itself.


def _parse(path: Path, text: str) -> object:
    if path.suffix == ".json":
        return json.loads(text)
    import tomli

    return tomli.loads(io.StringIO(text, newline=None).read())  # TOML knows no lone CR.


def _lists(path: Path, section: object, problems: list[str]) -> dict[str, list[str]]:
    """Return a section's valid lists. `ignore` comes last, so it wins for a name in both."""
    if section is None:
        return {}
    if not isinstance(section, dict):
        problems.append(f"{path}: Alongside's section must hold `ignore` and `prefer` lists.")
        return {}
    tables = [language.name for language in LANGUAGES] if path.name == _OWN_FILE else []
    if unknown := next((key for key in section if key not in (*_KEYS, *tables)), None):
        known = ", ".join((*_KEYS, *tables))
        problems.append(f"{path}: Alongside has no setting {unknown!r}, only {known}.")
    lists = {}
    for key in reversed(_KEYS):
        names = section.get(key, [])
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            problems.append(f"{path}: `{key}` must be a list of names.")
        elif len(names) > MOST_LISTED_NAMES:
            problems.append(f"{path}: `{key}` is over the limit of {MOST_LISTED_NAMES:,} names.")
        elif sum("*" in name for name in names) > MOST_LISTED_PATTERNS:
            problems.append(
                f"{path}: `{key}` is over the limit of {MOST_LISTED_PATTERNS} patterns."
            )
        else:
            lists[key] = [name.strip() for name in names]
    return lists
