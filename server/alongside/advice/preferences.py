"""Which libraries are unwanted and which are favoured, by the user or by the project's team."""

from __future__ import annotations

import fnmatch
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from alongside.advice.feedback import (
    Feedback,
    FeedbackError,
    Rating,
    feedback_file,
    read_feedback,
)
from alongside.atomic import version_of
from alongside.model.rivals import rivals
from alongside.model.sparse import Floats, Ids
from alongside.project.globs import LONGEST_GLOB

if TYPE_CHECKING:
    from pathlib import Path

    from alongside.model.catalogue import Catalogue
    from alongside.model.model import Model
    from alongside.workspace import Project
    from alongside.workspace.team_config import TeamConfig

_FAVOUR = 2.0
"""Added to a favoured library's log-probability. It passes a rival, but not a better fit."""
_MANY = 100
_PREFERRED = "your team prefers it"


class Preferences:
    """The ids of the ignored and the favoured libraries. One that is both is ignored."""

    def __init__(self, model: Model, ignored: frozenset[int], favoured: dict[int, str]) -> None:
        self._model = model
        self.ignored = ignored
        self.favoured = {
            library: why for library, why in favoured.items() if library not in ignored
        }
        """Each with a few words on who favours it."""

    def adjust(self, scores: Floats, unit: float = 1.0) -> Floats:
        """Return `scores` with the ignored at -inf and the favoured raised. The argument is
        unchanged.

        `unit` is the size, on their scale, of one unit of log-probability.
        """
        if not (self.ignored or self.favoured):
            return scores
        adjusted = scores.copy()
        adjusted[list(self.favoured)] += _FAVOUR * unit
        adjusted[list(self.ignored)] = -np.inf
        return adjusted

    def substitute(self, scores: Floats) -> Floats:
        """Return `scores`, with each preferred library raised to the best of those with its job."""
        if not self._rivals:
            return scores
        substituted = scores.copy()
        for library, others in self._rivals.items():
            if scores[library] > -np.inf:
                substituted[library] = scores[others].max(initial=scores[library])
        return substituted

    def arrange(self, libraries: Iterable[int]) -> list[int]:
        """Return the libraries without the ignored ones, the favoured first."""
        kept = (library for library in libraries if library not in self.ignored)
        return sorted(kept, key=lambda library: library not in self.favoured)

    @cached_property
    def preferred(self) -> list[int]:
        """The libraries that the team prefers."""
        return sorted(library for library, why in self.favoured.items() if why == _PREFERRED)

    @cached_property
    def _rivals(self) -> dict[int, Ids]:
        return {each: np.flatnonzero(rivals(self._model.metadata, each)) for each in self.preferred}


class _Stored(NamedTuple):
    path: Path
    version: object
    feedback: Feedback
    problem: str | None


class User:
    """What the one user of this process has said: stored feedback, and the editor's setting."""

    def __init__(self) -> None:
        self._ignored: frozenset[str] = frozenset()
        self._stored: _Stored | None = None

    def ignore(self, names: Iterable[str]) -> None:
        """Take the editor's setting, in place of what it was before."""
        self._ignored = frozenset(name.strip() for name in names)
        _preferences.cache_clear()

    def forget_feedback(self) -> None:
        """Have it read again when it is next needed."""
        self._stored = None
        _preferences.cache_clear()

    def forget_changed_feedback(self) -> bool:
        """Whether it has been written since it was read, and so will be read again."""
        stored = self._stored
        changed = stored is not None and version_of(stored.path) != stored.version
        if changed:
            self.forget_feedback()
        return changed

    @property
    def problem(self) -> str | None:
        return self._read().problem

    def ignored_in(self, catalogue: Catalogue) -> Iterator[int]:
        yield from _unwanted(catalogue, self._ignored)
        yield from self.judged(catalogue, Rating.NEVER)

    def judged(self, catalogue: Catalogue, wanted: Rating) -> Iterator[int]:
        for name, verdict in self._read().feedback.get(catalogue.language.name, {}).items():
            if verdict is wanted and (library := catalogue.id_of(name)) is not None:
                yield library

    def _read(self) -> _Stored:
        if self._stored is None:
            path = feedback_file()
            version = version_of(path)  # Before reading, or a write in between would go unseen.
            try:
                self._stored = _Stored(path, version, read_feedback(), None)
            except FeedbackError as error:
                problem = f"{error}. Suggestions go on without your feedback."
                self._stored = _Stored(path, version, {}, problem)
        return self._stored


