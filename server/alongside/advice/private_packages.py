"""How a team's own package may be declared. Anyone can take its name on the public index."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from alongside.advice.context import Context
from alongside.manifest import Manifest
from alongside.manifest.bindings import DIRECT, SourceBinding


class Route(NamedTuple):
    """The source that a package will come from. A `missing` binding is yet to be written."""

    binding: SourceBinding | None = None
    missing: bool = False


def route_to(
    context: Context, package: str, manifest: Manifest, family: Sequence[Manifest]
) -> Route | None:
    """The way to declare `package` in `manifest`, or None if no way is safe.

    A private package must be bound to a source already, or follow another that the project gets.
    """
    is_private = context.model.catalogue.packages.is_private
    if not is_private(package):
        return Route()
    package = context.language.normalise_package(package)
    own = manifest.binding_of(package, family)
    if own and own.exclusive:
        return Route(own)
    project = context.project
    others: dict[str, SourceBinding | None] = {}
    for dependency in (d for m in manifest.installed_with(family) for d in m.dependencies):
        name = dependency.package
        if name == package or not is_private(name) or _scope(name) != _scope(package):
            continue
        if name in context.inputs.declared and not (project and project.has_member(name)):
            binding = manifest.binding_of(name, family)
            if binding != DIRECT and (binding or dependency.from_registry):
                others[name] = binding
    if not others:
        return None
    # A bound one is the safer example, and one with a like name the likelier to share its index.
    example = max(others, key=lambda n: (bool(others[n]), SequenceMatcher(a=n, b=package).ratio()))
    if others[example] == own:
        return Route(own)
    return None if own else Route(others[example], missing=True)


def _scope(package: str) -> str:
    """Its npm scope, Composer vendor or Maven group, which a user's own settings may bind."""
    return re.sub(r"[^/:]*$", "", package)
