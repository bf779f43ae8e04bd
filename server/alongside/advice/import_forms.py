"""The ways in which people import a library and its submodules."""

import re
from functools import lru_cache

from alongside.advice.context import Context
from alongside.advice.import_versions import for_version
from alongside.model.catalogue import SAME, Catalogue
from alongside.model.texts import Lines
from alongside.source.imports import Import

_SEPARATOR = re.compile(r"[/\\]")


def usual_forms(context: Context, library: int) -> list[Import]:
    """Return the library's few usual imports, best first, for the version that the project has."""
    return _in_version(context, library, _usual_forms(context.model.catalogue, library))


def forms_under(context: Context, library: int, prefix: str) -> list[Import]:
    """Return the library's known imports whose full name starts with `prefix`.

    The commonest lead, after any name that one more letter would finish.
    """
    start = _dotted(prefix)
    forms = _in_version(context, library, _all_forms(context.model.catalogue, library))
    found = [form for form in forms if _full_name(form).startswith(start)]
    return sorted(found, key=lambda form: not _full_name(form).startswith(".", len(start) + 1))


def _in_version(context: Context, library: int, forms: list[Import]) -> list[Import]:
    """Leave out what has moved to another library."""
    fitted = {for_version(context, form): form for form in forms}
    return [
        form
        for form, known in fitted.items()
        if form and (form == known or context.model.catalogue.find(*form[:2]) == library)
    ]


@lru_cache(maxsize=2048)
def _usual_forms(catalogue: Catalogue, library: int) -> list[Import]:
    forms = catalogue.usual_imports(library)
    return [form for form in forms if not _is_slip(form, forms)]


@lru_cache(maxsize=128)
def _all_forms(catalogue: Catalogue, library: int) -> list[Import]:
    rows, counts = _statement_rows(catalogue), dict[Import, int]()
    for line, offset in rows.holding(f"\t{catalogue.names[library]}"):
        row = rows.text[offset + 1 : rows.text.index("\t", offset + 1)]
        module, name, alias, repositories, _ = row.split(" ")
        bound = rows[line].partition("\t")[0]
        form = Import(module, *(bound if part == SAME else part for part in (name, alias)))
        counts[form] = int(repositories)
    usual = catalogue.usual_imports(library)
    is_inside = lru_cache(lambda module: catalogue.find(module) == library)
    others = sorted((form for form in counts if is_inside(form.module)), key=lambda f: -counts[f])
    return [form for form in dict.fromkeys((*usual, *others)) if not _is_slip(form, usual)]


@lru_cache(maxsize=16_384)
def _full_name(form: Import) -> str:
    return _dotted(f"{form.module}.{form.name}.")


@lru_cache(maxsize=2)
def _statement_rows(catalogue: Catalogue) -> Lines:
    """Return a line for each bound name: the name and its imports, each followed by a tab."""
    return Lines("\n".join(f"{name}\t{rows}\t" for name, rows in catalogue.statement_rows()))


def _is_slip(form: Import, usual: list[Import]) -> bool:
    """Return True for `from cv2 import cv2`, and False for tqdm, whose usual import that is."""
    return form.name == form.module and [form] != usual[:1]


def _dotted(name: str) -> str:
    return _SEPARATOR.sub(".", name.lower())
