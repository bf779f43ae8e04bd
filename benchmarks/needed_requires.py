"""Tells whether a Ruby file needs one of its requires, which serve the whole process.

No code is run, so this goes by patterns. It errs towards "needed".
"""

import re
from functools import cache
from pathlib import Path

from alongside.ecosystems.ruby import Ruby
from alongside.ecosystems.ruby.syntax.constants import folded, is_loaded_by, path_of
from alongside.source.language import prefixes

_REQUIRE = re.compile(r"""^\s*require[ (]+['"]([^'"]+)""", re.MULTILINE)
_LOADED_GEM = re.compile(r"""^\s*gem[ (]+['"]([^'"]+)(?!.*require\W+false)""", re.MULTILINE)
_TEXT = re.compile(r"""(?<!\S)#(?!\{).*|'[^'\n]*'|"[^"#\n]*\"""")
_CONSTANT = re.compile(r"\b([A-Z]\w*(?:::[A-Z]\w*)*)(\.\w+)?")


def why_needless(root: Path, file: Path, code: str, path: str) -> str:
    """Return why `code`, from which the require of `path` was taken, needs no fix, or ""."""
    chains = _CONSTANT.findall(_TEXT.sub("", code))
    names = {name for chain, call in chains for name in (chain + call, *prefixes(chain, "::"))}
    if not any(folded(name) == folded(path) or path_of(name) == path for name in names):
        return "no constant names it"
    if is_loaded_by(path, frozenset(_REQUIRE.findall(code))):
        return "the file's other requires load it"
    if code.startswith("#!"):
        return ""
    if is_loaded_by(path, _loaded_by_rails(root)):
        return "Rails or Bundler loads it"
    is_test = Ruby().is_test_path
    if any(
        is_loaded_by(path, required)
        for other, required in _requires_by_file(root).items()
        if other != file
        if is_test(file.relative_to(root)) or not is_test(other.relative_to(root))
    ):
        return "another file requires it"
    return ""


@cache
def _loaded_by_rails(root: Path) -> frozenset[str]:
    if not (root / "config/application.rb").is_file():
        return frozenset()
    return frozenset(["rails", *_LOADED_GEM.findall((root / "Gemfile").read_text("utf-8"))])


@cache
def _requires_by_file(root: Path) -> dict[Path, frozenset[str]]:
    files = filter(Path.is_file, root.rglob("*.rb"))
    return {file: frozenset(_REQUIRE.findall(file.read_text("utf-8", "replace"))) for file in files}
