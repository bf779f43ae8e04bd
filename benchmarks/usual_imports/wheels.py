"""What a wheel's modules define, going by their syntax."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from zipfile import ZipFile

from alongside.source.imports import Import


class Wheel:
    @staticmethod
    def command(package: str, version: str | None) -> list[str]:
        options = ["--no-deps", "--only-binary=:all:", "--no-cache-dir", "--python-version", "3.13"]
        wanted = f"{package}=={version}" if version else package
        return [sys.executable, "-m", "pip", "download", *options, wanted]

    def __init__(self, path: Path) -> None:
        self._zip = ZipFile(path)
        self._files = set(self._zip.namelist())
        stems = {name.partition(".")[0] for name in self._files}
        self._modules = stems | {str(parent) for name in stems for parent in Path(name).parents}
        self._names = cache(self._read_names)

    def gives(self, form: Import) -> bool | None:
        """Return whether the import works, or None if only running the package would tell."""
        module = form.module.replace(".", "/")
        if module not in self._modules:
            parent, _, name = module.rpartition("/")
            # Another package may have the top-level name, and a module may pose as a package.
            is_unclear = module.partition("/")[0] not in self._modules or name in self._names(
                parent
            )
            return None if is_unclear else False
        names = self._names(module)
        if form.name in ("", "*", *names) or f"{module}/{form.name}" in self._modules:
            return True
        return None if "*" in names else False

    def _read_names(self, module: str, depth: int = 0) -> set[str]:
        """Return a module's names, with `*` if it may have others."""
        choices = (
            f"{module}{part}.{suffix}" for part in ("/__init__", "") for suffix in ("py", "pyi")
        )
        files = [name for name in choices if name in self._files]
        names = set() if files and depth < 6 else {"*"}
        for file in files if depth < 6 else ():
            try:
                tree = ast.parse(self._zip.read(file))
            except SyntaxError:  # It is written for a newer Python.
                return {"*"}
            for name, source in _bound(tree.body):
                if source is None:
                    names.add(name)
                    continue
                above = file.split("/")[: -source.level] if source.level else []
                other = "/".join([*above, *filter(None, (source.module or "").split("."))])
                names |= self._names(other, depth + 1)
        return names


def _bound(body: list[ast.AST]) -> Iterator[tuple[str, ast.ImportFrom | None]]:
    """Yield each top-level name. A wildcard comes with its statement."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield "*" if node.name == "__getattr__" else node.name, None
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, node if name == "*" else None
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield "*" if node.id == "__getattr__" else node.id, None
        elif getattr(node, "id", getattr(node, "attr", "")) in ("globals", "locals", "modules"):
            yield "*", None  # It fills or replaces its own namespace.
        else:
            yield from _bound([*ast.iter_child_nodes(node)])
