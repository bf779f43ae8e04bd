"""Whether it is sure that nothing supplies an import."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from pathlib import Path

from alongside.advice.check.mentions import Question
from alongside.ecosystems import ecosystem_of
from alongside.manifest import Dependency, Manifest
from alongside.model.catalogue import Catalogue
from alongside.project.transitive import transitive_table
from alongside.reading import text_or_nothing
from alongside.source.source import ImportSite
from alongside.workspace import Project

_SEPARATOR = re.compile(r"[./\\:]")
_DEFINITION = r"\b(?:namespace|class|module)[ \t'\"]+"
_SHORTEST_TELLING_WORD = 6
_WORD = re.compile(r"[a-z0-9]+")
_DOMAIN = re.compile(r"^(?:[a-z]{2}|com|org|net|edu|gov|dev|app)\.(?:git(?:hub|lab)\.)?(?=.+\.)")


class Resolver:
    def __init__(
        self,
        project: Project,
        catalogue: Catalogue,
        manifests: Sequence[Manifest],
        declared: frozenset[str],
    ) -> None:
        self._project = project
        self._catalogue = catalogue
        self._manifests = manifests
        self._declared = declared
        self._rules = ecosystem_of(project.language).check

    def is_supplied_otherwise(self, module: str, package: str) -> bool:
        """Return whether a fork, a framework or another tool's list gives the module."""
        table = transitive_table(self._project.language.data, "modules")
        return (
            table.provides(self._declared | {""}, module)
            or self._project.has_transitively(package)
            or self._has_fork_of(package)
            or self._has_namesake_of(module)
            or module in self._externals
        )

    def doubt_about(
        self, path: Path | None, site: ImportSite, is_shipped: Callable[[], bool]
    ) -> Question | None:
        """Return the search that would make an import of no known package surely unresolved.

        None if something could supply it whatever the search finds.
        """
        project, (module, name, _) = self._project, site.imported
        if project.root is None or project.repository is None:
            return None
        if not site.top_level or not self._rules.can_be_unresolved(module):
            return None
        # A notebook installs what it needs itself.
        if (path and path.suffix == ".ipynb") or project.installed_provider(module):
            return None
        if any(manifest.may_supply("", site.imported) for manifest in self._manifests):
            return None
        if self._rules.imports_name_packages:
            word = project.language.library_names(module)[0]
            scope = f"{word.partition('/')[0]}/"
            if any(package.startswith(scope) for package in self._declared):
                return None
            if self._catalogue.find(module, name) is not None:
                return None
        else:
            word = _first_word(module)
            if word in _first_words(self._catalogue) or self._could_be_anywhere(is_shipped):
                return None
            if word.replace("_", "") in self._package_words:
                return None
            if not self._words_of_unlisted.isdisjoint(_SEPARATOR.split(module.lower())):
                return None
        if project.has_file_named(word.lstrip("@").partition("/")[0], path):
            return None
        # The search passes over the importers, one of which may define the name itself.
        definition = rf"(?i){_DEFINITION}{re.escape(word)}\b(?![.\\])"
        if path and re.search(definition, text_or_nothing(path)):
            return None
        return Question((word,), project.repository, project.root, opaque=self._rules.opaque)

    def _has_fork_of(self, package: str) -> bool:
        """A fork keeps the name in its own, as `pyppeteer-ng` does, or under another group."""
        if self._rules.imports_name_packages:
            return False
        name = self._project.language.normalise_package(package)
        artifact = _SEPARATOR.split(name)[-1] if ":" in name or "/" in name else None
        for other in self._declared:
            if artifact and "-" in artifact and other.endswith((f":{artifact}", f"/{artifact}")):
                return True
            is_kin = ":" in name and other.startswith(f"{name.partition(':')[0]}:")
            if (is_kin or f"-{name}-" in f"-{other}-") and not self._catalogue.for_package(other):
                return True
        return False

    def _has_namesake_of(self, module: str) -> bool:
        """Return whether a package of unknown contents is the module's name with a label added.

        `argos-translate-lt` gives `argostranslate`, and `Acme.CommandLine` gives `CommandLine`.
        """
        if self._rules.imports_name_packages:
            return False
        name = module.lower()
        return any(
            package.endswith(f".{name}") or _plain(package.rpartition("-")[0]) == _top(name)
            for package, *_ in self._of_unknown_contents
        )

    def _could_be_anywhere(self, is_shipped: Callable[[], bool]) -> bool:
        """Return whether a declared package could give a file a module of any name."""
        if any(manifest.has_unnamed for manifest in self._manifests):
            return True
        unknown = self._of_unknown_contents
        if self._rules.transitive_is_usual or not all(each.dev for each in unknown):
            return bool(unknown)
        return bool(unknown) and not is_shipped()

    @cached_property
    def _of_unknown_contents(self) -> list[Dependency]:
        project, catalogue = self._project, self._catalogue
        described = set[str]().union(*project.platform.lock_file.providers.values())
        return [
            each
            for manifest in self._manifests
            for each in manifest.dependencies
            if not (project.has_member(each.package) or each.package in described)
            if not (each.from_registry and catalogue.for_package(each.package))
        ]

    @cached_property
    def _externals(self) -> Collection[str]:
        return self._rules.externals(self._project.root) if self._project.root else ()

    @cached_property
    def _words_of_unlisted(self) -> set[str]:
        """The telling words in the names of the declared packages that have no known module."""
        catalogue = self._catalogue
        return {
            word
            for package in self._declared
            if all(catalogue.find(catalogue.names[n]) != n for n in catalogue.for_package(package))
            for word in _WORD.findall(package)
            if len(word) >= _SHORTEST_TELLING_WORD
        }

    @cached_property
    def _package_words(self) -> set[str]:
        """The words in the names of the declared and the locked packages, and those names whole."""
        names = (*self._declared, *self._project.platform.lock_file.releases)
        parts = [_WORD.findall(name.lower()) for name in names]
        return {word for words in parts for word in (*words, "".join(words))}


def _plain(name: str) -> str:
    return "".join(_WORD.findall(name))


def _top(module: str) -> str:
    return _plain(_SEPARATOR.split(module)[0]) or module


def _first_word(module: str) -> str:
    """Return what says whose a module is: `acme` for `com.acme.Pay` and for `Acme\\Pay`."""
    return _SEPARATOR.split(_DOMAIN.sub("", module.lower()))[0]


@cache
def _first_words(catalogue: Catalogue) -> set[str]:
    return set(map(_first_word, catalogue.names))
