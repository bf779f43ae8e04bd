"""A Python project's platform."""

import re
from collections.abc import Iterator
from types import MappingProxyType

from alongside.ecosystems.python.data import DATA
from alongside.ecosystems.python.project.lock_files import parse_pipfile_lock, parse_toml_lock
from alongside.project.platform import Platform

# After a name: a TOML key's value, or a requirement's extras and constraints.
_RANGE = re.compile(
    r"""(?:["']?\s*=\s*(?:\{[^}]*?\bversion\s*=\s*)?["']|[ \t]*(?:\[[^\]]*\])?[ \t(]*(?=[<>=!~]))"""
    r"""(?P<range>[^"';#\\\r\n)]*)"""
)
# As the standard, setuptools, Poetry, Pixi, Pipenv and conda write it.
_SUPPORTED = re.compile(
    r"""^[^#\r\n]*?\b(?:requires-python|python[_-]requires)["']?\s*[=:]\s*["']?([^"'#\r\n]+)"""
    r"""|^[ \t]*python(?:_version|_full_version)?[ \t]*=[ \t]*["']([^"'\r\n]+)"""
    r"""|^[ \t]*-[ \t]*["']?python[ \t]*([<>=][^"'#\r\n]+)""",
    re.MULTILINE,
)


class PythonPlatform(Platform):
    data = DATA
    lock_formats = MappingProxyType(
        dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"), parse_toml_lock)
        | {"Pipfile.lock": parse_pipfile_lock}
    )

    def _language_ranges(self) -> Iterator[str]:
        for manifest in self._state.manifests:
            # The standard key comes first, since a tool's table may name its own Python.
            yield from map(
                "".join, sorted(_SUPPORTED.findall(manifest.text), key=lambda f: not f[0])
            )
        yield from self._pinned((".python-version", "runtime.txt"), "python")

    def _package_ranges(self, package: str) -> Iterator[str]:
        return self._written_after(package, _RANGE)
