"""Puts a corpus's file into its project, as the server would find it in an editor."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from alongside.languages.language import Language
from alongside.languages.usage import Usage
from alongside.model.context import Context
from alongside.model.habits import Habits
from alongside_trainer.corpus.tables import Corpus


def contexts_of(
    corpus: Corpus,
    rows: Iterable[int],
    language: Language,
    habits_of: Callable[[Mapping[str, Usage]], Habits],
) -> Iterator[tuple[int, Context]]:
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
        habits = habits_of({str(row): corpus.files[row].usage for row in members[project]})
        packages = frozenset(declared[project])
        for row in own:
            file = corpus.files[row]
            yield row, Context(file.usage, habits, str(row), packages, file.suffix)
