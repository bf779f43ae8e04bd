"""The registry: every ecosystem, and which of them a name or a file belongs to.

Importing it is cheap, since grammars and manifest parsers load on first use.
"""

import re
from pathlib import Path, PurePath

from alongside.ecosystems.csharp.ecosystem import CSHARP
from alongside.ecosystems.java.ecosystem import JAVA
from alongside.ecosystems.javascript.ecosystem import JAVASCRIPT
from alongside.ecosystems.php.ecosystem import PHP
from alongside.ecosystems.python.ecosystem import PYTHON
from alongside.ecosystems.ruby.ecosystem import RUBY
from alongside.manifest import Manifest
from alongside.project.ecosystem import Ecosystem, format_key
from alongside.source.language import Language

ECOSYSTEMS = (PYTHON, JAVASCRIPT, JAVA, CSHARP, PHP, RUBY)
LANGUAGES = tuple(ecosystem.language for ecosystem in ECOSYSTEMS)

_BY_NAME = {language.name: language for language in LANGUAGES}
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
_BY_ID = {name: language for language in LANGUAGES for name in language.editor_ids}
_ANY_MANIFEST = "|".join(each.pattern for ecosystem in ECOSYSTEMS for each in ecosystem.formats)


def ecosystem_of(language: Language) -> Ecosystem:
    return ECOSYSTEMS[LANGUAGES.index(language)]


def language_named(name: str) -> Language | None:
    return _BY_NAME.get(name.lower())


def language_of(path: PurePath) -> Language | None:
    return _BY_SUFFIX.get(path.suffix.lower())


def language_for_id(editor_id: str) -> Language | None:
    """The language of a buffer that an editor calls, say, "typescriptreact"."""
    return _BY_ID.get(editor_id)


def language_meant(word: str) -> Language | None:
    """Return the language with that name, editor's id or suffix: "TypeScript" or "ts"."""
    word = word.lower()
    return _BY_NAME.get(word) or _BY_ID.get(word) or _BY_SUFFIX.get(f".{word}")


def is_manifest(path: PurePath) -> bool:
    return re.fullmatch(_ANY_MANIFEST, format_key(path)) is not None


def language_of_manifest(path: PurePath) -> Language | None:
    return next((each.language for each in ECOSYSTEMS if each.format_of(path)), None)


def ecosystem_of_manifest(path: PurePath) -> Ecosystem:
    """Return the ecosystem that reads a file. An included file may have any name."""
    named = [each for each in ECOSYSTEMS if each.format_of(path)]
    included = [each for s in (path.suffix, "*") for each in ECOSYSTEMS if each.included_format(s)]
    return (named or included)[0]


def parse_manifest(path: Path, text: str) -> Manifest:
    return ecosystem_of_manifest(path).parse_manifest(path, text)


def read_manifest(path: Path) -> Manifest:
    return ecosystem_of_manifest(path).read_manifest(path)


def script_manifest(path: Path, text: str) -> Manifest | None:
    """Return the block in which a script declares its own dependencies, if it has one."""
    return next(filter(None, (each.inline_manifest(path, text) for each in ECOSYSTEMS)), None)
