"""What a corpus's tables must hold, and the message for one that does not."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from alongside.source.imports import Import

SPLITS = "train", "valid", "test"

_TEXT, _TEXTS, _YEAR = "text", "lists of text", "whole numbers"
_IMPORTS = "lists of structs with the text fields module, name and alias"
_NEEDS = {"year": _YEAR, "imports": _IMPORTS, "words": _TEXTS}
_NEEDS |= dict.fromkeys(("libs", "dev", "added", "added_dev", "removed"), _TEXTS)
_CHOICES = {"split": SPLITS, "kind": ("deps", "frozen", "imports")}
_MAY_BE_NULL = "year", "libs", "dev"


def faults(table: Any) -> Iterator[str]:
    """What is wrong with each column of a pyarrow table."""
    for name, column in zip(table.column_names, table.columns, strict=True):
        needed = _NEEDS.get(name, _TEXT)
        if not _holds(column.type, needed):
            yield f"the column {name} must hold {needed}, not {column.type}"
        elif name not in _MAY_BE_NULL and column.null_count:
            yield f"the column {name} must have no nulls, and has {column.null_count:,}"
        elif _is_list(column.type) and pc.list_flatten(column).null_count:
            yield f"the lists in the column {name} must have no nulls"
        elif name in _CHOICES and (odd := set(column.unique().to_pylist()) - {*_CHOICES[name]}):
            yield f"the column {name} must hold {' or '.join(_CHOICES[name])}, not {min(odd)!r}"


def _holds(kind: Any, needed: str) -> bool:
    if pa.types.is_null(kind):  # What a writer that guesses types gives a column with no values.
        return True
    if pa.types.is_dictionary(kind):
        return _holds(kind.value_type, needed)
    if needed == _TEXT:
        return kind in (pa.string(), pa.large_string(), pa.string_view())
    if needed == _YEAR:  # pandas turns whole numbers with gaps into floats.
        return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))
    if not _is_list(kind):
        return False
    if needed == _TEXTS or not pa.types.is_struct(kind.value_type):
        return _holds(kind.value_type, _TEXT) if needed == _TEXTS else kind.value_type == pa.null()
    return {*Import._fields} <= {part.name for part in kind.value_type if _holds(part.type, _TEXT)}


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))
