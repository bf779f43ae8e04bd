"""What NuGet's manifests share, and its oldest one: packages.config."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from alongside.ecosystems.csharp.ecosystem import CSHARP
from alongside.ecosystems.csharp.manifests.source_mapping import mapped_sources
from alongside.manifest.bindings import SourceBinding, binding_in
from alongside.manifest.manifest import Manifest, Slot
from alongside.manifest.xml_manifest import XmlManifest
from alongside.manifest.xml_outline import Element, Value
from alongside.reading import is_file

_LISTED = re.compile(r"[^;\s]++|\A\Z")


class NuGetManifest(XmlManifest):
    language = CSHARP.language
    package_name = re.compile(r"\w[\w.-]*", re.ASCII)
    needs_version = True

    _naming, _versioning = "include", "Version"
    """The attributes that hold a package's name and its version."""
    _items: tuple[Element, ...] = ()

    def binding_of(self, package: str, family: Sequence[Manifest]) -> SourceBinding | None:
        return binding_in(mapped_sources(self.path), package)

    def cursor(self, offset: int) -> Slot | None:
        """Where the entry still lacks its version, a completion writes that too."""
        slot = super().cursor(offset)
        for item in self._items:
            name = item.attributes[self._naming]
            if slot and (name.start, name.end) == (slot.start, slot.end):
                quote = self._view[name.start - 1]
                if quote not in "\"'":
                    return None
                template = f"{{package}}{quote}"
                if not self._version_of(item) and self._writes_versions(item):
                    template += f" {self._versioning}={quote}{{version}}{quote}"
                end = slot.end + self._view.startswith(quote, slot.end)
                return slot._replace(end=end, template=template)
        return slot

    def _declare_items(self, items: Iterable[Element]) -> None:
        self._items = tuple(item for item in items if self._naming in item.attributes)
        for item in self._items:
            self._declare_names(item.attributes[self._naming])

    def _declare_names(self, value: Value) -> None:
        for name in _LISTED.finditer(value.text):
            if name[0] and not self.package_name.fullmatch(name[0]):
                self.complete = False  # A property or another item stands for it.
            else:
                self._declare(value.start + name.start(), value.start + name.end(), dev=False)

    def _version_of(self, item: Element) -> str:
        names = "Version", "VersionOverride"
        return "".join(item.attribute(name) or item.text_at(name) for name in names)

    def _writes_versions(self, item: Element) -> bool:
        return True

    def _files_above(self, *names: str) -> list[Path]:
        paths = (folder / name for folder in self.path.parents for name in names)
        return [path for path in paths if is_file(path)]


class PackagesConfig(NuGetManifest):
    """It is never added to: a package also needs references in the project, which NuGet writes."""

    manager = "nuget"
    _naming, _versioning = "id", "version"

    def _read(self) -> None:
        self._declare_items(self.root.find_all("package"))


def matches(package: str, patterns: Iterable[str]) -> bool:
    """A pattern may have `*` at either end. Compiling a hundred of them would slow a command."""
    return any(
        f" {pattern} ".replace(" *", "").replace("* ", "") in f" {package} " for pattern in patterns
    )
