"""How right the missing-name fixes are in real projects, with each file in its place.

A project that works lacks no import, so it can do without whatever it is offered. Then imports
of libraries, or of the standard library, are taken out one at a time, and should be offered back.
Last, the file's own names are left undefined one at a time, and should be offered nothing.

    python benchmarks/fixes_in_place.py FOLDER... --language L [--files N] [--removals N] [--show]
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from needed_requires import why_needless
from restore_imports import LONGEST_FILE, without

from alongside.advice.context import in_file
from alongside.advice.missing_names import Candidate, imports_of
from alongside.ecosystems import language_named, language_of
from alongside.project.folders import is_skipped
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import ImportSite
from alongside.workspace import Workspace

Outcome = tuple[str, str]
"""What is to be counted, with a detail where it is a fault or a miss."""

_DEFINITION = re.compile(
    r"(?:\b(?:def|class|function|const|let|interface|enum|record|module) +|^ *(?=\w+ = ))(\w+)",
    re.MULTILINE,
)


class Trial:
    """The trials of one file."""

    def __init__(self, workspace: Workspace, root: Path, path: Path, language: Language) -> None:
        self._workspace, self._root, self._path, self._language = workspace, root, path, language
        self._text = path.read_text(encoding="utf-8-sig", errors="replace")
        self._source = language.parse(self._text, path.suffix)
        self._needless = self._offers(self._text)

    def outcomes(self, removals: int) -> Iterator[Outcome]:
        yield "intact files", ""
        if self._needless:
            yield "intact files offered an import", " ".join(self._needless)
        if preferred := [name for name, fix in self._needless.items() if fix.sure]:
            yield "intact files with a preferred fix", " ".join(preferred)

        project = self._workspace.project_of(self._path, self._language)
        own, libraries = [], []
        for site in self._source.imports():
            module = site.imported.module
            if site.top_level and module != "__future__":
                is_own = site.relative or project.is_first_party(module, self._path)
                (own if is_own else libraries).append(site)

        def some(items: list) -> list:
            return random.Random(self._text).sample(items, min(len(items), removals))

        for site in some(libraries):
            yield from self._without_import(site)
        for site in some(own):
            name = self._language.bound_name(site.imported)
            yield from self._without_own(name, without(self._source, site, name))
        for found in some([*_DEFINITION.finditer(self._text)]):
            renamed = f"{self._text[: found.end()]}_0{self._text[found.end() :]}"
            if not any(found[1] in site.imported for site in self._source.imports()):
                yield from self._without_own(found[1], renamed)

    def _without_import(self, site: ImportSite) -> Iterator[Outcome]:
        language, module = self._language, site.imported.module
        if (text := without(self._source, site, language.bound_name(site.imported))) is None:
            return
        reason = language.name == "ruby" and why_needless(self._root, self._path, text, module)
        kind = f"imports removed ({reason})" if reason else "imports removed"
        yield kind, ""
        removed = language.render(site.imported)
        fixes = [fix for name, fix in self._offers(text).items() if name not in self._needless]
        others = [fix for fix in fixes if module_of(fix.statement) != module_of(site.imported)]
        if len(others) < len(fixes):
            yield f"{kind}: same module offered first", ""
        elif fixes:
            offered = [language.render(fix.statement) for fix in fixes]
            yield f"{kind}: another offered first", f"{removed} {offered}"
        elif not reason:
            yield f"{kind}: nothing offered", removed
        for statement, fix in {language.render(f.statement): f for f in fixes if f.sure}.items():
            yield "preferred fixes", ""
            if fix in others:
                yield "preferred fixes of another module", f"{removed} {statement}"

    def _without_own(self, name: str, text: str | None) -> Iterator[Outcome]:
        """`text` lacks the definition, or the import, of one of the project's own names."""
        unbound = self._language.parse(text, self._path.suffix).unbound() if text else ()
        if name in self._needless or all(use.name != name for use in unbound):
            return
        yield "own names left undefined", ""
        if fix := self._offers(text).get(name):
            yield "own names offered an import", self._language.render(fix.statement)
            if fix.sure:
                yield "own names with a preferred fix", self._language.render(fix.statement)

    def _offers(self, text: str) -> dict[str, Candidate]:
        """Return the first fix of each name that has one."""
        workspace, language, path = self._workspace, self._language, self._path
        workspace.set_buffer(path, text)
        source = language.parse(text, path.suffix)
        context = in_file(language, workspace.project_of(path, language), path, source)
        found = {use.name: fix for use in source.unbound() for fix in imports_of(context, use)[:1]}
        workspace.set_buffer(path, None)
        return found


def module_of(imported: Import) -> str:
    """Return the module, so that `node:fs` is `fs` and an alias of a type is its namespace."""
    module, name, alias = imported
    return module.removeprefix("node:").removesuffix("" if name else f".{alias}")


def sample_of(folder: Path, language: Language, count: int | None) -> list[Path]:
    """Return some of a folder's own files in the language, the same ones each time."""
    paths = [
        path
        for path in sorted(folder.rglob("*"))
        if language_of(path) is language
        if not any(map(is_skipped, path.relative_to(folder).parts[:-1]))
        if path.is_file() and path.stat().st_size <= LONGEST_FILE
    ]
    random.Random(0).shuffle(paths)
    return paths[:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--language", type=language_named, required=True)
    parser.add_argument("--files", type=int, help="try at most this many from each folder")
    parser.add_argument("--removals", type=int, default=1, help="imports to try from each file")
    parser.add_argument("--show", action="store_true", help="list each fault and miss")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    for folder in map(Path.resolve, arguments.folders):
        workspace = Workspace([folder])
        for path in sample_of(folder, arguments.language, arguments.files):
            trial = Trial(workspace, folder, path, arguments.language)
            for what, detail in trial.outcomes(arguments.removals):
                counts[what] += 1
                if detail and arguments.show:
                    print(f"{what}: {path}: {detail}")
    for what, count in sorted(counts.items()):
        print(f"{count:7,}  {what}")


if __name__ == "__main__":
    main()
