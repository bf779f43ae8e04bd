"""Who imports and who declares what, by repository: a few large ones hold most files."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from alongside.source.language import Language
from alongside_trainer.corpus.recency import first_recent_year
from alongside_trainer.corpus.tables import Corpus

Repositories = dict[str, set[str]]


class ProjectUse(NamedTuple):
    """A project of which both the source files and the manifest were seen."""

    repo: str
    libraries: set[str]
    packages: set[str]


class UsageCounts(NamedTuple):
    """Frozen lists count only towards `mentioning`, since nobody chose most of their lines."""

    importing: Repositories
    declaring: Repositories
    developing: Repositories
    mentioning: Repositories
    projects: list[ProjectUse]
    recent: set[str]
    old: set[str]
    applications: frozenset[str]
    once_declared: set[str]
    """The packages that some project with a history declared, even if it dropped them."""
    first_recent_year: int
    words: set[str]


def count_use(
    corpus: Corpus, language: Language, library_of: Callable[[str, str], str]
) -> UsageCounts:
    importing, declaring, developing, mentioning = (defaultdict[str, set[str]](set) for _ in "1234")
    imported: dict[tuple[str, str], set[str]] = defaultdict(set)
    declared: dict[tuple[str, str], set[str]] = defaultdict(set)
    normalise, library_of = cache(language.normalise_package), cache(library_of)

    for file in corpus.files:
        libraries = (library_of(found.module, found.name) for found in file.usage.imports)
        imported[file.repo, file.project].update(filter(None, libraries))
    for (repo, _), names in imported.items():
        for library in names:
            importing[library].add(repo)

    for found in corpus.sets:
        if found.kind == "imports":
            for library in filter(None, (library_of(module, "") for module in found.libs)):
                importing[library].add(found.repo)
            continue
        packages = {normalise(package) for package in found.libs + found.dev}
        for package in packages:
            (declaring if found.kind == "deps" else mentioning)[package].add(found.repo)
        for package in found.dev:
            developing[normalise(package)].add(found.repo)
        if (found.repo, found.project) in imported:
            declared[found.repo, found.project] |= packages

    first_recent = first_recent_year(corpus)
    years = {(row.repo, row.year or 0) for row in corpus.files}
    years |= {(row.repo, row.year or 0) for row in corpus.sets}
    recent = {repo for repo, year in years if year >= first_recent}
    return UsageCounts(
        dict(importing),
        dict(declaring),
        dict(developing),
        dict(mentioning),
        [ProjectUse(key[0], imported[key], packages) for key, packages in declared.items()],
        recent,
        {repo for repo, year in years if year} - recent,
        corpus.applications,
        {normalise(p) for change in corpus.history for p in (*change.added, *change.added_dev)},
        first_recent,
        {word for file in corpus.files for word in file.usage.words},
    )
