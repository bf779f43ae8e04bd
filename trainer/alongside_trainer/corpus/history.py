"""Reads from git what each project's manifests gained and lost, month by month."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from alongside.ecosystems import is_manifest, parse_manifest
from alongside.manifest import Manifest
from alongside.project.folders import SAMPLES, is_skipped
from alongside_trainer.corpus import git


class HistoryRow(NamedTuple):
    project: str
    month: str
    added: list[str]
    added_dev: list[str]
    removed: list[str]


def read_changes(git_folder: Path, commit: str, root: Path) -> dict[str, list[HistoryRow]]:
    """Return each language's rows. A version of a manifest that cannot be read is passed over."""
    changes = [each for each in git.file_changes(git_folder, commit) if _is_own_manifest(each.path)]
    months = {
        month: {c.path: c.blob for c in own} for month, own in groupby(changes, lambda c: c.month)
    }
    texts = git.read_blobs(git_folder, {b for own in months.values() for b in own.values() if b})
    manifests: dict[str, Manifest] = {}
    before: dict[tuple[str, str], dict[str, bool]] = {}
    rows: dict[str, list[HistoryRow]] = defaultdict(list)
    for month, blobs in months.items():
        for path, blob in blobs.items():
            if blob not in texts:
                manifests.pop(path, None)
            elif not (manifest := parse_manifest(root / path, texts[blob])).error:
                manifests[path] = manifest
        after = _declared(manifests, root)
        for language, project in sorted(before.keys() | after.keys()):
            old, new = (state.get((language, project), {}) for state in (before, after))
            if old.keys() != new.keys():
                added = sorted(new.keys() - old.keys())
                libs, dev = ([p for p in added if new[p] == is_dev] for is_dev in (False, True))
                rows[language].append(
                    HistoryRow(project, month, libs, dev, sorted(old.keys() - new.keys()))
                )
        before = after
    return rows


def _declared(manifests: dict[str, Manifest], root: Path) -> dict[tuple[str, str], dict[str, bool]]:
    """Return, by language and project, each package and whether it is only for development."""
    own = {manifest.name for manifest in manifests.values()}
    found: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    for manifest in _chosen(manifests):
        project = "/".join(manifest.project_folder.parts[len(root.parts) :])
        packages = found[manifest.language.name, project]
        for dependency in (each for each in manifest.dependencies if each.package not in own):
            packages[dependency.package] = dependency.dev and packages.get(dependency.package, True)
    return found


def _chosen(manifests: dict[str, Manifest]) -> Iterator[Manifest]:
    return (each for each in manifests.values() if not (each.generated or each.only_versions))


@cache
def _is_own_manifest(name: str) -> bool:
    path = PurePosixPath(name)
    return is_manifest(path) and not any(is_skipped(p) or p in SAMPLES for p in path.parts[:-1])
