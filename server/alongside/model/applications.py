"""What real applications use, adopted and dropped, and which of them are like a given stack."""

from enum import IntFlag
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids

NEIGHBOURS = 20
_RIDGE = 60
"""EASE's regularisation."""


class Event(IntFlag):
    """What a project has done with a library. Packs store these numbers."""

    USES = 1
    ADOPTED = 2  # It was added after the project's first month.
    ADOPTED_RECENTLY = 4
    REMOVED = 8


class Entries(NamedTuple):
    """A sparse table of projects by libraries. `repositories` numbers each project's repository."""

    projects: NDArray[np.integer[Any]]
    libraries: NDArray[np.integer[Any]]
    events: NDArray[np.uint8]
    repositories: NDArray[np.integer[Any]]

    @classmethod
    def read(cls, pack: Pack) -> Self:
        return cls._make(pack.array(f"applications/{part}") for part in cls._fields)

    def sections(self) -> dict[str, Any]:
        return {
            f"applications/{part}": array.astype(np.min_scalar_type(array.max(initial=0)))
            for part, array in self._asdict().items()
        }

    def without(self, repositories: Ids) -> "Entries":
        """Return the table as it would be without those repositories."""
        is_kept = ~np.isin(self.repositories, repositories)
        entries = is_kept[self.projects]
        projects = (np.cumsum(is_kept) - 1)[self.projects[entries]]
        numbers = np.unique(self.repositories[is_kept], return_inverse=True)[1]
        return Entries(projects, self.libraries[entries], self.events[entries], numbers)

    def followed_by(self, others: "Entries") -> "Entries":
        """Return one table with the projects of both."""
        others = others._replace(
            projects=others.projects.astype(np.intp) + len(self.repositories),
            repositories=others.repositories.astype(np.intp) + self.repository_count,
        )
        return Entries._make(np.concatenate(parts) for parts in zip(self, others, strict=True))

    @property
    def repository_count(self) -> int:
        return len(np.unique(self.repositories))


class Applications:
    """Each method returns an array with a value for each of the catalogue's `size` libraries."""

    def __init__(self, entries: Entries, size: int) -> None:
        self._size = size
        self._projects, self._libraries = (part.astype(np.intp) for part in entries[:2])
        self._events = entries.events
        self._repositories = entries.repositories.astype(np.intp)
        self._uses = self._events & Event.USES.value > 0
        self.count = len(np.unique(self._repositories))
        """How many repositories there are."""
        self.repositories = {event: self._count_repositories(event) for event in Event}
        """For each event and library, in how many repositories that happened."""

    def ease(self, stack: Ids, event: Event = Event.USES) -> Floats:
        """Return EASE's scores (Steck, 2019), in its dual form: x X' (X X' + ridge I)^-1 X.

        The last X says which projects have `event` for each library.
        """
        weights, inverse, scales = self._ease_model
        by_project = weights * (inverse @ (weights * self._overlaps(stack, np.ones(self._size))))
        return self.totals(by_project, event) * scales

    def neighbours(self, stack: Ids) -> Floats:
        """Return each project's cosine with the stack, if it is among the `NEIGHBOURS` nearest.

        The others have zero. A rare library counts for more, and a repository only once.
        """
        rarity = self._rarity
        length = np.sqrt(rarity[stack].sum() + 1e-9)
        cosines = self._overlaps(stack, rarity) / (self._lengths * length)
        order = np.argsort(-cosines, kind="stable")
        firsts = np.sort(np.unique(self._repositories[order], return_index=True)[1])
        nearest = order[firsts[:NEIGHBOURS]]
        kept = np.zeros(len(cosines), np.float32)
        kept[nearest] = cosines[nearest]
        return kept

    def totals(self, weights: NDArray[Any], event: Event) -> Floats:
        """Return the sum of the weights of the projects that have `event` for each library."""
        values = weights[self._projects] * (self._events & event.value > 0)
        return np.bincount(self._libraries, values, self._size).astype(np.float32)

    def _overlaps(self, stack: Ids, weights: NDArray[Any]) -> NDArray[np.float64]:
        """Return, for each project, the total weight of the stack's libraries that it uses."""
        given = np.zeros(self._size)
        given[stack] = weights[stack]
        shared = given[self._libraries] * self._uses
        return np.bincount(self._projects, shared, len(self._repositories)).astype(np.float64)

    def _count_repositories(self, event: Event) -> Floats:
        chosen = self._events & event.value > 0
        repositories = self._repositories[self._projects[chosen]]
        pairs = np.unique(repositories * self._size + self._libraries[chosen])
        return np.bincount(pairs % self._size, minlength=self._size).astype(np.float32)

    @cached_property
    def _rarity(self) -> Floats:
        return np.log((self.count + 2) / (self.repositories[Event.USES] + 1), dtype=np.float32)

    @cached_property
    def _lengths(self) -> NDArray[np.float64]:
        return np.sqrt(self._overlaps(np.arange(self._size), self._rarity) + 1e-9)

    @cached_property
    def _ease_model(self) -> tuple[Floats, Floats, Floats]:
        """Return the projects' weights, the inverse, and each library's 1 / (ridge * P[j, j])."""
        # A repository's projects count as the square root of their number.
        weights = (np.bincount(self._repositories)[self._repositories] ** -0.25).astype(np.float32)
        shared = np.flatnonzero(self.repositories[Event.USES] > 1)
        entries = self._uses & np.isin(self._libraries, shared)
        table = np.zeros((len(weights), len(shared)), np.float32)
        rows = self._projects[entries]
        table[rows, np.searchsorted(shared, self._libraries[entries])] = weights[rows]
        inverse = np.linalg.inv(table @ table.T + _RIDGE * np.eye(len(weights), dtype=np.float32))
        scales = np.zeros(self._size, np.float32)
        scales[shared] = 1 / (1 - np.einsum("ij,ij->j", table, inverse @ table))
        return weights, inverse.astype(np.float32), scales
