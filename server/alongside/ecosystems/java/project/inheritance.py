"""The nested types that a class has, its own and those of its supertypes at any remove."""

import re
from collections.abc import Iterator

from alongside.ecosystems.java.data import DATA
from alongside.ecosystems.java.names import package_of
from alongside.ecosystems.java.project.source_roots import SourceTree
from alongside.project.file_system import CachedFileSystem

_KINDS = r"\b(?:class|interface|enum|record)\s++"
_IMPORT = re.compile(r"\bimport\s++([\w.]+)\.(\w+|\*)\s*+;")
_TYPE = re.compile(r"\b[A-Z]\w*")
_MOST_SUPERTYPES = 200


def has_nested_type(fs: CachedFileSystem, tree: SourceTree, owner: str, name: str) -> bool:
    """Return whether the class with the full name `owner` declares or inherits that type."""
    in_jdk = DATA.groups("inherited_types.txt").get(name, frozenset())
    nested = re.compile(rf"{_KINDS}{re.escape(name)}\b")
    found = [owner]
    for each in found:
        package = package_of(each)
        outer = each[len(package) + 1 :].partition(".")[0]
        texts = [fs.text(file) for file in tree.files_of(package, outer, ())]
        if each in in_jdk or any(map(nested.search, texts)):
            return True
        for text in texts if len(found) < _MOST_SUPERTYPES else ():
            found += {*_supertypes(text, package, each.rpartition(".")[2])}.difference(found)
    return False


def _supertypes(text: str, package: str, name: str) -> Iterator[str]:
    """Yield the full names that the supertypes of the file's class may have."""
    header = re.search(rf"{_KINDS}{re.escape(name)}\b([^{{;]{{0,1000}})\{{", text)
    written = header[1] if header else ""
    while "<" in written and (plain := re.sub(r"<[^<>]*>", "", written)) != written:
        written = plain
    imports = _IMPORT.findall(text)
    homes = {imported: home for home, imported in imports}
    opened = [package, *(home for home, imported in imports if imported == "*")]
    for each in _TYPE.findall(written.partition("permits")[0]):
        yield from (f"{home}.{each}" for home in ([homes[each]] if each in homes else opened))
