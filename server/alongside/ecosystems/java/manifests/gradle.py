"""Gradle's build script: where a new dependency goes, and where a name is being typed."""

import re
from collections.abc import Sequence
from copy import copy
from pathlib import Path

from alongside.ecosystems.java.manifests.build import MANAGED, Build, managed_by
from alongside.ecosystems.java.manifests.gradle_declarations import (
    GradleDeclarations,
    declarations_in,
    is_for_tests,
    takes_platform,
)
from alongside.ecosystems.java.manifests.gradle_outline import (
    Statement,
)
from alongside.ecosystems.java.manifests.gradle_scopes import (
    ROOT,
    block_of,
    is_seen_by,
    source_set_declaration,
)
from alongside.ecosystems.java.manifests.gradle_writing import GradleWriter, SourceSet
from alongside.ecosystems.java.manifests.version_catalogue import VersionCatalogue
from alongside.manifest.manifest import NO_VERSION, Edit, Manifest, Slot
from alongside.manifest.name_patterns import matches
from alongside.text import Insertion, apply, line_start

_WORD = re.compile(r"[\w.:-]*")
# Plug-ins make these. Any other source set has its own configurations if the script makes it.
_KNOWN_SOURCE_SETS = {"androidTest", "testFixtures"}


class GradleBuild(GradleDeclarations):
    _importer: Path | None = None

    def for_importer(self, importer: Path) -> Manifest:
        chosen = copy(self)
        chosen._importer = importer
        return chosen

    def _serving(self, builds: Sequence[Build]) -> tuple[Build, Sequence[Build]]:
        """A script may configure other projects too, which is nothing to the importer."""
        narrowed = self.for_project(self._place()[0]).within(self._family)
        return narrowed, [narrowed, *builds[1:]]

    def _place(self) -> tuple[str, str]:
        """Return the importer's project, which may have no script of its own, and source set."""
        folder, importer = self.path.parent, self._importer
        if importer is None or folder not in importer.parents:
            return ROOT, ""
        project, found, below = f"/{importer.relative_to(folder).as_posix()}".partition("/src/")
        members = (member for build in self._family for member in build.members)
        if found and (project == ROOT or project[1:] in members):
            return project[1:], below.partition("/")[0]
        return ROOT, ""

    def _can_write(self, version: str, origin: Build) -> bool:
        is_variable = origin is self and re.fullmatch(r"\$\w+|\$\{[\w.]+\}", version)
        return bool(is_variable) or super()._can_write(version, origin)

    def _edits(
        self, package: str, dev: bool, version: str | None, builds: Sequence[Build]
    ) -> list[Edit]:
        """A build that has a version catalogue names its dependencies through that."""
        writer = self._writer()
        platforms = self._platforms_for(package, writer.configurations(package, dev), builds)

        def adding(notation: str, quoted: bool, is_managed: bool) -> list[Edit]:
            if is_managed and platforms is None:
                return []
            needed = platforms if platforms and is_managed else {}
            return self._checked(writer.add(package, notation, dev, quoted, needed))

        for catalogue in (build for build in builds if isinstance(build, VersionCatalogue)):
            is_used = any(catalogue.packages_of(each.token.text) for each in self._references)
            accessor = catalogue.accessor_of(package)
            if accessor and (is_used or catalogue.is_registered):
                is_managed = package in catalogue.without_version
                if is_managed and all(
                    b.complete and not (b.platforms or b.managed) for b in builds
                ):
                    return []
                return adding(accessor, False, is_managed)
            if is_used and version is not None and (entry := catalogue.entry_for(package, version)):
                edits = adding(entry[0], False, version == MANAGED)
                return edits and [*edits, Edit(catalogue, entry[1])]
        if version is None:
            return []
        return adding(f"{package}:{version}".rstrip(":"), True, version == MANAGED)

    def _snippet(self, package: str, dev: bool, version: str | None) -> str:
        notation = f"{package}:{NO_VERSION if version is None else version}".rstrip(":")
        return "; ".join(self._writer().lines(package, notation, dev, True, {}))

    def _platforms_for(
        self, package: str, configurations: Sequence[str], builds: Sequence[Build]
    ) -> dict[str, str] | None:
        """Return, by configuration, the platform that each must gain to give the package a version.

        None if this script has none to copy.
        """
        setting: list[tuple[GradleBuild, Statement]] = []
        for script in (build for build in builds if isinstance(build, GradleBuild)):
            names = [name for name in script.platforms if matches(package, managed_by(name))]
            for name in (*names, *{package} & script.managed):
                statements = [each for known, each in script._set_by if known == name]
                if not statements:
                    return {}
                setting += ((script, statement) for statement in statements)
        lacking = [
            configuration
            for configuration in configurations
            if setting and not any(is_seen_by(each.name, configuration) for _, each in setting)
        ]
        if not lacking:
            return {}
        for script, each in setting:
            if script is self and takes_platform(each) and not each.body:
                return dict.fromkeys(lacking, _argument(self.text, each))
        return None

    def _checked(self, insertions: list[Insertion]) -> list[Edit]:
        """The edit, if the result is whole and declares more than before."""
        if not insertions or not self.script.is_whole:
            return []
        result = GradleBuild(self.path, apply(self.text, insertions))
        whole = GradleBuild(self.path, self.text)
        before, after = (len(m._entries) + len(m._references) for m in (whole, result))
        return [Edit(self, insertions)] if result.script.is_whole and after > before else []

    def _writer(self) -> GradleWriter:
        project, name = self._place()
        block = block_of(self.script.top, project)
        made = block and name not in ("", "main", "test") and source_set_declaration(block, name)
        written = (each.name for listed in self._lists for each in declarations_in(listed))
        is_own = made or name in _KNOWN_SOURCE_SETS or f"{name}Implementation" in written
        is_kotlin = self.path.suffix.lower() == ".kts"
        source_set = SourceSet(name, made.end if made else 0) if is_own else SourceSet("test", 0)
        plugins = {known: how for n, how in self._applied.items() for known in self._by_id({n: ""})}
        return GradleWriter(self.text, self.script, block, is_kotlin, plugins, source_set)

    def cursor(self, offset: int) -> Slot | None:
        spans = [listed.braces for listed in self._lists if listed.braces]
        is_in_comment = any(c.start < offset <= c.end for c in self.script.comments)
        if is_in_comment or not any(start <= offset <= end for start, end in spans):
            return None
        statements = (each for listed in self._lists for each in declarations_in(listed))
        statement = next((s for s in statements if s.start <= offset <= s.end), None)
        if statement is None:
            if self._view[line_start(self._view, offset) : offset].strip():
                return None
            writer = self._writer()
            return Slot("", offset, offset, template=writer.line(False, "{package}:{version}"))
        # Where a word stands before the string, that is a module's path or a part of the name.
        if any(token.kind == "word" for token in statement.tokens[1:]):
            return None
        for string in statement.strings:
            start, text = string.start + 1, string.text
            name = ":".join(text.split(":")[:2])
            if start <= offset <= start + len(name) and _WORD.fullmatch(name):
                template = "{package}" + ":{version}" * (name == text)
                template += self._view[string.start] * (string.kind == "open" and name == text)
                dev = is_for_tests(statement)
                return Slot(self._view[start:offset], start, start + len(name), dev, template)
        return None


def _argument(text: str, statement: Statement) -> str:
    """Return what follows the configuration's name, without the parentheses of a call."""
    tokens = statement.tokens[1:]
    first, last = (tokens[1], tokens[-2]) if tokens[0].kind == "(" else (tokens[0], tokens[-1])
    return text[first.start : last.end]
