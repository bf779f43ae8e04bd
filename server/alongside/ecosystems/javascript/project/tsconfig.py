"""The `paths` and `baseUrl` of tsconfig.json and jsconfig.json."""

import re
from pathlib import Path

from alongside.ecosystems.javascript.project.aliases import Alias, joined, read_json
from alongside.limits import MOST_LINKED_FILES
from alongside.project.file_system import CachedFileSystem, lookup, strings

# Templates spread their settings over tsconfig.app.json, tsconfig.base.json and the like.
_NAME = re.compile(r"[jt]sconfig(\..*)?\.json", re.IGNORECASE)
_OWN_FOLDER = "${configDir}"


def tsconfig_aliases(fs: CachedFileSystem, folder: Path) -> list[Alias]:
    aliases = []
    for path in _with_references(fs, folder):
        options, own = _options(fs, path, set()), str(path.parent)
        paths, base = options.get("paths", (None, folder))
        base_url, base_url_folder = options.get("baseUrl", (None, folder))
        if isinstance(base_url, str):
            base = joined(base_url_folder, base_url.replace(_OWN_FOLDER, own))
            aliases.append(Alias("*", base, ("*",)))
        for pattern, targets in paths.items() if isinstance(paths, dict) else ():
            places = (target.replace(_OWN_FOLDER, own) for target in strings(targets))
            aliases.append(Alias(pattern, base, tuple(places)))
    return aliases


def _with_references(fs: CachedFileSystem, folder: Path) -> list[Path]:
    """The folder's configuration files, and those that they name as files in `references`."""
    found = [folder / name for name in sorted(filter(_NAME.fullmatch, fs.list(folder).files))]
    for path in found:
        references = lookup(read_json(fs, path), "references")
        for reference in references if isinstance(references, list) else ():
            for name in strings(lookup(reference, "path")):
                if name.endswith(".json") and len(found) < MOST_LINKED_FILES:
                    found += {joined(path.parent, name)}.difference(found)
    return found


def _options(fs: CachedFileSystem, path: Path, seen: set[Path]) -> dict[str, tuple[object, Path]]:
    """Each compiler option, inherited ones included, with the folder of the file that sets it."""
    seen.add(path)
    data = read_json(fs, path)
    options: dict[str, tuple[object, Path]] = {}
    for name in strings(lookup(data, "extends"))[:MOST_LINKED_FILES]:
        parent = _extended(fs, path.parent, name)
        if parent and parent not in seen and len(seen) < MOST_LINKED_FILES:
            options |= _options(fs, parent, seen)
    own = lookup(data, "compilerOptions")
    if isinstance(own, dict):
        options |= {option: (value, path.parent) for option, value in own.items()}
    return options


def _extended(fs: CachedFileSystem, folder: Path, name: str) -> Path | None:
    is_package = not name.startswith((".", "/"))
    bases = [at / "node_modules" for at in (folder, *folder.parents)] if is_package else [folder]
    names = (name, f"{name}.json", f"{name}/tsconfig.json")
    return next(filter(fs.is_file, (joined(base, n) for base in bases for n in names)), None)
