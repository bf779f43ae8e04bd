"""What every manifest format has in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from alongside.text import Insertion

# The longest real manifests, compiled requirements with hashes, stay under a million.
MAX_CHARACTERS = 4_000_000


class ManifestError(Exception):
    """The text is not a manifest of its format. The message says why, in one sentence."""

    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset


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
    """

    prefix: str
    start: int
    end: int
    dev: bool = False
    template: str = "{package}"


class Manifest:
    """One manifest's text, read. A broken one has a `problem` and declares nothing."""

    language: str

    problem: str | None = None
    problem_offset = 0
    dependencies: Sequence[Dependency] = ()
    name: str | None = None
    """The package that this manifest describes, normalised."""
    includes: Sequence[Path] = ()
    """Requirements files whose packages count as declared here."""
    members: Sequence[str] = ()
    """Globs of the folders of a monorepo's packages, if this is its root."""
    manager: str | None = None
    """The package manager, if the manifest gives it away."""
    lists_dependencies = True
    """False for a file that only configures tools, as many a pyproject.toml does."""
    complete = True
    """False when some dependencies cannot be known without running code."""
    generated = False
    """A tool writes this file, so an edit would be lost."""
    dev = False
    """The whole file is a development list, as requirements-dev.txt is."""
    encoding = "utf-8"
    """That of the file on disk. A byte order mark stays in `text`, as U+FEFF."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        try:
            if len(text) > MAX_CHARACTERS:
                raise ManifestError(f"it is longer than {MAX_CHARACTERS:,} characters")
            self._read()
        except ManifestError as error:
            self.fail(str(error), error.offset)

    def fail(self, reason: str, offset: int = 0) -> None:
        self.problem = f"{self.path.name} cannot be read: {reason}."
        self.problem_offset = min(offset, len(self.text))
        self.dependencies = ()
        self.complete = False

    def dependency_at(self, offset: int) -> Dependency | None:
        return next((d for d in self.dependencies if d.start <= offset <= d.end), None)

    def cursor(self, offset: int) -> Slot | None:
        """The package name being typed at `offset`, even while the manifest is broken."""
        return None

    def add(
        self, package: str, dev: bool = False, version: str | None = None
    ) -> list[Insertion] | None:
        """The insertions that declare `package`, or None if no edit is sure to be right.

        `version` is a real release. It is written only where the format or the file's habit
        calls for one.
        """
        return None

    def _read(self) -> None:
        raise NotImplementedError
