"""What manifest formats share: their base classes, outlines, and where an addition goes."""

from alongside.manifest.manifest import Dependency, Manifest, Slot, only_for_development

__all__ = ["Dependency", "Manifest", "Slot", "only_for_development"]
