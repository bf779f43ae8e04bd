"""Puts a corpus's file into its project, as the server would find it in an editor."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from alongside.model.model_input import ModelInput
from alongside.model.project_imports import ProjectImports
from alongside.source.imports import FileUsage
from alongside.source.language import Language
from alongside_trainer.corpus.tables import Corpus


def contexts_of(
    corpus: Corpus,
    rows: Iterable[int],
    language: Language,
    project_imports_of: Callable[[Mapping[str, FileUsage]], ProjectImports],
) -> Iterator[tuple[int, ModelInput]]:
    """Each row with its whole context, project by project."""
    members: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row, file in enumerate(corpus.files):
        members[file.repo, file.project].append(row)
    declared: dict[tuple[str, str], set[str]] = defaultdict(set)
    for found in corpus.sets:
        if (found.repo, found.project) in members and found.kind != "imports":
            names = map(language.normalise_package, (*found.libs, *found.dev))
            declared[found.repo, found.project].update(names)
    wanted: dict[tuple[str, str], list[int]] = defaultdict(list)
    for row in rows:
        wanted[corpus.files[row].repo, corpus.files[row].project].append(row)
    for project, own in wanted.items():
        project_imports = project_imports_of(
            {str(row): corpus.files[row].usage for row in members[project]}
        )
        packages = frozenset(declared[project])
        for row in own:
            file = corpus.files[row]
            yield row, ModelInput(file.usage, project_imports, str(row), packages, file.suffix)
