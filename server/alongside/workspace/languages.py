"""Which language a file, a manifest or a folder is in."""

from collections import Counter
from pathlib import Path

from alongside.ecosystems import (
    LANGUAGES,
    ecosystem_of,
    language_of,
    language_of_manifest,
)
from alongside.source.language import Language
from alongside.workspace.files import source_files

_FOLDERS_TO_JUDGE_BY = 100


def language_of_folder(folder: Path) -> Language:
    """Return the language of its manifests or, among several or none, that of the most files."""
    declared = [language for language in LANGUAGES if ecosystem_of(language).manifests_in(folder)]
    if len(declared) == 1:
        return declared[0]
    candidates = declared or LANGUAGES
    return next((each for each in languages_of_files(folder) if each in candidates), candidates[0])


def languages_of_files(folder: Path) -> list[Language]:
    """Return the languages of the files in and below a folder, the commonest first."""
    counts = Counter(map(language_of_file, source_files(folder, _FOLDERS_TO_JUDGE_BY)))
    return sorted(filter(counts.__contains__, LANGUAGES), key=lambda language: -counts[language])


def language_of_file(path: Path) -> Language | None:
    return language_of(path) or language_of_manifest(path)
