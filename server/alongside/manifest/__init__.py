"""What manifest formats share: their base classes, outlines, and where an addition goes."""

from alongside.manifest.manifest import Dependency, Manifest, Slot

__all__ = ["Dependency", "Manifest", "Slot"]
