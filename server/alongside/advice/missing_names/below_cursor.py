"""Finds the missing names below an import that is being typed, which say what it will be."""

import re
from collections.abc import Iterator
from functools import lru_cache

from alongside.advice.context import Context
from alongside.advice.missing_names.confidence import may_come_from_a_library
from alongside.model.catalogue import Catalogue
from alongside.model.project_imports import ProjectImports
from alongside.source.source import Source, Unbound

_CHARACTERS_BELOW = 4000
# How libraries' names are used: `np.`, `Flask(`, `<Link`, `@task`, `Str::`, `Request $`.
_LIBRARY_USE = re.compile(r"(?<![\w$.])(?:(?<=[<@])[\w$]++|[\w$]++(?=[.(]|::| \$))")
_SEEMS_BOUND = r"{name}(?<![\w$.]{name})(?: ?=|,| in |(?<=def {name})|(?<=class {name}))"


def unbound_below(context: Context, source: Source, offset: int) -> Iterator[Unbound]:
    """Yield the unbound names that some library gives, in a few screenfuls after `offset`.

    Scope analysis of that much code takes longer than a completion may, so only the names that
    could matter are analysed.
    """
    language, inputs = context.language, context.inputs
    if not language.imports_list_names:
        uses = source.unbound_at(offset, offset + _CHARACTERS_BELOW)
        yield from (u for u in uses if not all(p.is_standard for p in language.name_providers(u)))
    imported = set(map(language.bound_name, inputs.usage.imports))
    code = source.text[offset : offset + _CHARACTERS_BELOW]
    for start, name in _library_like(context.model.catalogue, inputs.project_imports, code):
        if name not in imported:
            uses = source.unbound_at(offset + start, offset + start + len(name))
            yield from (use for use in uses if use.name == name)


@lru_cache(maxsize=1)  # The code below an import stays the same while that is being typed.
def _library_like(
    catalogue: Catalogue, project_imports: ProjectImports | None, code: str
) -> list[tuple[int, str]]:
    """Return the offset and the text of the first use of each name that some import binds."""
    first_uses = {found[0]: found.start() for found in reversed([*_LIBRARY_USE.finditer(code)])}
    return sorted(
        (start, name)
        for name, start in first_uses.items()
        if may_come_from_a_library(catalogue, name)
        or (project_imports and project_imports.bindings(name, ""))
        if not re.search(_SEEMS_BOUND.format(name=re.escape(name)), code)
    )
