"""Which specifiers are a JavaScript project's own code, and what is in its node_modules."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from itertools import filterfalse, islice
from pathlib import Path

from alongside.ecosystems.javascript.manifests.npm_base import NpmManifest
from alongside.ecosystems.javascript.manifests.package_json import PackageJson
from alongside.ecosystems.javascript.project.aliases import Alias, read_json
from alongside.ecosystems.javascript.project.global_names import global_names
from alongside.ecosystems.javascript.project.import_maps import mapped_specifiers
from alongside.ecosystems.javascript.project.lock_files import licence_in
from alongside.ecosystems.javascript.project.monorepos import pnpm_links_members, tool_globs
from alongside.ecosystems.javascript.project.platform import JavaScriptPlatform
from alongside.ecosystems.javascript.project.shared_names import (
    BUNDLER_FILE,
    aliases_at,
    shared_names,
)
from alongside.manifest import Manifest
from alongside.project.file_system import lookup
from alongside.project.platform import Installed
from alongside.project.state import ProjectState
from alongside.project.versions import range_of, version_of

_ASSET_SUFFIXES = (".d.ts", ".json")
_COMPILED = re.compile(
    r".+\.(jsx|tsx|vue|svelte)|(webpack|vite|next|nuxt|rollup|babel|metro)\..+|\.babelrc.*"
)
_MAIN_FOLDERS = ("", "src", "lib")
_SAMPLED_FILES = 3
_IMPORT_ROOTS = ("", "src")


class JavaScriptProject(ProjectState):
    platform_class = JavaScriptPlatform

    def is_first_party(self, module: str, importer: Path | None) -> bool:
        packages = self.language.library_names(module)
        if not packages:
            return ":" not in module
        if self.language.is_standard(module) and ":" in module:
            return False
        if self._is_own_package(packages[0]):
            return True
        for alias in self._aliases_for(importer):
            targets = alias.resolve(module)
            if targets is None:
                continue
            if any(self._exists(target, importer, _ASSET_SUFFIXES) for target in targets):
                return True
            # An alias of a real dependency only picks a build of it, as "vue" often does.
            if alias.is_specific and packages[0] not in self.declared:
                return True
        if packages[0] in self.declared or self.language.is_standard(module):
            return False
        return self._is_defined_elsewhere(module, packages[0]) or self._is_path(module, importer)

    def defines(self, namespace: str, name: str, importer: Path | None) -> bool:
        return any(name in self._globals_in(folder) for folder in self.folders_above(importer))

    @cached_property
    def _globals_in(self) -> Callable[[Path], set[str]]:
        return cache(lambda folder: set(global_names(self.fs, folder)))

    def installed(self, package: str) -> Installed | None:
        if self.language.library_names(package) != [package]:
            return None
        for folder in (*self.environments, *self.ancestors):
            modules = folder if folder.name == "node_modules" else folder / "node_modules"
            data = self._package_json(modules / package)
            version, summary = lookup(data, "version"), lookup(data, "description")
            if isinstance(version, str):
                return Installed(
                    version, summary if isinstance(summary, str) else "", licence_in(data)
                )
        return None

    def has_transitively(self, package: str) -> bool:
        return package in self._supplied_from_above

    def installed_provider(self, module: str) -> str | None:
        return next(filter(self.installed, self.language.library_names(module)), None)

    @cached_property
    def module_system(self) -> str | None:
        declared = lookup(self._package_json(self.root), "type") if self.root else None
        if declared in ("module", "commonjs"):
            return "esm" if declared == "module" else "commonjs"
        return "commonjs" if self.root and self._requires_throughout(self.root) else None

    def member_globs(self, folder: Path) -> list[str]:
        return super().member_globs(folder) + tool_globs(self.fs, folder)

    def links_member(self, package: str, manifest: Manifest | None) -> bool:
        """A member is passed over if its version is not in the range, and by pnpm unless told."""
        asking = [m for m in (manifest, *self.manifests[:1]) if isinstance(m, PackageJson)][:1]
        ranges = [text for each in asking for text in each.ranges_of(package)]
        overrides = (m for m in self.manifests if isinstance(m, NpmManifest))
        if any(text.startswith("workspace:") for text in ranges) or any(
            each.overrides_with_member(package) for each in overrides
        ):
            return package in self.members.named
        manager = self.ecosystem.package_managers.detect(self.manifests, self.ancestors)
        if manager.name == "pnpm" and not any(
            pnpm_links_members(self.fs, f) for f in self.ancestors
        ):
            return False
        members = (m for m in self.members.named.get(package, ()) if isinstance(m, PackageJson))
        return any(
            all(range_of(text).allows(version_of(member.version) or (0,)) for text in ranges)
            for member in members
        )

    def _requires_throughout(self, root: Path) -> bool:
        """Whether the main folders hold plain CommonJS, and no sign of a bundler's work."""
        from alongside.ecosystems.javascript.syntax.import_style import module_system
        from alongside.source.tree_source import TreeSource

        systems = set()
        for folder in (root / name for name in _MAIN_FOLDERS):
            names = sorted(self.fs.list(folder).files)
            if any(map(_COMPILED.fullmatch, names)):
                return False
            # Tools' own settings are often CommonJS, whatever the project is.
            scripts = (n for n in names if n.endswith(".js") and not n.startswith("."))
            for name in islice(filterfalse(BUNDLER_FILE.fullmatch, scripts), _SAMPLED_FILES):
                source = self.language.parse(self.fs.text(folder / name), ".js")
                if isinstance(source, TreeSource):
                    source.imports()  # Which bounds the time that its parsing takes.
                    systems.add(module_system(source.snapshot))
        return systems - {None} == {"commonjs"}

    def _package_json(self, folder: Path) -> object:
        return read_json(self.fs, folder / "package.json")

    def _aliases_for(self, importer: Path | None) -> list[Alias]:
        key = importer.parts[:-1] if importer else ()
        if key not in self._aliases_by_importer:
            folders = self.folders_above(importer)
            self._aliases_by_importer[key] = [a for f in folders for a in self._aliases_in(f)]
        return self._aliases_by_importer[key]

    def _aliases_in(self, folder: Path) -> list[Alias]:
        if folder not in self._aliases_by_folder:
            self._aliases_by_folder[folder] = aliases_at(self.fs, folder)
        return self._aliases_by_folder[folder]

    def _is_defined_elsewhere(self, module: str, package: str) -> bool:
        """Whether any package.json or alias in the repository has the name."""
        names = self.repository.derived(shared_names) if self.repository else None
        return names is not None and (package in names.packages or names.has_alias(module))

    def _is_path(self, module: str, importer: Path | None) -> bool:
        """Whether a setting that is not read, such as NODE_PATH, could lead to a file.

        A lone name counts only at the usual roots, as `lib/stripe.ts` is named for its library.
        """
        first, slash, _ = module.partition("/")
        roots = [home / name for home in self.ancestors[:1] for name in _IMPORT_ROOTS]
        if slash:
            roots += (path.parent for path in self.named(first, importer))
        return any(self._exists(root / module, importer) for root in roots)

    def _exists(self, target: Path, importer: Path | None, assets: tuple[str, ...] = ()) -> bool:
        """Whether a resolver would find a file of the project's own at `target`."""
        if "node_modules" in target.parts:
            return False
        suffixes = (*self.language.suffixes, *assets)
        listing = self.fs.list(target.parent)
        # TypeScript is imported under the name that it will have once compiled.
        stems = {target.name, target.name.removesuffix(".js")}
        names = {stem + suffix for stem in stems for suffix in suffixes}
        if target.suffix:
            names.add(target.name)
        found = [target.parent / name for name in names & listing.files]
        if target.name in listing.folders:
            indexes = {"index" + suffix for suffix in suffixes}
            found += (target / name for name in indexes & self.fs.list(target).files)
        return any(file != importer for file in found)

    @cached_property
    def _supplied_from_above(self) -> set[str]:
        """What import maps give, and each package.json above, whose node_modules Node searches."""
        mapped = (name for at in self.ancestors for name in mapped_specifiers(self.fs, at))
        above = (m for at in self.ancestors[1:] for m in self._manifests_in(at))
        declared = {d.package for m in above if not m.only_versions for d in m.dependencies}
        return declared.union(*map(self.language.library_names, mapped)) - self.declared

    @cached_property
    def _aliases_by_importer(self) -> dict[tuple[str, ...], list[Alias]]:
        return {}

    @cached_property
    def _aliases_by_folder(self) -> dict[Path, list[Alias]]:
        return {}

    def _is_own_package(self, name: str) -> bool:
        """Whether it is the monorepo's. A demo called "express" still imports the real one."""
        if name not in self.declared and any(each.name == name for each in self.manifests):
            return True
        return any(each.path.parent != self.root for each in self.members.named.get(name, ()))