user = User()


def preferences_for(model: Model, project: Project | None) -> Preferences:
    return _preferences(model, project.team_config if project else None)


def preference_problems(project: Project) -> list[str]:
    """Return a message for each fault in the team's configuration or the stored feedback."""
    return list(filter(None, (*project.team_config.problems, user.problem)))


def is_ruled_out(catalogue: Catalogue, team: TeamConfig, package: str) -> bool:
    """Return whether the team ignores a normalised package, by its own name or its library's."""
    normalise = catalogue.language.normalise_package
    for name in map(normalise, team.ignore):
        if name == package or (_is_pattern(name) and fnmatch.fnmatchcase(package, name)):
            return True
    main = catalogue.for_package(package)[:1]
    return any(library in main for name in team.ignore for library in _named(catalogue, name))


@lru_cache(maxsize=8)
def _preferences(model: Model, team: TeamConfig | None) -> Preferences:
    catalogue = model.catalogue
    ignored = set(user.ignored_in(catalogue))
    favoured = dict.fromkeys(user.judged(catalogue, Rating.USEFUL), "you found it useful")
    if team:
        ignored.update(_unwanted(catalogue, team.ignore))
        for name in team.prefer:
            favoured |= dict.fromkeys(_named(catalogue, name), _PREFERRED)
        for _, library in _in_packages(catalogue, team.prefer):
            favoured[library] = _PREFERRED
    return Preferences(model, frozenset(_with_parts(catalogue, ignored)), favoured)


def _unwanted(catalogue: Catalogue, names: Collection[str]) -> Iterator[int]:
    """Yield the libraries that ignored names stand for.

    A package stands only for those that it is advised for: `pycrypto` does not stand for `Crypto`.
    """
    for name in names:
        yield from _named(catalogue, name)
    for package, library in _in_packages(catalogue, names):
        advised = catalogue.library(library).package
        if not advised or catalogue.language.normalise_package(advised) == package:
            yield library


def _in_packages(catalogue: Catalogue, names: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each package that a name or a pattern stands for, with each of its libraries."""
    provided = catalogue.provided if any(map(_is_pattern, names)) else {}
    for name in map(catalogue.language.normalise_package, names):
        if _is_pattern(name):
            for package in fnmatch.filter(provided, name):
                yield from ((package, library) for library in provided[package])
        else:
            yield from ((name, library) for library in catalogue.for_package(name))


def _is_pattern(name: str) -> bool:
    return "*" in name and len(name) <= LONGEST_GLOB


def _with_parts(catalogue: Catalogue, libraries: Collection[int]) -> Iterator[int]:
    """Yield each library and its parts in the same package, as `org.slf4j.event` of `org.slf4j`."""
    # A pattern may match thousands, and then one table is quicker than a search for each.
    provided = catalogue.provided.get if len(libraries) > _MANY else catalogue.for_package
    for library in libraries:
        yield library
        name, package = catalogue.library(library)[:2]
        others = provided(catalogue.language.normalise_package(package)) if package else None
        for other in others or ():
            if catalogue.names[other].startswith(name):
                yield other


def _named(catalogue: Catalogue, pattern: str) -> Iterator[int]:
    names = fnmatch.filter(catalogue.names, pattern) if _is_pattern(pattern) else [pattern]
    return (library for library in map(catalogue.id_of, names) if library is not None)
