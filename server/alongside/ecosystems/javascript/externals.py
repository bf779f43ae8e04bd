"""The modules that webpack's `externals` turns into global variables of the page."""

import re
from pathlib import Path

from alongside.reading import text_or_nothing

_CONFIGURATIONS = (
    "webpack*",
    "rspack*",
    "vue.config.*",
    "craco.config.*",
    "*/webpack*",
    "*/webpack/*",
)
_EXTERNALS = re.compile(r"\bexternals\s*+[:=(]\s*+\{([^}]*+)")
# A value such as "commonjs sharp" still loads the package.
_GLOBAL = re.compile(
    r"""(?<![\w@/.-])([\w@/.-]++)["']?\s*+:\s*+["'`](?:window |var )?[\w$.]++["'`]"""
)


def page_globals(root: Path) -> set[str]:
    paths = (path for pattern in _CONFIGURATIONS for path in root.glob(pattern))
    texts = (text_or_nothing(path) for path in paths if "node_modules" not in path.parts[-3:])
    tables = (table for text in texts for table in _EXTERNALS.findall(text))
    return {module for table in tables for module in _GLOBAL.findall(table)}
