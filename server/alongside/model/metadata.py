"""What each library is for: its description, jobs, hosts, role and text vector."""

import re
from collections.abc import Collection, Mapping
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alongside.model.catalogue import Catalogue
from alongside.model.pack import Pack, Sections
from alongside.model.sparse import Floats, Ids, Rows, ids
from alongside.model.texts import Lexicon, Lines
from alongside.model.vectors import Vectors

PAGE = 512
"""How many libraries one section of text holds. An answer reads only the sections it needs."""
DIMENSIONS = 128
NO_HOST = -1
NO_JOB = 0
BUILT_IN = "built-in: "
"""Starts an `About.instead` that names a part of the language, and not a package."""
MIGRATIONS = "migrations/counts"
"""A section with rows of a library, a rival, and the repositories that moved to that rival."""
REPOSITORY = re.compile(r"[\w-]+/[\w.-]+", re.ASCII)

Mask = NDArray[np.bool_]


class Role(IntEnum):
    """How a library is used. Packs store these numbers."""

    UNDESCRIBED = 0
    CHOSEN = 1
    TRANSITIVE = 2  # It mostly arrives with something else.
    DATED = 3  # Few would choose it today.
    TOOL = 4  # It is run or configured in development.


class Host(NamedTuple):
    """A library that a plug-in needs. `least_major` is 0 if any version will do."""

    library: int
    least_major: int


class About(NamedTuple):
    """`description` and `instead`, which replaces a dated library, are model-written.

    `licence` and `released`, a month, are those of the version that the pack knows.
    `repository` is GitHub's owner/name.
    """

    description: str | None
    category: str | None
    licence: str | None
    released: str | None
    repository: str | None
    instead: str | None = None


def about_sections(rows: list[str]) -> dict[str, str]:
    """Return the sections for each library's line of `About`."""
    starts = range(0, len(rows), PAGE)
    return {f"about/{start // PAGE}": "\n".join(rows[start : start + PAGE]) for start in starts}


def about_rows(sections: Sections) -> list[str]:
    """Return each library's line of `About`, from all of a pack's sections."""
    starts = range(0, len(sections["guide/uses"]), PAGE)
    return [row for at in starts for row in sections[f"guide/about/{at // PAGE}"].split("\n")]


