"""The licence in an installed package's metadata, which has three places for it."""

from collections.abc import Mapping

from alongside.project.file_system import strings
from alongside.project.lock_file import text_at

_LONGEST_NAME = 100


def licence_in(fields: Mapping[str, object]) -> str | None:
    """Return its SPDX expression, or else its name. The older field often holds the whole text."""
    written = text_at(fields, "license").strip()
    is_name = len(written) <= _LONGEST_NAME and "\n" not in written and written != "UNKNOWN"
    classifiers = (c for c in strings(fields.get("classifiers")) if c.startswith("License :: "))
    names = (classifier.rpartition(" :: ")[2] for classifier in classifiers)
    classified = ", ".join(name for name in names if name != "OSI Approved")
    return text_at(fields, "license_expression") or (written * is_name) or classified or None
