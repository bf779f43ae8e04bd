"""The `# /// script` block in which a single file declares its own dependencies (PEP 723)."""

import re
from copy import copy
from functools import lru_cache
from pathlib import Path

from alongside.ecosystems.python.manifests.toml_manifest import UV_SOURCES, TomlManifest
from alongside.manifest.bindings import SourceBinding
from alongside.manifest.manifest import Manifest
from alongside.manifest.outline import outline_toml
from alongside.text import Insertion

_OPENING = re.compile(r"# /// script(?<![^\r\n\ufeff]# /// script)(?=[\r\n])")
_COMMENTS = re.compile(r"(?:(?:\r\n|\r|\n)#(?: [^\r\n]*)?(?![^\r\n]))+")
_CLOSING = re.compile(r"[\r\n]# ///(?![^\r\n])")
_MARGIN = re.compile(r"(?<=[\r\n]) ")


def read_script(path: Path, source_text: str) -> Manifest | None:
    span = _block(source_text)
    if span is None:
        return None
    script = copy(_script(path, source_text[: span[1]]))
    script.text = source_text
    return script


@lru_cache(maxsize=16)  # The code under a block changes at every keystroke, and the block does not.
def _script(path: Path, head: str) -> "Script":
    script = Script(path, head)
    _ = script.error  # Worked out here, so that the copies share it.
    return script


def _block(text: str) -> tuple[int, int] | None:
    """The span from the opening line to the end of the closing one."""
    opening = _OPENING.search(text)
    comments = opening and _COMMENTS.match(text, opening.end())
    if not opening or not comments:
        return None
    closings = list(_CLOSING.finditer(text, *comments.span()))
    return (opening.start(), closings[-1].end()) if closings else None


class Script(TomlManifest):
    manager = "uv"

    def _plain(self, text: str) -> str:
        """The block as indented TOML, with its opening line as a comment and the rest blank."""
        start, end = _block(text) or (0, 0)
        opening, closing = "# /// script", "# ///"
        body = super()._plain(text[start + len(opening) : end - len(closing)])
        return "\n" * start + "  #".ljust(len(opening)) + body.replace("\n#", "\n ")

    def _read(self) -> None:
        self._root = outline_toml(self._view)
        self._declare_list(self._root.find("dependencies"), dev=False)
        self._read_sources()

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return _commented(self._add_to_list(("dependencies",), package, version))

    def _add_bound(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Insertion] | None:
        declaring = self._add_to_list(("dependencies",), package, version)
        return _commented(self._add_source(declaring, UV_SOURCES, package, index=binding.source))


def _commented(insertions: list[Insertion] | None) -> list[Insertion] | None:
    return insertions and [Insertion(offset, _MARGIN.sub("#", text)) for offset, text in insertions]
