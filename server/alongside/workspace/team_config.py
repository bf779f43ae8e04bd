"""The libraries and findings that a team ignores or prefers, from its committed configuration."""

import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import ECOSYSTEMS, LANGUAGES, ecosystem_of
from alongside.kinds import Kind
from alongside.limits import MOST_LISTED_NAMES, MOST_LISTED_PATTERNS
from alongside.project.file_system import CachedFileSystem, lookup
from alongside.source.language import Language

_OWN_FILE = "alongside.toml"
FILE_NAMES = frozenset({_OWN_FILE, *(name for each in ECOSYSTEMS for name in each.team_config[:1])})

_KEYS = "ignore", "prefer"
_CHECK = "check"
_KINDS, _PACKAGES = "ignore-kinds", "ignore-packages"
_CHECK_KEYS = _KINDS, _PACKAGES, *(f"ignore-{kind}" for kind in Kind)


class TeamConfig(NamedTuple):
    """Names as the team wrote them, and a message for each thing that could not be used."""

    ignore: frozenset[str] = frozenset()
    prefer: frozenset[str] = frozenset()
    problems: tuple[str, ...] = ()
    ignored_findings: frozenset[tuple[str | None, str]] = frozenset()
    """Each is a kind, or None for any, with a package's name or a pattern."""


def read_team_config(
    fs: CachedFileSystem, ancestors: Sequence[Path], language: Language
) -> TeamConfig:
    """Return the lists of all the folders together. Where they disagree, the nearer one wins."""
    chosen: dict[str, str] = {}
    problems: list[str] = []
    findings: set[tuple[str | None, str]] = set()
    for folder in reversed(ancestors):
        for path, section in _sections(fs, folder, language, problems):
            tables = [each.name for each in LANGUAGES] if path.name == _OWN_FILE else []
            for key, names in _lists(path, section, _KEYS, [_CHECK, *tables], problems).items():
                chosen |= dict.fromkeys(names, key)
            findings.update(_ignored_findings(path, lookup(section, _CHECK), problems))
    ignore, prefer = (frozenset(name for name in chosen if chosen[name] == key) for key in _KEYS)
    return TeamConfig(ignore, prefer, tuple(problems), frozenset(findings))


def _ignored_findings(
    path: Path, section: object, problems: list[str]
) -> Iterator[tuple[str | None, str]]:
    for key, names in _lists(path, section, _CHECK_KEYS, [], problems).items():
        for name in names:
            if key != _KINDS:
                yield None if key == _PACKAGES else key.removeprefix("ignore-"), name
            elif name.lower() in [*Kind]:
                yield name.lower(), "*"
            else:
                problems.append(f"{path}: {name!r} is no kind of finding: {', '.join(Kind)}.")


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


def _lists(
    path: Path, section: object, keys: Sequence[str], tables: Sequence[str], problems: list[str]
) -> dict[str, list[str]]:
    """Return a section's valid lists. `ignore` comes last, so it wins for a name in both."""
    if section is None:
        return {}
    if not isinstance(section, dict):
        problems.append(f"{path}: Alongside's section must hold `{keys[0]}` and `{keys[1]}` lists.")
        return {}
    if unknown := next((key for key in section if key not in (*keys, *tables)), None):
        known = ", ".join((*keys, *tables))
        problems.append(f"{path}: Alongside has no setting {unknown!r}, only {known}.")
    lists = {}
    for key in reversed(keys):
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
