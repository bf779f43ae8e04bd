"""What every manifest format has in common."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from os.path import normpath
from pathlib import Path
from typing import NamedTuple, TypeVar

from alongside.deadline import check_time, with_deadline
from alongside.limits import (
    LONGEST_EDITED_MANIFEST,
    LONGEST_MANIFEST,
    MANIFEST_DEADLINE_SECONDS,
    MOST_DEPENDENCIES,
    MOST_TOKENS,
)
from alongside.manifest.bindings import SourceBinding, binding_in
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.text import Insertion, apply

_Item = TypeVar("_Item")

NO_VERSION = "VERSION"
"""In a snippet, it stands for one that the user must choose."""

_TOKENS_BETWEEN_CHECKS = 8
_PLACEHOLDER = re.compile(r"\{%|\{\{-? *\w|<%")
_ANY_VERSION = r"[~^]?\{version\}"
_LONE_RETURN = re.compile(r"\r(?!\n)")


class ManifestError(Exception):
    """The text is not a manifest of its format. The message says why, in one sentence."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


def within_limits(tokens: Iterable[_Item]) -> Iterator[_Item]:
    """Yield the tokens, and raise if there are too many or the deadline has passed."""
    for count, token in enumerate(tokens):
        if count == MOST_TOKENS:
            raise ManifestError(f"it has more than {MOST_TOKENS:,} tokens")
        if count % _TOKENS_BETWEEN_CHECKS == 0:
            check_time()
        yield token


class Dependency(NamedTuple):
    """A declared package, by its normalised name, and the span of that name in the text.

    It is not `from_registry` when it comes from a path, a repository, a workspace, a private
    index or another ecosystem, where its name says nothing about the public package.
    """

    package: str
    start: int
    end: int
    dev: bool = False
    from_registry: bool = True


class Slot(NamedTuple):
    """A place where a package's name is being typed, and the span that a choice replaces.

    `template` is the replacement, with `{package}` and perhaps `{version}` to be filled in.
    `insertions` go with any choice, such as the comma that the entry before it lacks.
    """

    prefix: str
    start: int
    end: int
    dev: bool = False
    template: str = "{package}"
    insertions: tuple[Insertion, ...] = ()


class Edit(NamedTuple):
    manifest: "Manifest"
    insertions: list[Insertion]


