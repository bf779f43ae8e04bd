"""Java's packages and Maven's artifacts, whose groups mostly begin as the packages do."""

from collections import defaultdict
from fnmatch import filter as matching
from itertools import takewhile

from alongside.ecosystems.java.names import package_of
from alongside.model.catalogue import NO_DEFAULT
from alongside_trainer.catalogue.namespaces import NamespaceNaming
from alongside_trainer.catalogue.package_status import PackageStatus

# Groups under these belong to unrelated teams.
_HOSTS = {"apache", "eclipse", "github", "google", "sf", "sourceforge", "springframework"}
_USERS_OF_AN_OLD_BUNDLE = 20
_PEOPLE = "com.github", "io.github"


class JavaNaming(NamespaceNaming):
    ignored_words = frozenset(
        {"org", "com", "io", "net", "dev", "java", "api", "core", "sdk", "services", "component"}
    )

    def library_of(self, module: str, name: str) -> str:
        return super().library_of(package_of(module), name)

    def starts_library(self, namespace: str) -> bool:
        """`com.github.NAME` is a person, unless the corrections know it as a library."""
        parent = namespace.rpartition(".")[0]
        is_person = (
            parent.rpartition(".")[0] in _PEOPLE and parent not in self.corrections.providers
        )
        return is_person or super().starts_library(namespace)

    def has_same_maker(self, library: str, package: str) -> bool:
        parts, group = library.split("."), package.partition(":")[0].split(".")
        pairs = zip(parts, group, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        is_named = parts[-1].lower() in package.lower().replace("-", "")
        return is_named and shared >= 2 + bool(_HOSTS.intersection(parts[1:2]))

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        """After a library's own artifacts come those that bring one of them, as starters do."""
        found = super().providers(statuses)
        including = self._including(statuses)
        defaults = {packages[0] for packages in found.values()}
        for library, packages in found.items():
            bringing = sorted({other for package in packages for other in including[package]})
            found[library] = list(dict.fromkeys([*packages, *bringing]))
        # A starter is a choice in its own right, and not another name for a library in it.
        others = {package for packages in found.values() for package in packages} - defaults
        return found | {p: [p] for p in sorted(others - {NO_DEFAULT}) if statuses.exists(p)}

    def _including(self, statuses: PackageStatus) -> dict[str, set[str]]:
        bundles = self.corrections.bundles
        known = [
            package
            for package, users in sorted(statuses.use.declaring.items())
            if len(users) >= _USERS_OF_AN_OLD_BUNDLE or not users.isdisjoint(statuses.use.recent)
            if statuses.exists(package) and not package.endswith("bom")
        ]
        everyone = sorted({*known, *(package for row in bundles.values() for package in row)})
        direct: dict[str, set[str]] = defaultdict(set)
        for pattern, brought in bundles.items():
            for package in matching(everyone, pattern):
                direct[package].update(brought)
        including: dict[str, set[str]] = defaultdict(set)
        for package in known:
            pending = list(direct[package])
            while pending:
                brought_now = pending.pop()
                if package not in including[brought_now]:
                    including[brought_now].add(package)
                    pending += direct[brought_now]
        return including


NAMING = JavaNaming
