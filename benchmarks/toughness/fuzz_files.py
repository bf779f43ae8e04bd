"""One damaged file of a project, and what must hold for it."""

import json
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

from fuzz_stored import damaged_json
from project import (
    CONFIGURATIONS,
    FILES,
    MANIFESTS,
    PLATFORM_FILES,
    SOURCES,
    damaged,
    fresh_project,
    language_name,
    write,
)

from alongside import api
from alongside.advice.context import in_file
from alongside.advice.fix import Wanted, fixes_at
from alongside.ecosystems import (
    LANGUAGES,
    language_of,
    language_of_manifest,
    parse_manifest,
    script_manifest,
)
from alongside.source.handmade import findings_in
from alongside.source.imports import Import
from alongside.source.source import Style
from alongside.text import apply
from alongside.workspace import Workspace, source_files

_NEW = {
    "python": ("pillow", Import("PIL", "Image")),
    "javascript": ("pino", Import("pino", "default", "pino")),
    "java": ("org.jsoup:jsoup", Import("org.jsoup", "Jsoup")),
    "csharp": ("Markdig", Import("Markdig")),
    "php": ("ramsey/uuid", Import("Ramsey\\Uuid", "Uuid")),
    "ruby": ("pry", Import("pry")),
}
_HANDMADE = Path(__file__).parents[2] / "tests" / "advice" / "handmade"


def manifest(random: Random, folder: Path) -> None:
    """An addition only inserts, and the result is sound and has the old entries and one more."""
    name = random.choice([*MANIFESTS, "report.py"])
    read = parse_manifest if name in MANIFESTS else script_manifest
    text = damaged(random, FILES[name])
    old = read(folder / name, text)
    if old is None:
        return
    case = name, text
    assert 0 <= old.problem_offset <= len(text), case
    assert all(0 <= found.start <= found.end <= len(text) for found in old.dependencies), case
    package = _NEW[old.language.name][0]
    for offset in random.choices(range(len(text) + 1), k=20):
        if slot := old.cursor(offset):
            assert 0 <= slot.start <= offset <= slot.end <= len(text), (*case, offset)
            old.completion(slot, package, "1.2.3", [old])
    for _, insertions in old.edits(package, random.random() < 0.5, "1.2.3", [old]):
        assert all(0 <= offset <= len(text) for offset, _ in insertions), case
        new = read(folder / name, apply(text, insertions))
        case = name, text, insertions
        assert new is not None, case
        assert old.error is new.error is None, case
        before, after = (Counter(d.package for d in m.dependencies) for m in (old, new))
        assert after == before + Counter([old.language.normalise_package(package)]), case
        assert new.text.startswith("\ufeff") == text.startswith("\ufeff"), case


def source(random: Random, folder: Path) -> None:
    name = random.choice(SOURCES)
    language, suffix = language_of(Path(name)), Path(name).suffix
    code = language.parse(FILES[name], suffix)
    code.imports()
    code.update(text := damaged(random, FILES[name]))
    case = name, text
    assert code.usage() == language.parse(text, suffix).usage(), case
    spans = [site.module_span for site in code.imports()] + [use.span for use in code.unbound()]
    assert all(0 <= start <= end <= len(text) for start, end in spans), case
    for offset in random.choices(range(len(text) + 1), k=20):
        if cursor := code.cursor(offset):
            assert 0 <= cursor.span.start <= offset <= cursor.span.end <= len(text), case
            code.completion_text(cursor, _NEW[language.name][1])
    insertions = code.add_imports([_NEW[language.name][1]], offset, Style())
    assert all(0 <= offset <= len(text) for offset, _ in insertions), case


def configuration(random: Random, folder: Path) -> None:
    """A manifest, a tool's settings or the team's lists, as the whole project reads them."""
    root = fresh_project(folder)
    name = random.choice([*CONFIGURATIONS, *CONFIGURATIONS, *MANIFESTS])
    write(root / name, text := damaged(random, FILES[name]))
    try:
        if name == ".gitignore":
            list(source_files(root))
        workspace = Workspace([root])
        for path in _readers_of(name, root):
            language = language_of(path)
            project = workspace.project_of(path, language)
            package, imported = _NEW[language.name]
            assert all(isinstance(problem, str) for problem in project.team_config.problems)
            for module in imported.module, "Monolog", "@/billing":
                project.is_first_party(module, path)
                project.installed_provider(module)
            project.has_transitively(package)
            project.excludes(path)
            project.defines("Shop", "Till", path)
            for each in project.manifests:
                each.binding_of(package, project.manifests)
                each.fitting_version(package, "1.2.3", project.manifests)
                each.edits(package, False, "1.2.3", project.manifests)
    except Exception as error:
        error.args = (*error.args, name, text)
        raise


def platform_file(random: Random, folder: Path) -> None:
    """A lock file or a pinned version, as every question about versions reads it."""
    root, language = fresh_project(folder), random.choice(LANGUAGES)
    name, text = random.choice([*PLATFORM_FILES[language.name].items()])
    text = damaged_json(random, json.loads(text)) if text[0] == "{" else damaged(random, text)
    path = root / next(each for each in SOURCES if language_name(each) == language.name)
    write(root / name, text)
    try:
        project = Workspace([root]).project_of(path, language)
        platform = project.platform
        json.dumps([platform.language_versions, *platform.runtimes, *platform.locked_packages])
        for package in (*project.declared, *platform.lock_file.releases):
            assert all(
                isinstance(each.version, str) for each in [platform.release(package)] if each
            )
            platform.major(package)
            platform.is_at_least(package, (2, 1))
        api.explain(_NEW[language.name][0], path=path)
    except Exception as error:
        error.args = (*error.args, name, text)
        raise
    finally:
        if name not in FILES:
            (root / name).unlink()


def handmade(random: Random, folder: Path) -> None:
    """Code that a pattern finds. An edited file has the findings of a fresh one."""
    language = random.choice(LANGUAGES)
    snippets = tomllib.loads((_HANDMADE / f"{language.name}.toml").read_text("utf-8"))
    original, suffix = random.choice([*snippets.values()])["found"], language.suffixes[0]
    code = language.parse(original, suffix)
    findings_in(code)
    code.update(text := damaged(random, original))
    found = findings_in(code)
    assert found == findings_in(language.parse(text, suffix)), text
    path = fresh_project(folder) / f"sample{suffix}"
    context = in_file(language, Workspace([path.parent]).project_of(path, language), path, code)
    for start, end in found.values():
        assert 0 <= start <= end <= len(text), text
        fixes_at(context, code, start, start, Wanted())


def _readers_of(name: str, root: Path) -> list[Path]:
    """A source file of each language that may read the file."""
    by_language = {language_of(Path(source)).name: root / source for source in SOURCES}
    if name in MANIFESTS:
        return [by_language[language_of_manifest(root / name).name]]
    return list(by_language.values())
