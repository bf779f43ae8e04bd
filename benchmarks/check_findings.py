"""Draws a sample of `check`'s findings to be labelled, or plants faults and counts those found.

    python -m benchmarks.check_findings sample REPOSITORY ...
    python -m benchmarks.check_findings plant REPOSITORY ...

The sample is every failing finding, and 100 hints. Faults are planted in a copy, in each
repository's largest project.
"""

import argparse
import random
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from alongside.advice.check import Finding, check
from alongside.advice.context import in_project, is_for_development
from alongside.advice.dependencies import declare
from alongside.ecosystems import language_of
from alongside.kinds import Kind
from alongside.model.store import load_model
from alongside.source.imports import Import
from alongside.text import apply, line_end, line_start
from alongside.workspace import Project, Workspace
from alongside.workspace.files import source_files

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.small_projects import STACKS

_HINTS = 100
# A module and its package. The first that a repository does not mention is planted.
_REAL = {
    "python": [("pygame", "pygame"), ("openpyxl", "openpyxl"), ("arrow", "arrow")],
    "javascript": [("cheerio", "cheerio"), ("papaparse", "papaparse"), ("luxon", "luxon")],
    "java": [("org.jsoup", "org.jsoup:jsoup"), ("com.opencsv", "com.opencsv:opencsv")],
    "csharp": [("CsvHelper", "CsvHelper"), ("RestSharp", "RestSharp")],
    "php": [("League\\Csv", "league/csv"), ("Dompdf", "dompdf/dompdf"), ("Mpdf", "mpdf/mpdf")],
    "ruby": [("httparty", "httparty"), ("prawn", "prawn"), ("rqrcode", "rqrcode")],
}

Changes = dict[Path, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["sample", "plant"])
    parser.add_argument("repositories", nargs="+", type=Path)
    arguments = parser.parse_args()
    (_sample if arguments.task == "sample" else _plant)(
        [p.resolve() for p in arguments.repositories]
    )


def _sample(repositories: list[Path]) -> None:
    findings = [each for root in repositories for each in check(Workspace([root]), root)]
    print(len(findings), "findings:", dict(Counter(each.kind.value for each in findings)))
    failing = [each for each in findings if each.fails]
    hints = [each for each in findings if not each.fails]
    for each in failing + sorted(random.Random(0).sample(hints, min(_HINTS, len(hints)))):
        print(f"{each.path}:{each.line}: {each.kind}: {each.message}")


def _plant(repositories: list[Path]) -> None:
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for repository in repositories:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(shutil.copytree(repository, Path(scratch, "copy"), symlinks=True))
            project, source = _largest_project(root)
            for fault, name, changes in [*_faults(project, source)]:
                found = [each for each in _with(changes, project) if name.lower() in _about(each)]
                is_right = any((each.kind is Kind.UNUSED) == ("unused" in fault) for each in found)
                outcome = "fails" if any(each.fails for each in found) else "hint"
                outcomes[fault][outcome if is_right else "missed"] += 1
                print(repository.name, fault, name, *{f.kind for f in found}, sep="\t", flush=True)
    for fault, counts in outcomes.items():
        print(fault, dict(counts))


def _about(finding: Finding) -> str:
    return f"{finding.package} {finding.message}".lower()


def _largest_project(root: Path) -> tuple[Project, Path]:
    """Return it with one of its shipped files."""
    workspace, files = Workspace([root]), defaultdict(list)
    for path in source_files(root):
        language = language_of(path)
        project = language and workspace.project_of(path, language)
        if project and project.declared and not is_for_development(project, path):
            files[project].append(path)
    project = max(files, key=lambda each: len(files[each]))
    return project, random.Random(0).choice(files[project])


def _faults(project: Project, source: Path) -> Iterator[tuple[str, str, Changes]]:
    """Yield each fault, the name that a finding must hold, and the changed files."""
    language = project.language
    stack, new = STACKS[language.name], source.with_stem("Planted")
    statement = stack.statement.replace("|", "")
    if "<script" in source.read_text(errors="replace") and language.name == "javascript":
        new = new.with_suffix(".js")
    yield (
        "an invented import",
        stack.invented_module,
        {new: statement.format(stack.invented_module)},
    )
    locked = project.platform.lock_file.releases
    module, package = next(
        (module, package)
        for module, package in _REAL[language.name]
        if package.lower() not in {*project.declared, *locked, *project.passed_on}
    )
    yield "an undeclared import", package, {new: statement.format(module)}
    if added := declare(in_project(language, project), package, False, ""):
        changes = {m.path: apply(m.text, insertions) for m, insertions in added.edits}
        yield from [("an unused dependency", package, changes)] if changes else ()
    yield from _removal(project)


def _removal(project: Project) -> Iterator[tuple[str, str, Changes]]:
    """Yield the removal of a package that the code imports, and that one manifest declares."""
    catalogue = load_model(project.language.name).catalogue
    imports: set[Import] = {
        each for file in project.contents.files.values() for each in file.imports
    }
    libraries = {catalogue.find(each.module, each.name) for each in imports}
    imported = {p for n in libraries if n is not None for p in catalogue.library(n).providers[:1]}
    places = [(m, d) for m in project.manifests if not m.only_versions for d in m.dependencies]
    counts = Counter(dependency.package for _, dependency in places)
    random.Random(0).shuffle(places)
    for manifest, (package, start, end, dev, _) in places:
        if dev or package not in imported or counts[package] > 1:
            continue
        text, (first, last) = manifest.text, (line_start(manifest.text, start), end)
        if manifest.path.name == "pom.xml":
            first, last = text.rfind("<dependency>", 0, start), text.find("</dependency>", end)
        changed = text[:first] + text[line_end(text, last) :]
        if not type(manifest)(manifest.path, changed).error:
            yield "a removed declaration", package, {manifest.path: changed}
            return


def _with(changes: Changes, project: Project) -> list[Finding]:
    """Return the project's findings while the files are changed."""
    assert project.root and project.repository
    before = {path: path.read_bytes() for path in changes if path.exists()}
    for path, text in changes.items():
        path.write_text(text, encoding="utf-8", newline="")
    findings = check(Workspace([project.repository.top]), project.root)
    for path in changes:
        path.write_bytes(before[path]) if path in before else path.unlink()
    return findings


if __name__ == "__main__":
    main()
