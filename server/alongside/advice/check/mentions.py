"""Searches a repository's code, scripts and configuration for names, in one pass over its files."""

import os
import re
import string
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from alongside.advice.check.file_cache import FileCache
from alongside.deadline import check_time
from alongside.ecosystems import ecosystem_of_manifest, read_manifest
from alongside.project.file_system import list_folder
from alongside.project.repository import Repository
from alongside.reading import read_bytes, text_or_nothing
from alongside.workspace.files import WALKER

T = TypeVar("T")

# docs/check.md states these limits.
_FEWEST_FILES, _FEWEST_LINES = 5, 100
_LARGEST_BYTES = 1_000_000
_SHORTEST_INSIDE_A_WORD = 6
_NOT_SEARCHED = re.compile(
    r".*(?:\.(?:md|rst|adoc|po|mo|xlf|csv|tsv|svg|png|jpe?g|gif|webp|ico|woff2?|ttf|pdf|zip|gz|map|"
    r"sarif|log|lock|lockb|lockfile|locked|jar|dll)|[-.]lock\.\w+|shrinkwrap\.json|pylock\.toml|"
    r"\.min\.\w+|baseline.*)|(?:licen[cs]e|notice|readme|changelog).*|alongside\.toml"
)
_SKIPPED_BY_THE_WALKER = (
    *(".buildkite", ".ci", ".circleci", ".config", ".devcontainer", ".docker", ".github"),
    *(".gitlab", ".husky", ".storybook", ".vitepress", ".vuepress"),
)
_SUBMODULE = re.compile(r"^[ \t]*path[ \t]*=[ \t]*(.*\S)", re.MULTILINE)
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())


class Question(NamedTuple):
    """A finding in the project at `folder` holds only if no file in `repository` has `words`."""

    words: tuple[str, ...]
    repository: Repository
    folder: Path
    only_nearby: bool = False
    """Of source files and manifests, only those below the folder or in one above it count."""
    needs_source: tuple[str, ...] = ()
    """The folder must hold more than a little code in files with these suffixes."""
    fewest_files: int = 0
    importers: frozenset[Path] = frozenset()
    """For an import, the files that have it. They do not count, and all of a manifest does."""
    opaque: tuple[str, ...] = ()
    """The suffixes of files that cannot be searched, and could hold anything."""


def without_mentions(asked: Iterable[tuple[T, Question | None]], files: FileCache) -> Iterator[T]:
    """Yield the items that have no question, or whose question's search comes up empty."""
    by_repository: dict[Repository, list[tuple[T, Question]]] = defaultdict(list)
    for item, question in asked:
        if question is None:
            yield item
        else:
            by_repository[question.repository].append((item, question))
    for repository, pairs in by_repository.items():
        search = _Search(repository, {word for _, each in pairs for word in each.words}, files)
        yield from (item for item, question in pairs if search.is_empty(question))


