"""Searches a repository's code, scripts and configuration for names, in one pass over its files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from alongside.deadline import check_time
from alongside.ecosystems import ecosystem_of_manifest, is_manifest, language_of, read_manifest
from alongside.project.file_system import list_folder
from alongside.reading import text_or_nothing
from alongside.workspace.files import WALKER

T = TypeVar("T")

# docs/check.md states these limits.
_FEWEST_FILES, _FEWEST_LINES = 5, 100
_LARGEST_BYTES = 1_000_000
_SHORTEST_INSIDE_A_WORD = 6
_NOT_SEARCHED = re.compile(
    r"(?:\.(?:md|rst|adoc|po|mo|xlf|csv|tsv|svg|png|jpe?g|gif|webp|ico|woff2?|ttf|pdf|zip|gz|map|"
    r"sarif|log|lock|lockb|lockfile|locked|jar|dll)|[-.]lock\.\w+|shrinkwrap\.json|pylock\.toml|"
    r"\.min\.\w+|^(?:licen[cs]e|notice|readme|changelog)[^/]*|baseline.*|^alongside\.toml)$"
)
_SKIPPED_BY_THE_WALKER = {
    *(".buildkite", ".ci", ".circleci", ".config", ".devcontainer", ".docker", ".github"),
    *(".gitlab", ".husky", ".storybook", ".vitepress", ".vuepress"),
}


class Question(NamedTuple):
    """A finding in the project at `folder` holds only if no file below `top` has the `words`."""

    words: tuple[str, ...]
    top: Path
    folder: Path
    only_nearby: bool = False
    """Only the files below the folder count, with those in the folders above it."""
    needs_source: tuple[str, ...] = ()
    """The folder must hold more than a little code in files with these suffixes."""
    fewest_files: int = 0
    importers: frozenset[Path] = frozenset()
    """For an import, the files that have it. They do not count, and all of a manifest does."""
    opaque: tuple[str, ...] = ()
    """The suffixes of files that cannot be searched, and could hold anything."""


def without_mentions(asked: Iterable[tuple[T, Question | None]]) -> Iterator[T]:
    """Yield the items that have no question, or whose question's search comes up empty."""
    by_top: dict[Path, list[tuple[T, Question]]] = defaultdict(list)
    for item, question in asked:
        if question is None:
            yield item
        else:
            by_top[question.top].append((item, question))
    for top, pairs in by_top.items():
        search = _Search(top, {word for _, question in pairs for word in question.words})
        yield from (item for item, question in pairs if search.is_empty(question))


class _Search:
    def __init__(self, top: Path, words: set[str]) -> None:
        self._mentioning: dict[str, list[Path]] = defaultdict(list)
        self._used: set[str] = set()
        self._below: set[tuple[str, Path]] = set()
        self._beside: set[tuple[str, Path]] = set()
        self._suffixes: set[str] = set()
        self._source: dict[tuple[Path, str], tuple[int, int]] = defaultdict(lambda: (0, 0))
        patterns = {word: (_folded(word.lower()), _whole(word.lower())) for word in words}
        for home, folder, names in _folders(top):
            above = [home, *home.parents][: len(home.parts) - len(top.parts) + 1]
            for name in names:
                check_time()
                self._read(folder / name, above, patterns)

    def is_empty(self, question: Question) -> bool:
        sizes = [self._source[question.folder, suffix] for suffix in question.needs_source]
        files, lines = sum(size[0] for size in sizes), sum(size[1] for size in sizes)
        is_little = files < _FEWEST_FILES and lines < _FEWEST_LINES
        if sizes and (is_little or files < question.fewest_files):
            return False
        if not self._suffixes.isdisjoint(question.opaque):
            return False
        return not any(self._is_mentioned(word, question) for word in question.words)

    def _is_mentioned(self, word: str, question: Question) -> bool:
        if question.importers:
            return not question.importers.issuperset(self._mentioning[word])
        if not question.only_nearby:
            return word in self._used
        return (word, question.folder) in self._below or any(
            (word, folder) in self._beside for folder in question.folder.parents
        )

    def _read(
        self, path: Path, above: list[Path], patterns: dict[str, tuple[str, re.Pattern[str] | None]]
    ) -> None:
        name, suffix = path.name.lower(), path.suffix.lower()
        if "wrapper" not in name:
            self._suffixes.add(suffix)
        if _NOT_SEARCHED.search(name):
            return
        text = _searchable(path).lower()
        if language_of(path) and text:
            lines = text.count("\n")
            for key in ((folder, suffix) for folder in above):
                self._source[key] = self._source[key][0] + 1, self._source[key][1] + lines
        folded = _folded(text)
        can_use = not is_manifest(path) or ecosystem_of_manifest(path).check.manifests_hold_settings
        for word, (part, whole) in patterns.items():
            if part not in folded or (whole and not whole.search(text)):
                continue
            self._mentioning[word].append(path)
            if can_use:
                self._used.add(word)
                self._beside.add((word, above[0]))
                self._below.update((word, folder) for folder in above)


def _folders(top: Path) -> Iterator[tuple[Path, Path, list[str]]]:
    """Yield each folder and its files, after the folder that those count as lying in."""
    for path, found in WALKER.walk_repository(top, {}):
        home = Path(path)
        yield home, home, found.files
        for name in _SKIPPED_BY_THE_WALKER & list_folder(home).folders:
            for below, hidden in WALKER.walk_repository(home / name, {}):
                yield home, Path(below), hidden.files


def _searchable(path: Path) -> str:
    """Return a file's text. That of a manifest lacks the names that it declares."""
    if not is_manifest(path):
        return text_or_nothing(path, _LARGEST_BYTES)
    manifest = read_manifest(path)
    if manifest.generated:
        return ""
    kept, done = [], 0
    for entry in sorted((*manifest.dependencies, *manifest.indirect), key=lambda each: each.start):
        kept.append(manifest.text[done : entry.start])
        done = entry.end
    return " ".join([*kept, manifest.text[done:]])


def _folded(text: str) -> str:
    """Return the text so that `rest-client`, `rest_client` and `RestClient` are the same."""
    return text.replace("-", "").replace("_", "").replace("\\", "")


def _whole(word: str) -> re.Pattern[str] | None:
    """Return the pattern for a word so short that others hold it by chance."""
    if len(word) >= _SHORTEST_INSIDE_A_WORD:
        return None
    spelled = re.sub(r"\\?[-_]", "[-_]?", re.escape(word))
    return re.compile(rf"(?<![a-z]){spelled}(?![a-z])")
