"""Puts a query's options to the API, and prints the libraries that come back."""

import shutil
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from alongside.advice.suggest import Suggestion
from alongside.advice.wording import MODEL_WRITTEN, gist
from alongside.cli.output import note, print_json, printable
from alongside.model.catalogue import Status

_WIDEST_LABEL = 32
_NARROWEST_TEXT = 30
_USUAL_TERMINAL = 100, 24

LabelledText = tuple[str, Sequence[str]]
"""A label, and the paragraphs that go beside it."""


def options(arguments: Namespace) -> dict[str, Any]:
    """Return the keyword arguments that every query of the API takes."""
    language = arguments.language and arguments.language.name
    return {"language": language, "count": arguments.count, "note": note}


def print_ranking(
    found: list[Suggestion], arguments: Namespace, if_none: str = "nothing found"
) -> int:
    if arguments.json:
        print_json(found)
    elif found:
        for place, (project, rows) in enumerate(groupby(found, lambda each: each.project)):
            if project:
                print("\n" * (place > 0) + printable(project))
            entries = map(_entry, rows)
            print_entries([("LIBRARY (PACKAGE)", [f"WHAT ({MODEL_WRITTEN}) AND WHY"]), *entries])
    else:
        print(if_none)
    return 0


def label(library: str, package: str | None) -> str:
    return library if package == library else f"{library} ({package or '?'})"


def print_entries(entries: Sequence[LabelledText]) -> None:
    """Print two columns that fit the terminal. A very long label has a line to itself."""
    entries = [(printable(name), paragraphs) for name, paragraphs in entries]
    left = max((len(name) for name, _ in entries if len(name) <= _WIDEST_LABEL), default=0)
    right = max(shutil.get_terminal_size(_USUAL_TERMINAL).columns - left - 2, _NARROWEST_TEXT)
    # A name or an address that is broken in two cannot be copied.
    wrapper = textwrap.TextWrapper(right, break_long_words=False, break_on_hyphens=False)
    for name, paragraphs in entries:
        lines = [line for paragraph in paragraphs for line in wrapper.wrap(printable(paragraph))]
        if len(name) > left:
            lines.insert(0, "")
        for number, line in enumerate(lines):
            print(f"{'' if number else name:{left}}  {line}".rstrip())


def _entry(row: Suggestion) -> LabelledText:
    if row.at is None:
        return _name(row), [gist(row), _caution(row) + row.reason]
    path, here = Path(row.at["path"] or ""), Path.cwd()
    place = f"{path.relative_to(here) if path.is_relative_to(here) else path}:{row.at['line']}"
    return _name(row), [gist(row), _caution(row) + row.reason, place]


def _name(row: Suggestion) -> str:
    return row.library if row.status == Status.STANDARD else label(row.library, row.package)


def _caution(row: Suggestion) -> str:
    is_said = row.status == Status.ACTIVE or (row.replaces and row.status == Status.STANDARD)
    status = "" if is_said else f"[{row.status}] "
    return f"[replaces {row.replaces}] {status}" if row.replaces else status