def searched_folders(repository: Repository) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each folder and its files, after the folder that those count as lying in."""
    for home, found in repository.folders.items():
        yield home, home, found.files
        for name in filter(found.hidden.__contains__, _SKIPPED_BY_THE_WALKER):
            for below, hidden in WALKER.walk_repository(Path(home, name), {}):
                yield home, below, hidden.files


class _Search:
    def __init__(self, repository: Repository, words: set[str], files: FileCache) -> None:
        self._words = sorted(words)
        self._patterns = [(_folded(word.encode()), _whole(word)) for word in self._words]
        self._subject = f"mentions {zlib.crc32(repr(self._words).encode()):x}"
        self._files = files
        self._mentioning: dict[str, set[str]] = defaultdict(set)
        self._used: dict[str, set[str]] = {}
        """The words in use, each with the suffixes of the files, less manifests, that have it."""
        self._below: set[tuple[str, str]] = set()
        self._beside: set[tuple[str, str]] = set()
        self._suffixes: set[str] = set()
        self._source: dict[tuple[str, str], tuple[int, int]] = defaultdict(lambda: (0, 0))
        top = repository.top
        paths = (top / each for each in _SUBMODULE.findall(text_or_nothing(top / ".gitmodules")))
        self._absent_submodules = [path for path in paths if not any(list_folder(path))]
        for home, folder, names in searched_folders(repository):
            above = [home]
            while len(above[-1]) > len(str(top)):
                above.append(os.path.dirname(above[-1]))  # noqa: PTH120 (a Path costs far more)
            self._read(folder, names, above)

    def is_empty(self, question: Question) -> bool:
        sizes = [self._source[str(question.folder), suffix] for suffix in question.needs_source]
        files, lines = sum(size[0] for size in sizes), sum(size[1] for size in sizes)
        is_little = files < _FEWEST_FILES and lines < _FEWEST_LINES
        if sizes and (is_little or files < question.fewest_files):
            return False
        if any(each.is_relative_to(question.folder) for each in self._absent_submodules):
            return False
        if not self._suffixes.isdisjoint(question.opaque):
            return False
        return not any(self._is_mentioned(word, question) for word in question.words)

    def _is_mentioned(self, word: str, question: Question) -> bool:
        if question.importers:
            return not self._mentioning[word].issubset(map(str, question.importers))
        if not question.only_nearby:
            return word in self._used
        if not self._used.get(word, set()).issubset(question.needs_source):
            return True  # A template or a script may reach into any project's packages.
        return (word, str(question.folder)) in self._below or any(
            (word, str(folder)) in self._beside for folder in question.folder.parents
        )

    def _read(self, folder: str, names: list[str], above: list[str]) -> None:
        """Take in a folder's files. `above` has the folders that they count as lying below."""
        sizes: dict[str, list[int]] = defaultdict(list)
        manifests, used = WALKER.manifests_among(folder, names), set()
        for name in names:
            check_time()
            lower, path = name.lower(), f"{folder}{os.sep}{name}"
            suffix = lower[lower.rfind(".") :]
            if "wrapper" not in lower:
                self._suffixes.add(suffix)
            if _NOT_SEARCHED.fullmatch(lower):
                continue
            search = partial(self._search, path, name in manifests)
            lines, *places = map(int, self._files.get(self._subject, path, search).split())
            if lines:
                sizes[suffix].append(lines)
            for word in (self._words[place] for place in places):
                self._mentioning[word].add(path)
                if name not in manifests or _holds_settings(path):
                    used.add(word)
                    self._used.setdefault(word, set()).update(
                        {suffix} if name not in manifests else ()
                    )
        self._beside.update((word, above[0]) for word in used)
        self._below.update((word, each) for word in used for each in above)
        for key, found in (((each, s), found) for each in above for s, found in sizes.items()):
            self._source[key] = self._source[key][0] + len(found), self._source[key][1] + sum(found)

    def _search(self, path: str, is_manifest: bool) -> str:
        """Return how many lines the file has, and then the places of the words that it holds."""
        data = b""
        with suppress(OSError):
            data = _undeclaring(Path(path)) if is_manifest else read_bytes(path, _LARGEST_BYTES)
        folded = _folded(data)
        places = (
            place
            for place, (part, whole) in enumerate(self._patterns)
            if part in folded and (not whole or whole.search(data.translate(_LOWER_CASE, b"\0")))
        )
        return " ".join(map(str, (data.count(b"\n") or int(bool(data)), *places)))


def _holds_settings(manifest: str) -> bool:
    return ecosystem_of_manifest(Path(manifest)).check.manifests_hold_settings


def _undeclaring(path: Path) -> bytes:
    """Return a manifest's text without the names that it declares."""
    manifest = read_manifest(path)
    if manifest.generated:
        return b""
    kept, done = [], 0
    for entry in sorted((*manifest.dependencies, *manifest.indirect), key=lambda each: each.start):
        kept.append(manifest.text[done : entry.start])
        done = entry.end
    return " ".join([*kept, manifest.text[done:]]).encode()


def _folded(data: bytes) -> bytes:
    """Return it so that `rest-client`, `rest_client` and `RestClient` are one, in UTF-16 too."""
    return data.translate(_LOWER_CASE, b"-_\\\0")


def _whole(word: str) -> re.Pattern[bytes] | None:
    """Return the pattern for a word so short that others hold it by chance."""
    if len(word) >= _SHORTEST_INSIDE_A_WORD:
        return None
    first, rest = re.escape(word[0].lower()), re.escape(word[1:].lower())
    spelled = re.sub(r"\\?[-_]", "[-_]?", rest)
    return re.compile(rf"{first}(?<![a-z]{first}){spelled}(?![a-z])".encode())
