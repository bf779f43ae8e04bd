"""Which of a project's manifests a new dependency belongs in."""

from collections.abc import Sequence

from alongside.manifest.manifest import Manifest


def candidates(manifests: Sequence[Manifest], dev: bool) -> list[Manifest]:
    """Return the nearest project's hand-written manifests, the best place for an addition first."""
    listing = [manifest for manifest in manifests if manifest.lists_dependencies or manifest.error]
    if not listing:
        return []
    near = (m for m in listing if m.path.is_relative_to(listing[0].project_folder))
    editable = [m for m in near if not m.generated and m.priority is not None]
    for_tests = sorted((m for m in editable if m.dev), key=lambda m: m.priority or 0)
    general = sorted(
        (manifest for manifest in editable if not manifest.dev),
        key=lambda m: (m.priority, all(d.dev != dev for d in m.dependencies)),
    )
    return for_tests[:1] + general if dev else general
