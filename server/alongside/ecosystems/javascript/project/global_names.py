"""The names that a project's settings and type declarations give to every file."""

import re
from collections.abc import Iterator
from pathlib import Path

from alongside.project.file_system import CachedFileSystem

_SETTINGS = re.compile(
    r"package\.json|\.[ej]s[lh]intrc.*|\.oxlintrc\.json|biome\.jsonc?"
    r"|(?:eslint|rspack|vue|webpack)\.(?:\w+\.)?(?:config|common)\.(?:\w+\.)?[cm]?[jt]s"
)
# A linter's `globals` in JSON, JavaScript or YAML, and what webpack imports by itself.
_LIST = re.compile(
    r"""(?:\bglobals["']?\s*+:|\bProvidePlugin\()(\s*+\{[^{}]*+|\s*+\[[^\]]*+"""
    r"""|(?:\s++[\w$]++: *+["']?(?:true|false|read\w++|writ\w++)["']?)++)"""
)
_KEY = re.compile(r"""([\w$]++)["']?\s*+:(?!\s*+["']?off\b)""")
_ITEM = re.compile(r"""["']([\w$]++)["']""")
_COMMENT = re.compile(r"(?<!\S)(?://|#).*+")
_GLOBAL_BLOCK = re.compile(r"^declare global\s*+\{(.*?)^\}", re.MULTILINE | re.DOTALL)
_MODULE = re.compile(r"^(?:import|export)\b", re.MULTILINE)
_IN_BLOCK = re.compile(r"^[ \t]*+(?:const|let|var|function) ([\w$]++)", re.MULTILINE)
_DECLARED = re.compile(r"^declare (?:const|let|var|function) ([\w$]++)", re.MULTILINE)


def global_names(fs: CachedFileSystem, folder: Path) -> Iterator[str]:
    """Yield the names that the files of a folder declare for all the code below it."""
    for name in fs.list(folder).files:
        if _SETTINGS.fullmatch(name):
            for listed in _LIST.findall(_COMMENT.sub("", fs.text(folder / name))):
                yield from (_KEY if ":" in listed else _ITEM).findall(listed)
        elif name.endswith(".d.ts"):
            text = fs.text(folder / name).removeprefix("\ufeff")
            yield from _IN_BLOCK.findall("\n".join(_GLOBAL_BLOCK.findall(text)))
            yield from () if _MODULE.search(text) else _DECLARED.findall(text)
