"""What each library is for: its description, its role among the others, and its text vector."""

import re
from enum import IntEnum
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alongside.model.catalogue import Catalogue
from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids, Rows
from alongside.model.texts import Lexicon, Lines
from alongside.model.vectors import Vectors

PAGE = 512
"""Libraries to a section of facts. An answer reads a few, mostly among the first."""
DIMENSIONS = 128
POPULARITY = 0.04
"""What a library gains, as a cosine, from being used e times as much."""
NO_HOST = -1
NO_JOB = 0
REPOSITORY = re.compile(r"[\w-]+/[\w.-]+", re.ASCII)


class Role(IntEnum):
    """How a described library is used. The others' roles are inferred, and so less sure."""

    UNDESCRIBED = 0
    CHOSEN = 1
    TRANSITIVE = 2
    DATED = 3


class About(NamedTuple):
    """`description` is model-written. `released` is a month, `repository` GitHub's owner/name."""

    description: str | None
    category: str | None
    keywords: list[str]
    licence: str | None
    released: str | None
    repository: str | None


class LibraryMetadata:
    """Each array has one row a library, and is read on first use."""

    def __init__(self, pack: Pack, catalogue: Catalogue) -> None:
        self._pack = pack
        self.catalogue = catalogue
        self._page = cache(lambda number: Lines(pack.json(f"guide/about/{number}")))

    def about(self, library: int) -> About:
        row = self._page(library // PAGE)[library % PAGE]
        description, keywords, *facts = row.split("\t")
        category = self.category_names[self.categories[library]]
        return About(
            description or None, category or None, keywords.split(), *(f or None for f in facts)
        )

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
    def categories(self) -> NDArray[np.uint8]:
        return self._pack.array("guide/categories")

    @cached_property
    def jobs(self) -> NDArray[np.uint16]:
        """Two a library. Libraries with the same job and host can replace one another."""
        return self._pack.array("guide/jobs")

    @cached_property
    def hosts(self) -> NDArray[np.int32]:
        """The library that each is a plug-in for, or a part of."""
        return self._pack.array("guide/hosts")

    @cached_property
    def roles(self) -> NDArray[np.uint8]:
        return self._pack.array("guide/uses")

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
        """For each term, the libraries that it describes, and how centrally, in percent."""
        return Rows.read(self._pack, "guide/postings")

    @cached_property
    def is_plugin(self) -> NDArray[np.bool_]:
        return np.not_equal(self.hosts, NO_HOST)

    def by_role(self, undescribed: float, transitive: float, dated: float) -> Floats:
        """A value for each library, which is zero for those that people choose today."""
        return np.array([undescribed, 0, transitive, dated], np.float32).take(self.roles)

    def hosted_by(self, libraries: Ids) -> NDArray[np.bool_]:
        """The plug-ins that whoever has `libraries` can use."""
        present = np.zeros(len(self.hosts) + 1, bool)  # The last is where NO_HOST points.
        present[self.with_hosts(libraries)] = True
        return present.take(self.hosts)

    def sharing_a_job(self, libraries: Ids) -> NDArray[np.bool_]:
        wanted = np.zeros(len(self._lists["jobs"]), bool)
        wanted[self.jobs[libraries]] = True
        wanted[NO_JOB] = False
        shared: NDArray[np.bool_] = wanted.take(self.jobs[:, 0]) | wanted.take(self.jobs[:, 1])
        return shared

    def with_hosts(self, libraries: Ids) -> Ids:
        """Whoever has a plug-in has its host too, and that host's host."""
        for _ in range(2):
            hosts = self.hosts[libraries]
            libraries = np.concatenate([libraries, hosts[hosts != NO_HOST]])
        return libraries

    @cached_property
    def _lists(self) -> dict[str, Any]:
        lists: dict[str, Any] = self._pack.json("guide/lists")
        return lists
