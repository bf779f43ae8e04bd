"""What an npm package exports, going by its package.json, its code and its type declarations."""

import json
import posixpath
import re
import tarfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from alongside.source.imports import Import

_SUFFIXES = ("", ".js", ".mjs", ".cjs", ".d.ts", "/index.js", "/index.mjs", "/index.d.ts")
_DECLARED = re.compile(
    r"\bexport\s+(?:(?:declare|abstract|async)\s+)*"
    r"(?:const enum|const|let|var|function\*?|class|interface|type|enum|namespace|\* as)\s+([\w$]+)"
    r"|\bexport\s+(default)\b|\bexports\.([\w$]+)\s*=|defineProperty\(exports,\s*[\"']([\w$]+)"
)
_LISTED = re.compile(r"\bexport\s*(?:type\s*)?\{([^}]*)\}")
_PASSED_ON = re.compile(
    r"""(?:\bexport\s*(?:type\s*)?\*\s*from|(?:__exportStar\(|module\.exports\s*=)\s*require\()"""
    r"""\s*["']([^"']+)"""
)
_COMMENT = re.compile(r"^\s*/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
# One object is exported, and its properties are not listed.
_OBJECT = re.compile(r"\bmodule\.exports\b|\bexport\s*=")


class Tarball:
    @staticmethod
    def command(package: str, version: str | None) -> list[str]:
        return ["npm", "pack", "--ignore-scripts", "--silent", f"{package}@{version or 'latest'}"]

    def __init__(self, path: Path) -> None:
        with tarfile.open(path) as archive:
            self._files = {
                member.name.partition("/")[2]: archive.extractfile(member).read()
                for member in archive
                if member.isfile()
            }
        self._package = json.loads(self._files["package.json"])
        self._names = cache(self._read_names)

    def gives(self, form: Import) -> bool | None:
        """Return whether the import works, or None if only running the package would tell."""
        files = [*self._entries("." + form.module.removeprefix(self._package["name"]))]
        if not files or form.name in ("", "*") or not any(f.endswith(("js", "ts")) for f in files):
            return bool(files)
        names = set().union(*map(self._names, files))
        if form.name in names:
            return True
        if form.name == "default":
            if any("=" not in self._names(file) for file in files if file.endswith("js")):
                return False  # Its ES module has none.
            # If CommonJS was compiled from a module, Node gives its exports and a bundler nothing.
            return "=" in names and (None if "__esModule" in names else True)
        if "=" in names and any(form.name.encode() in self._files[file] for file in files):
            return True
        return None if names & {"*", "="} else False

    def _entries(self, subpath: str) -> Iterator[str]:
        """Yield the files that the subpath stands for, under any condition."""
        exports = self._package.get("exports")
        if not exports:
            mains = map(self._package.get, ("main", "module", "types", "typings"))
            targets = [*filter(None, mains), "index"] if subpath == "." else [subpath]
            if nested := self._files.get(f"{subpath[2:]}/package.json"):
                targets.append(f"{subpath}/{json.loads(nested).get('main', 'index')}")
        else:
            is_map = isinstance(exports, dict) and next(iter(exports)).startswith(".")
            table = exports if is_map else {".": exports}
            keys = [key for key in table if fnmatchcase(subpath, key)]
            key = subpath if subpath in table else max(keys, key=len, default="")
            before, _, after = key.partition("*")
            matched = subpath.removeprefix(before).removesuffix(after)
            targets = [target.replace("*", matched) for target in _targets(table.get(key))]
        for target in targets:
            yield from self._resolved(target)

    def _resolved(self, path: str) -> list[str]:
        path = posixpath.normpath(path)
        choices = [
            *(path + suffix for suffix in _SUFFIXES),
            re.sub(r"\.([cm]?)js$", r".d.\1ts", path),
        ]
        return [choice for choice in choices if choice in self._files]

    def _read_names(self, file: str, depth: int = 0) -> set[str]:
        """Return its exports, with `*` if another package adds some and `=` for a whole object."""
        text = _COMMENT.sub("", self._files[file].decode(errors="replace"))
        names = {"".join(found) for found in _DECLARED.findall(text)}
        for listed in _LISTED.findall(text):
            names.update(part.split()[-1] for part in listed.split(",") if part.strip())
        if _OBJECT.search(text) or "exports." in text or not (names or _PASSED_ON.search(text)):
            names.add("=")
        for source in _PASSED_ON.findall(text) if depth < 8 else ():
            others = self._resolved(posixpath.join(posixpath.dirname(file), source))
            for other in others if source.startswith(".") else ():
                is_whole = "module.exports" in text
                names |= self._names(other, depth + 1) - (set() if is_whole else {"default"})
            if not source.startswith("."):
                names.add("*")
        return names


def _targets(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif value:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _targets(inner)
