"""How right the missing-name fixes are in real projects, with each file in its place.

A project that works lacks no import, so it can do without whatever it is offered. Then imports
of libraries, or of the standard library, are taken out one at a time, and should be offered back.

    python benchmarks/fixes_in_place.py FOLDER... --language L [--files N] [--removals N] [--show]
"""

import argparse
import random
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path

from restore_imports import LONGEST_FILE, without

from alongside.advice.context import in_file
from alongside.advice.missing_names import Candidate, imports_of
from alongside.ecosystems import language_named, language_of
from alongside.source.imports import Import
from alongside.source.language import Language
from alongside.source.source import ImportSite, Source
from alongside.workspace import Workspace


def offers(workspace: Workspace, language: Language, path: Path, text: str) -> dict[str, Candidate]:
    """The first fix of each name that has one."""
    workspace.set_buffer(path, text)
    source = language.parse(text, path.suffix)
    context = in_file(language, workspace.project_of(path, language), path, source)
    found = {use.name: fix for use in source.unbound() for fix in imports_of(context, use)[:1]}
    workspace.set_buffer(path, None)
    return found


def outcomes(
    workspace: Workspace, language: Language, path: Path, removals: int
) -> Iterator[tuple[str, str]]:
    """What is to be counted of a file, each with a detail where it is a fault or a miss."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    yield "intact files", ""
    if needless := offers(workspace, language, path, text):
        yield "intact files offered an import", " ".join(needless)
    if preferred := [name for name, fix in needless.items() if fix.sure]:
        yield "intact files with a preferred fix", " ".join(preferred)

    source, project = language.parse(text, path.suffix), workspace.project_of(path, language)
    sites = [
        site
        for site in source.imports()
        if site.top_level and not site.relative
        if site.imported.module != "__future__"
        if not project.is_first_party(site.imported.module, path)
    ]
    for site in random.Random(text).sample(sites, min(len(sites), removals)):
        yield from _after_removal(workspace, path, source, site, needless)


def _after_removal(
    workspace: Workspace, path: Path, source: Source, site: ImportSite, needless: Container[str]
) -> Iterator[tuple[str, str]]:
    language = language_of(path)
    if (reduced := without(source, site, language.bound_name(site.imported))) is None:
        return
    yield "imports removed", ""
    removed, found = language.render(site.imported), offers(workspace, language, path, reduced)
    fixes = [fix for name, fix in found.items() if name not in needless]
    others = [fix for fix in fixes if module_of(fix.statement) != module_of(site.imported)]
    if len(others) < len(fixes):
        yield "same module offered first", ""
    elif fixes:
        yield "another offered first", f"{removed} {[language.render(f.statement) for f in fixes]}"
    else:
        yield "nothing offered", removed
    for fix in {language.render(fix.statement): fix for fix in fixes if fix.sure}.values():
        yield "preferred fixes", ""
        if fix in others:
            yield "preferred fixes of another module", f"{removed} {language.render(fix.statement)}"


def module_of(imported: Import) -> str:
    """Return the module, so that `node:fs` is `fs` and an alias of a type is its namespace."""
    module, name, alias = imported
    return module.removeprefix("node:").removesuffix("" if name else f".{alias}")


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
        paths = [
            path
            for path in sorted(folder.rglob("*"))
            if language_of(path) is arguments.language
            if path.is_file() and path.stat().st_size <= LONGEST_FILE
        ]
        random.Random(0).shuffle(paths)
        for path in paths[: arguments.files]:
            for what, detail in outcomes(workspace, arguments.language, path, arguments.removals):
                counts[what] += 1
                if detail and arguments.show:
                    print(f"{what}: {path}: {detail}")
    for what, count in counts.items():
        print(f"{count:7,}  {what}")


if __name__ == "__main__":
    main()
