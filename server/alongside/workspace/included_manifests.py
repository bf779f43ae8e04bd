"""The files that manifests name, as with `-r` and `-c`. Their own names may tell nothing."""

import os
from pathlib import Path

from alongside.ecosystems import ecosystem_of_manifest, read_manifest
from alongside.limits import MOST_LINKED_FILES
from alongside.manifest import Manifest
from alongside.project.folders import ancestors
from alongside.reading import is_file


def included_by(manifest: Manifest) -> list[Manifest]:
    """The files that it leads to. One outside its repository is left unread."""
    top = os.path.realpath(ancestors(manifest.path.parent)[-1])
    found, seen = [manifest], {os.path.realpath(manifest.path)}
    for each in found:
        for path in filter(is_file, (*each.includes, *each.links)):
            real = os.path.realpath(path)
            if real not in seen and Path(real).is_relative_to(top):
                seen.add(real)
                if len(found) <= MOST_LINKED_FILES:
                    found.append(read_manifest(path))
    return found[1:]


def is_included(path: Path) -> bool:
    """Whether a manifest beside or above `path` leads to it."""
    manifests_in = ecosystem_of_manifest(path).manifests_in
    above = (found for folder in ancestors(path.parent) for found in manifests_in(folder))
    return any(found.path == path for each in above for found in included_by(read_manifest(each)))
