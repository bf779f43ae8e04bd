"""Which of a project's manifests a new dependency belongs in."""

import re
from collections.abc import Sequence
from pathlib import Path

from alongside.manifest.manifest import Manifest

TEST_LISTS = ("test", "tests", "testing", "dev", "develop", "development", "local")
"""The usual names of development lists, the best place for a test's dependency first."""
# Beside these, a file such as requirements-gpu.txt serves one special use.
_MAIN = {"pyproject", "pipfile", "package", "requirements", "base", "common", "main", "setup"}
# These often include a main list, and add what only a server needs.
_DEPLOYED = {"app", "core", "default", "prod", "production", "runtime"}


def project_folder_of(manifest: Manifest) -> Path:
    """The folder of the project that a manifest describes."""
    folder = manifest.path.parent
    return folder.parent if folder.name.lower() == "requirements" else folder


def candidates(manifests: Sequence[Manifest], dev: bool) -> list[Manifest]:
    """The nearest project's hand-written manifests, the best place for an addition first."""
    listing = [manifest for manifest in manifests if manifest.lists_dependencies or manifest.error]
    if not listing:
        return []
    home = project_folder_of(listing[0])
    near = [m for m in listing if m.path.is_relative_to(home) and not m.generated]
    for_tests = [m for label in TEST_LISTS for m in near if m.dev and label in _words(m)]
    general = sorted(
        (manifest for manifest in near if not manifest.dev),
        key=lambda m: (
            _words(m)[-1] not in _MAIN,
            _words(m)[-1] not in _DEPLOYED,
            all(d.dev != dev for d in m.dependencies),
        ),
    )
    return for_tests[:1] + general if dev else general


def _words(manifest: Manifest) -> list[str]:
    return re.split(r"[-_.]", manifest.path.stem.lower())
