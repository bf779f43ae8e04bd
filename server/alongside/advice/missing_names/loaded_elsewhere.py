"""Tells the libraries that need no import in a file, where one import serves a whole program."""

from collections.abc import Iterable
from pathlib import Path

from alongside.advice.context import Context
from alongside.workspace import Contents

_IMPORTS_TO_EACH_OMISSION = 3


def is_loaded_elsewhere(context: Context, module: str) -> bool:
    """Return whether the program's other files show that the module is there without an import.

    Two that use it unimported do, while one may just lack the import too. Another file's import
    does, unless the project's files each import what they use.
    """
    project, path = context.project, context.path
    autoloader = project.autoloader if project else None
    if not (project and path and autoloader and autoloader.may_have(module)):
        return False

    def beside(files: Iterable[str]) -> int:
        return sum(each != path and autoloader.runs_with(path, each) for each in map(Path, files))

    contents = project.contents
    users = beside(contents.users_without_import.get(module, ()))
    if users > 1:
        return True
    # An application loads its files on demand, so the one with the import may not have run yet.
    if not users and (autoloader.loads_declared(path) or _imports_in_each_file(contents, path)):
        return False
    importers = contents.importers.items()
    return any(beside(files) for other, files in importers if autoloader.brings(other, module))


def _imports_in_each_file(contents: Contents, besides: Path) -> bool:
    omitting = (file for files in contents.users_without_import.values() for file in files)
    omissions = sum(file != str(besides) for file in omitting)
    return sum(map(len, contents.importers.values())) >= _IMPORTS_TO_EACH_OMISSION * omissions
