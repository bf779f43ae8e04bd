"""Which of a team's imports are libraries that a pack lacks, and which packages provide them."""

from collections import Counter

import numpy as np

from alongside.advice.familiarity import Level, least_repositories
from alongside.advice.typos import meant_by
from alongside.model.catalogue import NO_DEFAULT, Status
from alongside.model.vocabulary import Vocabulary
from alongside.source.words import subtokens
from alongside_trainer.catalogue.corrections import read_corrections
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.catalogue.naming import naming_of
from alongside_trainer.catalogue.package_status import PackageStatus
from alongside_trainer.catalogue.usage_counts import count_use
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.profiles import Profile

LEAST_REPOSITORIES = 2
_LEAST_WITHOUT_PROOF = 3
"""The repositories that a library needs when no package is named like it."""
_WELL_KNOWN = Level(share=0.25, least=3)
"""No team's library takes the name of a public one that is this popular."""


class PrivateLibraries:
    """`entries` are the private libraries, the most used first, and then their namespaces."""

    def __init__(self, corpus: Corpus, base: Vocabulary) -> None:
        self._catalogue = catalogue = base.catalogue
        self._language = language = catalogue.language
        self._words = base.words
        self._corpus = corpus
        corrections = read_corrections(language.name)
        others = map(catalogue.library, np.flatnonzero(~catalogue.advisable).tolist())
        known = {library.name for library in others if library.status is Status.NAMESPACE}
        namespaces = known | self._namespaces()
        self.corrections = corrections._replace(namespaces=corrections.namespaces | namespaces)
        self.naming = naming_of(language, self.corrections)
        self._use = use = count_use(corpus, language, self.naming.library_of)
        self._statuses = PackageStatus(read_facts(None, language), self.corrections, use, Profile())
        self._voted = self.naming.providers(self._statuses)
        self._declaring = self._statuses.declaring_beside_files
        explained = {p for library in use.importing for p in self._voted.get(library, ())}
        unexplained = sorted(filter(self._is_new, self._declaring.keys() - explained))
        self._unexplained = {package: set(subtokens(package)) for package in unexplained}
        self._with_manifest = {project.repo for project in use.projects}
        self._repository_names = {_plain(file.repo.rpartition("/")[2]) for file in corpus.files}
        uses = {(file.repo, i.module, i.name) for file in corpus.files for i in file.usage.imports}
        alike = Counter(use[1:] for use in uses)
        self._imported_alike = {self.naming.library_of(*i) for i in alike if alike[i] > 1}

        found = filter(None, map(self._entry, use.importing.keys() - namespaces))
        self.entries = sorted(found, key=lambda entry: (-entry.repositories, entry.name))
        self.entries += [
            Entry(name, [], Status.NAMESPACE, None, 0, True, True, False)
            for name in sorted(namespaces - known)
            if any(entry.name.startswith(f"{name}.") for entry in self.entries)
        ]

    def _namespaces(self) -> set[str]:
        """Return names such as `acme`, if acme-billing provides `acme.billing` and none `acme`."""
        language = self._language
        packages = (package for s in self._corpus.sets for package in (*s.libs, *s.dev))
        declared = set(map(language.normalise_package, packages))
        namespaces: set[str] = set()
        for module, name in {i[:2] for file in self._corpus.files for i in file.usage.imports}:
            members = language.library_names(f"{module}.{name}" if name else module)
            for place, member in enumerate(members):
                package, above = language.normalise_package(member), members[place + 1 :]
                if package in declared and self._is_new(package):
                    providers = {p for n in above for p in self._providers_in_pack(n)}
                    providers.update(map(language.normalise_package, above))
                    if declared.isdisjoint(providers) and not language.is_standard(member):
                        namespaces.update(above)
        return namespaces

    def _entry(self, name: str) -> Entry | None:
        repositories = self._use.importing[name]
        if len(repositories) < LEAST_REPOSITORIES or self._is_public(name):
            return None
        providers = self._providers(name, repositories & self._with_manifest)
        known = self._catalogue.id_of(name)
        if known is not None and self._catalogue.private[known]:
            earlier = self._catalogue.library(known)
            if earlier.repositories > len(repositories):  # The earlier lesson rests on more.
                return None
            providers = providers or list(earlier.providers)
        elif providers == [NO_DEFAULT] and self._providers_in_pack(name):
            return None
        elif providers:
            if not all(map(self._is_new, set(providers) - {NO_DEFAULT})):
                return None
        elif known is not None or not self._is_shared(name, repositories):
            return None
        development = bool(providers) and self._statuses.is_development(providers[-1])
        return Entry(
            name, providers, Status.ACTIVE, None, len(repositories), True, True, development
        )

    def _providers(self, name: str, importers: set[str]) -> list[str]:
        """Return the packages that provide `name`. `importers` are its users with a manifest."""
        if voted := self._voted.get(name):
            return voted
        if any(package in self._declaring for package in self._providers_in_pack(name)):
            return []
        # Teams put their own name on packages: `ledger` comes from acme-ledger.
        parts = set(subtokens(name))
        found = [
            package
            for package, words in self._unexplained.items()
            if parts
            and parts <= words
            and 2 * len(importers & self._declaring[package])
            > max(len(importers | self._declaring[package]), LEAST_REPOSITORIES)
        ]
        # A name unlike the module's needs the very same repositories, and some that lack both.
        if not found and _LEAST_WITHOUT_PROOF <= len(importers) < len(self._with_manifest):
            found = [p for p in self._unexplained if self._declaring[p] == importers]
            users = self._use.importing.values()
            if found and sum(other & self._with_manifest == importers for other in users) > 1:
                return []
        return found if len(found) == 1 else []

    def _is_shared(self, name: str, repositories: set[str]) -> bool:
        """Whether a module that no manifest accounts for is one library, and not each
        repository's own module of that name."""
        if _plain(name) in self._repository_names:
            return True
        parts = name.lower().replace(".", "_").split("_")
        is_plain = name.lower() in self._words or self.corrections.local.issuperset(parts)
        if is_plain or not parts[0] or len(repositories) < _LEAST_WITHOUT_PROOF:
            return False
        # A scoped name that manifests leave out is an alias for a folder.
        is_alias = "/" in name and not repositories.isdisjoint(self._with_manifest)
        return name in self._imported_alike and not is_alias

    def _is_public(self, name: str) -> bool:
        """Return whether the name is that of a standard or a well-known library."""
        known = self._catalogue.id_of(name)
        library = None if known is None else self._catalogue.library(known)
        if library and library.package and not library.private:
            return library.repositories >= least_repositories(self._catalogue, _WELL_KNOWN)
        return self._language.is_standard(name)

    def _is_new(self, package: str) -> bool:
        """Whether a package can be the team's. A known typo for a popular one keeps its warning."""
        packages = self._catalogue.packages
        if packages.is_private(package):
            return True
        is_typo = packages.is_malicious(package) and meant_by(packages, package, ())
        return not (is_typo or packages.retired(package) or self._catalogue.for_package(package))

    def _providers_in_pack(self, name: str) -> tuple[str, ...]:
        known = self._catalogue.id_of(name)
        return () if known is None else self._catalogue.library(known).providers


def _plain(name: str) -> str:
    """A module's, a package's or a repository's name, without what differs between them."""
    return "".join(filter(str.isalnum, name.lower()))
