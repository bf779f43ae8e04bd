"""The imports that differ between a package's versions, from each language's moved_imports.tsv."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from alongside.project.versions import Version, version_of
from alongside.source.imports import Import

if TYPE_CHECKING:
    from alongside.advice.context import Context
    from alongside.source.language import Language

_TABLE = "moved_imports.tsv"
_NONE = "-"


class Move(NamedTuple):
    """From `since` on, the package has `new` in place of `old`. Either may be None.

    A form without a name stands for all that is imported from its module.
    """

    package: str
    since: Version
    old: Import | None
    new: Import | None


def for_version(context: Context, form: Import) -> Import | None:
    """Return the import as the project's version writes it, or None if that has no such thing."""
    platform = context.project.platform if context.project else None
    find = context.model.catalogue.find
    for package, since, old, new in _moves(context.language).get(form.module, ()):
        is_old = _covers(old, form)
        if not (is_old or _covers(new, form)):
            continue
        if is_old != (platform is None or platform.is_at_least(package, since)):
            continue
        wanted = new if is_old else old
        if wanted is None:
            return None
        # What moved to another package can be had from that one beside an older version too.
        if is_old or find(*wanted[:2]) == find(*form[:2]):
            return wanted if wanted.name else form._replace(module=wanted.module)
    return form


def _covers(pattern: Import | None, form: Import) -> bool:
    return pattern is not None and pattern.module == form.module and pattern.name in ("", form.name)


@cache
def _moves(language: Language) -> dict[str, list[Move]]:
    """Return the moves by each of their modules."""
    found: dict[str, list[Move]] = {}
    lines = language.data.text(_TABLE).splitlines() if language.data.has(_TABLE) else []
    for package, since, *forms in (line.split("\t") for line in lines if not line.startswith("#")):
        old, new = (None if form == _NONE else Import(*form.split(" ")) for form in forms)
        for module in {form.module for form in (old, new) if form}:
            found.setdefault(module, []).append(Move(package, version_of(since) or (), old, new))
    return found