class Manifest:
    """One manifest's text, read.

    Reading is quick and forgiving, so a half-typed file still gives its other dependencies.
    The format's strict parser runs only when `problem` or an edit is asked for.
    """

    language: Language
    package_name: re.Pattern[str]
    longest = LONGEST_MANIFEST
    needs_version = False
    """Whether `add` declines without a version."""

    name: str | None = None
    """The package that this manifest describes, normalised."""
    includes: Sequence[Path] = ()
    """Files whose packages count as declared here."""
    links: Sequence[Path] = ()
    """Other files that it names, such as constraints. Their packages are only checked."""
    members: Sequence[str] = ()
    """Globs of the folders of a monorepo's packages, if this is its root."""
    manager: str | None = None
    """The package manager, if the manifest shows which."""
    lists_dependencies = True
    """False for a file that only configures tools, as many a pyproject.toml does."""
    only_versions = False
    """A central table, whose packages a project has only where another manifest asks for them."""
    complete = True
    """False when some dependencies cannot be known without running code."""
    has_unnamed = False
    """It takes a dependency from a path or an address that does not tell the package's name."""
    generated = False
    """A tool writes this file, so an edit would be lost."""
    suggests: frozenset[str] = frozenset()
    """Packages that the code can use, and that are the user's to install."""
    has_hashes = False
    """It pins its packages' files, which were therefore found in a registry."""
    dev = False
    """The whole file is a development list, as requirements-dev.txt is."""
    encoding = "utf-8"
    """That of the file on disk. A byte order mark stays in `text`, as U+FEFF."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self._entries: list[Dependency] = []  # With those whose name is still empty.
        self.indirect: list[Dependency] = []
        """Packages that it may have fetched without declaring them, as an alias's target is."""
        self.bindings: dict[str, SourceBinding] = {}
        """Those that it writes, by a package's name or a shell pattern."""
        self._additions: dict[tuple[str, bool, str | None], list[Insertion] | None] = {}
        try:
            if len(text) > self.longest:
                raise ManifestError(f"it is longer than {self.longest:,} characters")
            self._view = self._plain(text)
            with_deadline(self._read, _refuse_as_too_slow, MANIFEST_DEADLINE_SECONDS)
            if len(self._entries) > MOST_DEPENDENCIES:
                raise ManifestError(f"it has more than {MOST_DEPENDENCIES:,} dependencies")
        except ManifestError as error:
            # Read as empty, it has every attribute that its format promises.
            vars(self).clear()
            type(self).__init__(self, path, "")
            self.text, self.error = text, error
        self._entries.sort(key=lambda entry: entry.start)
        self.dependencies = [entry for entry in self._entries if entry.package]

    @cached_property
    def error(self) -> ManifestError | None:
        try:
            with_deadline(self._validate, _refuse_as_too_slow)
        except ManifestError as error:
            return error
        except RecursionError:
            return ManifestError("it is nested too deeply")
        return None

    @property
    def problem(self) -> str | None:
        """Why the package manager would refuse this file, if it would."""
        if self.error is None or _PLACEHOLDER.search(self._view):  # A template is not broken.
            return None
        return f"{self.path.name} cannot be read: {self.error}."

    @property
    def problem_offset(self) -> int:
        return min(self.error.offset, len(self.text)) if self.error else 0

    @property
    def project_folder(self) -> Path:
        """The folder of the project that this manifest describes."""
        return self.path.parent

    @property
    def priority(self) -> int | None:
        """Return its rank as a place for an addition: the lowest is tried first, and None never."""
        return 0

    def dependency_at(self, offset: int) -> Dependency | None:
        return next((d for d in self.dependencies if d.start <= offset <= d.end), None)

    def installed_with(self, family: Sequence["Manifest"]) -> list["Manifest"]:
        """This manifest, and those of its project that the package manager reads along with it."""
        return [self, *(other for other in family if other.path != self.path)]

    def binding_of(self, package: str, family: Sequence["Manifest"]) -> SourceBinding | None:
        """The source that `package` is tied to, were it named here."""
        found = (binding_in(other.bindings, package) for other in self.installed_with(family))
        return next(filter(None, found), None)

    def may_supply(self, package: str, imported: Import) -> bool:
        """Whether a dependency of another name could give what is `imported` from `package`."""
        return False

    def cursor(self, offset: int) -> Slot | None:
        """The package name being typed at `offset`, even while the manifest is broken."""
        for entry in self._entries:
            if entry.start <= offset <= entry.end and entry.from_registry:
                return Slot(self.text[entry.start : offset], entry.start, entry.end, entry.dev)
        return None

    def add(
        self, package: str, dev: bool = False, version: str | None = None
    ) -> list[Insertion] | None:
        """The insertions that declare `package`, or None if no edit is sure to be right.

        `version` is a real release. It is written only where the format or the file's style
        calls for one.
        """
        key = package, dev, version
        if key not in self._additions:
            add = partial(self._add, package, dev, _release(version))
            self._additions[key] = (
                with_deadline(add, lambda: None) if self._may_add(package) else None
            )
        return self._additions[key]

    def edits(
        self, package: str, dev: bool, version: str | None, family: Sequence["Manifest"]
    ) -> list[Edit]:
        """What `add` does, and whatever the project's other manifests must gain along with it."""
        insertions = self.add(package, dev, version)
        return [Edit(self, insertions)] if insertions else []

    def snippet(
        self, package: str, dev: bool, version: str | None, family: Sequence["Manifest"]
    ) -> str:
        """Return the entry for the user to write, where neither an edit nor a command can."""
        return ""

    def for_importer(self, importer: Path) -> "Manifest":
        """Return this manifest, set to add to the list that serves that source file."""
        return self

    def bound_edits(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Edit]:
        """The edits that declare `package` and give it `binding`. Empty unless both are sure."""
        add = partial(self._add_bound, package, dev, _release(version), binding)
        insertions = with_deadline(add, lambda: None) if self._may_add(package) else None
        if not insertions or not self._gains_only(package, insertions):
            return []
        result = type(self)(self.path, apply(self.text, insertions))
        written = binding_in(result.bindings, self.language.normalise_package(package))
        return [Edit(self, insertions)] if written and written.source == binding.source else []

    def fitting_version(
        self, package: str, newest: str | None, family: Sequence["Manifest"]
    ) -> str | None:
        """Return the release that suits the project's other packages, or None if none is known."""
        return newest

    def completion(
        self, slot: Slot, package: str, version: str | None, family: Sequence["Manifest"]
    ) -> str | None:
        """The text that a choice of `package` puts in the slot, or None if none is valid."""
        text = slot.template.replace("{package}", package)
        return text.replace("{version}", version) if version else re.sub(_ANY_VERSION, "*", text)

    def _may_add(self, package: str) -> bool:
        name = self.language.normalise_package(package)
        return bool(
            self.package_name.fullmatch(package)
            and len(self._view) <= LONGEST_EDITED_MANIFEST
            and not (self.error or self.generated or name == self.name)
            # An editor that opened the file in the wrong encoding would damage it on saving.
            and not ("\ufffd" in self.text or self.encoding.startswith("utf-32"))
            and all(dependency.package != name for dependency in self.dependencies)
        )

    def _gains_only(self, package: str, insertions: list[Insertion]) -> bool:
        """Whether the edited file is sound, and declares all that it did and the package too."""
        result = type(self)(self.path, apply(self.text, insertions))
        name, listed = self.language.normalise_package(package), result._listed()
        others = sorted(other for other in listed if other != name)
        return not result.error and name in listed and others == sorted(self._listed())

    def _listed(self) -> list[str]:
        return [dependency.package for dependency in self.dependencies]

    def _plain(self, text: str) -> str:
        """What parsers see: the same offsets, but no byte order mark and no lone CR."""
        return _LONE_RETURN.sub("\n", "\n" + text[1:] if text.startswith("\ufeff") else text)

    def _declare(self, start: int, end: int, dev: bool, from_registry: bool = True) -> None:
        check_time()
        package = self.language.normalise_package(self._view[start:end])
        self._entries.append(Dependency(package, start, end, dev, from_registry))

    def _note_indirect(self, start: int, end: int) -> None:
        check_time()
        package = self.language.normalise_package(self._view[start:end])
        self.indirect.append(Dependency(package, start, end))

    def _link(self, name: str) -> None:
        check_time()
        self.links = [*self.links, Path(normpath(self.path.parent / name.strip()))]

    def _read(self) -> None:
        raise NotImplementedError

    def _validate(self) -> None:
        """Raise ManifestError for the first thing that is wrong."""

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return None

    def _add_bound(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Insertion] | None:
        return None


def only_for_development(manifests: Iterable[Manifest]) -> set[str]:
    """Return the packages that the manifests declare, but never for run time."""
    listed = [dependency for manifest in manifests for dependency in manifest.dependencies]
    return {d.package for d in listed} - {d.package for d in listed if not d.dev}


def _release(version: str | None) -> str | None:
    """The version without a local label, as in 2.1.0+cpu, which no registry's release has."""
    release = re.match(r"\d[\w.!-]*", version or "", re.ASCII)
    return release[0] if release else None


def _refuse_as_too_slow() -> None:
    raise ManifestError("it is too long or too tangled to be read in time")