class LibraryMetadata:
    """Each array has one row a library, and is read on first use.

    All of a package's modules have the same metadata: see `Catalogue.is_main`. Only a described
    library has jobs, hosts or runtimes.
    """

    def __init__(self, pack: Pack, catalogue: Catalogue) -> None:
        self._pack = pack
        self.catalogue = catalogue
        self._page = cache(lambda number: Lines(pack.json(f"guide/about/{number}")))

    def about(self, library: int) -> About:
        # The second cell is unused. Earlier packs have keywords there.
        description, _, *facts = self._page(library // PAGE)[library % PAGE].split("\t")
        category = self.category_names[self.categories[library]]
        return About(description or None, category or None, *(fact or None for fact in facts))

    @property
    def date(self) -> str | None:
        """The month in which the facts were gathered."""
        return self._lists["date"] or None

    @property
    def category_names(self) -> list[str]:
        """The first is empty, and stands for none, as in `job_names`."""
        return [*self._lists["categories"]]

    @property
    def job_names(self) -> list[str]:
        return [*self._lists["jobs"]]

    @cached_property
    def is_filled_once(self) -> Mask:
        """For each of `job_names`, whether a project has only one library for that job."""
        once = {*self._lists.get("filled_once", ())}
        return np.array([job in once for job in self.job_names])

    @cached_property
    def categories(self) -> NDArray[np.uint8]:
        """An undescribed library has the category of the described ones that are most like it."""
        return self._pack.array("guide/categories")

    @cached_property
    def roles(self) -> NDArray[np.uint8]:
        return self._pack.array("guide/uses")

    @cached_property
    def is_described(self) -> Mask:
        return np.not_equal(self.roles, Role.UNDESCRIBED)

    @cached_property
    def is_transitive(self) -> Mask:
        """What mostly arrives with something else: by its description, or else by lock files."""
        return np.where(self.is_described, self.roles == Role.TRANSITIVE, self.catalogue.transitive)

    @cached_property
    def jobs(self) -> NDArray[np.uint16]:
        """Two a library. Libraries with the same job and host can replace one another."""
        # Earlier packs guessed the jobs and hosts of undescribed libraries.
        return np.where(self.is_described[:, None], self._pack.array("guide/jobs"), NO_JOB)

    @cached_property
    def hosts(self) -> NDArray[np.int32]:
        """The first of the libraries that each is a plug-in for. `hosts_of` has them all."""
        return np.where(self.is_described, self._pack.array("guide/hosts"), NO_HOST)

    @cached_property
    def is_plugin(self) -> Mask:
        return np.not_equal(self.hosts, NO_HOST)

    @cached_property
    def popularity(self) -> Floats:
        """The logarithm of present-day use, which is zero for the most used."""
        return self._pack.array("guide/standing").astype(np.float32)

    @cached_property
    def places(self) -> Floats:
        """Each library's x and y on the map."""
        return self._pack.array("guide/places").astype(np.float32)

    @cached_property
    def vectors(self) -> Vectors:
        """Of length one, in the space of the word vectors."""
        return Vectors.read(self._pack, "guide")

    @cached_property
    def terms(self) -> Lexicon:
        """Each term's row of `postings`."""
        return Lexicon(self._pack.json("guide/terms").split("\n"))

    @cached_property
    def postings(self) -> Rows:
        """For each term, the libraries that it describes, and its BM25 weights, in percent."""
        return Rows.read(self._pack, "guide/postings")

    def sharing_a_job(self, libraries: Ids, filled_once: bool = False) -> Mask:
        """Return what has a job of one of `libraries`, or only a job that is `filled_once`."""
        jobs = self.jobs[libraries].ravel()
        return self.with_a_job(jobs[self.is_filled_once[jobs]] if filled_once else jobs)

    def with_a_job(self, jobs: ArrayLike) -> Mask:
        """Return the libraries that have one of `jobs`, which are places in `job_names`."""
        shared = np.zeros(len(self.jobs), bool)
        for job in {*np.ravel(jobs).tolist()} - {NO_JOB}:
            shared[self._by_job[job]] = True
        return shared

    @cached_property
    def _by_job(self) -> list[Ids]:
        """The libraries with each of `job_names`."""
        libraries, columns = self.jobs.nonzero()
        jobs = self.jobs[libraries, columns]
        counts = np.bincount(jobs, minlength=len(self.job_names))
        return np.split(libraries[jobs.argsort(kind="stable")], counts.cumsum()[:-1])

    def hosts_of(self, library: int) -> list[Host]:
        """Return the libraries of which a plug-in needs any one."""
        if not self._has_hosts[library]:
            return []
        rows = self._host_rows
        return [Host(*row) for row in rows[rows[:, 0] == library, 1:].tolist()]

    def hosted_by(self, libraries: Ids, majors: Mapping[int, int] | None = None) -> Mask:
        """Return the plug-ins that a project with `libraries` can use.

        `majors` has the major versions of some of those. The others count as current.
        """
        had = np.full(len(self.hosts), -1.0)
        had[self.with_hosts(libraries)] = np.inf
        for library, major in (majors or {}).items():
            had[self.catalogue.main_of(library)] = major
        plugins, hosts, least_majors = self._host_rows.T
        usable = np.zeros(len(had), bool)
        usable[plugins[had[hosts] >= least_majors]] = True
        return usable

    def versioned_hosts(self, libraries: Ids) -> list[int]:
        """Return those of the libraries and their hosts whose major version some plug-in minds."""
        _, hosts, least_majors = self._host_rows.T
        return sorted({*hosts[least_majors > 0].tolist()} & {*self.with_hosts(libraries).tolist()})

    def with_hosts(self, libraries: Ids) -> Ids:
        """Return the libraries, then the hosts that they imply, and those hosts' hosts.

        A plug-in with a choice of hosts implies none, and a module implies its package's main one.
        """
        mains = self.catalogue.mains[libraries]
        libraries = np.concatenate([libraries, mains[mains != libraries]])
        for _ in range(2):
            hosts = self._only_hosts[libraries]
            libraries = np.concatenate([libraries, hosts[hosts != NO_HOST]])
        return libraries

    def migrations_from(self, library: int) -> dict[int, int]:
        """Return the rivals that replaced the library, each with its number of repositories."""
        rows = self.migrations
        return dict(rows[rows[:, 0] == self.catalogue.main_of(library), 1:].tolist())

    @cached_property
    def migrations(self) -> NDArray[np.int32]:
        """The rows of the section `MIGRATIONS`."""
        is_stored = self._pack.has("migrations")
        return self._pack.array(MIGRATIONS) if is_stored else np.zeros((0, 3), np.int32)

    def runtimes_of(self, library: int) -> list[str]:
        """Return the runtimes, such as "browser", outside which the library is useless, if any."""
        return [name for name, is_for in self._runtimes.items() if is_for[library]]

    def needing(self, runtimes: Collection[str] | None = None) -> Mask:
        """Return the libraries that are made for one of `runtimes`, or for any particular one."""
        found = np.zeros(len(self.roles), bool)
        for name in self._runtimes if runtimes is None else runtimes:
            found |= self._runtimes.get(name, False)
        return found & self.is_described

    @cached_property
    def _runtimes(self) -> dict[str, Mask]:
        listed = self._lists.get("runtimes", {}).items()
        return {name: np.bincount(ids(each), None, len(self.roles)) > 0 for name, each in listed}

    @cached_property
    def _has_hosts(self) -> Mask:
        return np.bincount(self._host_rows[:, 0], minlength=len(self.hosts)) > 0

    @cached_property
    def _host_rows(self) -> Ids:
        """A row is a plug-in, one of its hosts, and the least major version of that."""
        listed = np.array(self._lists.get("hosts", []), np.intp).reshape(-1, 3)
        plain = np.flatnonzero(
            self.is_plugin & (np.bincount(listed[:, 0], None, len(self.hosts)) == 0)
        )
        rows = np.column_stack([plain, self.hosts[plain], np.zeros_like(plain)])
        return np.concatenate([rows, listed])

    @cached_property
    def _only_hosts(self) -> Ids:
        choices = np.bincount(self._host_rows[:, 0], minlength=len(self.hosts)) + self.needing()
        return np.where(choices == 1, self.hosts, NO_HOST).astype(np.intp)

    @cached_property
    def _lists(self) -> dict[str, Any]:
        """Its "hosts" has rows only for plug-ins with several hosts or a least version."""
        lists: dict[str, Any] = self._pack.json("guide/lists")
        return lists
