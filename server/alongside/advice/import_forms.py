"""The ways in which people import a library and its submodules."""

import re
from functools import lru_cache

from alongside.model.catalogue import SAME, Catalogue
from alongside.model.texts import Lines
from alongside.source.imports import Import

_SEPARATOR = re.compile(r"[/\\]")


@lru_cache(maxsize=2048)
def usual_forms(catalogue: Catalogue, library: int) -> list[Import]:
    """Return the library's few usual imports, best first."""
    forms = catalogue.usual_imports(library)
    return [form for form in forms if not _is_slip(form, forms)]


def forms_under(catalogue: Catalogue, library: int, prefix: str) -> list[Import]:
    """Return the library's known imports whose full name starts with `prefix`.

    The commonest lead, after any name that one more letter would finish.
    """
    start = _dotted(prefix)
    found = [
        (path, form) for path, form in _all_forms(catalogue, library) if path.startswith(start)
    ]
    found.sort(key=lambda each: not each[0].startswith(".", len(start) + 1))
    return [form for _, form in found]


@lru_cache(maxsize=128)
def _all_forms(catalogue: Catalogue, library: int) -> list[tuple[str, Import]]:
    """Return each known import after its full name, which ends in a dot."""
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
    forms = (form for form in dict.fromkeys((*usual, *others)) if not _is_slip(form, usual))
    return [(_dotted(f"{form.module}.{form.name}."), form) for form in forms]


@lru_cache(maxsize=2)
def _statement_rows(catalogue: Catalogue) -> Lines:
    """Return a line for each bound name: the name and its imports, each followed by a tab."""
    return Lines("\n".join(f"{name}\t{rows}\t" for name, rows in catalogue.statement_rows()))


def _is_slip(form: Import, usual: list[Import]) -> bool:
    """Return True for `from cv2 import cv2`, and False for tqdm, whose usual import that is."""
    return form.name == form.module and [form] != usual[:1]


def _dotted(name: str) -> str:
    return _SEPARATOR.sub(".", name.lower())
