"""Replays a history, to give each project's libraries month by month."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from alongside.model.catalogue import Catalogue
from alongside_trainer.corpus.tables import ManifestChange

_PROJECTS_A_REPOSITORY = 4
_LEAST_LIBRARIES = 3


class Timeline(NamedTuple):
    """`states` has the libraries after each month with a change. Months count from year zero."""

    repo: str
    states: dict[int, frozenset[int]]

    def at(self, month: int) -> frozenset[int]:
        earlier = [each for each in self.states if each <= month]
        return self.states[earlier[-1]] if earlier else frozenset()

    def adoptions(self) -> Iterator[tuple[int, frozenset[int]]]:
        """Yield each month after the first, with the libraries that it had never had before."""
        seen: set[int] = set()
        for month, libraries in self.states.items():
            if seen:
                yield month, libraries - seen
            seen |= libraries


def month_number(month: str) -> int:
    return 12 * int(month[:4]) + int(month[5:7]) - 1


def library_finder(catalogue: Catalogue) -> Callable[[str], int | None]:
    """Return a function that gives the library for which a declared package stands."""
    provided = catalogue.provided

    @cache
    def library_of(package: str) -> int | None:
        # `for_package` searches the whole catalogue, and many declared names are not in it.
        is_known = catalogue.language.normalise_package(package) in provided
        return catalogue.main_of(catalogue.for_package(package)[0]) if is_known else None

    return library_of


def timelines(history: Iterable[ManifestChange], catalogue: Catalogue) -> list[Timeline]:
    """Return one for each whole repository, and for the largest projects of one with several."""
    library_of = library_finder(catalogue)
    projects: dict[str, dict[str, list[ManifestChange]]] = defaultdict(lambda: defaultdict(list))
    for change in history:
        projects[change.repo][change.project].append(change)

    def replay(repo: str, changes: list[ManifestChange]) -> Timeline:
        declaring = Counter[str]()
        states = {}
        for change in sorted(changes, key=lambda change: change.month):
            declaring.update([*change.added, *change.added_dev])
            declaring.subtract(change.removed)
            found = map(library_of, +declaring)
            states[month_number(change.month)] = frozenset(n for n in found if n is not None)
        return Timeline(repo, states)

    found: list[Timeline] = []
    for repo, parts in sorted(projects.items()):
        whole = replay(repo, [change for changes in parts.values() for change in changes])
        own = [replay(repo, changes) for changes in parts.values()] if len(parts) > 1 else []
        own = [each for each in own if _size(each) < _size(whole)]
        found += whole, *sorted(own, key=_size, reverse=True)[:_PROJECTS_A_REPOSITORY]
    return [timeline for timeline in found if _size(timeline) >= _LEAST_LIBRARIES]


def _size(timeline: Timeline) -> int:
    return len(timeline.states[max(timeline.states)])
